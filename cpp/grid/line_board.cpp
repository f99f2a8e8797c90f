#include "grid/line_board.hpp"

namespace gs {

bool LineBoard::allocate(int32_t length, int32_t lines) {
  if (!open_.allocate(length, lines, false) || !stopsUp_.allocate(length, lines, true) ||
      !stopsDown_.allocate(length, lines, true)) {
    return false;
  }
  length_ = length;
  lines_ = lines;
  for (int32_t line = 0; line < lines; ++line) {
    uint64_t* words = open_.words(line);
    std::fill_n(words, length / 64, ~uint64_t{0});
    words[length / 64] = (uint64_t{1} << (length % 64)) - 1;
  }
  refreshStops(0, length - 1, 0, lines - 1);
  return true;
}

bool LineBoard::copyFrom(const LineBoard& other) {
  length_ = other.length_;
  lines_ = other.lines_;
  return open_.copyFrom(other.open_) && stopsUp_.copyFrom(other.stopsUp_) &&
         stopsDown_.copyFrom(other.stopsDown_);
}

void LineBoard::refreshStops(int32_t firstPlace, int32_t lastPlace, int32_t firstLine, int32_t lastLine) {
  const int32_t firstWord = std::max(firstPlace - 1, 0) / 64;
  const int32_t lastWord = std::min(lastPlace + 1, length_ - 1) / 64;
  for (int32_t line = std::max(firstLine - 1, 0); line <= std::min(lastLine + 1, lines_ - 1); ++line) {
    for (int32_t word = firstWord; word <= lastWord; ++word) {
      uint64_t up = ~open_.words(line)[word];
      uint64_t down = up;
      for (const int32_t side : {line - 1, line + 1}) {
        const uint64_t* beside = open_.words(side) + word;
        up |= beside[0] & ~(beside[0] << 1 | beside[-1] >> 63);
        down |= beside[0] & ~(beside[0] >> 1 | beside[1] << 63);
      }
      stopsUp_.words(line)[word] = up;
      stopsDown_.words(line)[word] = down;
    }
  }
}

}  // namespace gs
