#include "grid/legend.hpp"

#include "grid/ground.hpp"

namespace gs {
namespace {

// Calls visit(mover, numbers) with each mover's two limits and its factors. False if the words are not whole.
template <class Visit>
bool forMovers(std::span<const uint32_t> words, const Visit& visit) {
  if (words.size() < 2 || words[0] > kMaxTerrains || words[1] > kMaxMovers) return words.empty();
  const uint32_t terrains = words[0];
  size_t at = 2;
  for (uint32_t entry = 1; entry <= terrains + words[1]; ++entry) {
    if (at >= words.size() || words[at] > kMaxNameLength) return false;
    at += 1 + words[at];
    if (entry <= terrains) continue;
    if (at + terrains + 3 > words.size()) return false;
    visit(entry - terrains, words.subspan(at, terrains + 3));
    at += terrains + 3;
  }
  return at == words.size();
}

}  // namespace

bool Legend::isSound(std::span<const uint32_t> words) {
  bool inRange = true;
  const auto check = [&](uint32_t /*mover*/, std::span<const uint32_t> numbers) {
    for (size_t at = 0; at < numbers.size(); ++at) {
      const auto number = std::bit_cast<float>(numbers[at]);
      inRange &= at < 2 ? number >= 0 : isCostOrWall(number);
    }
  };
  return forMovers(words, check) && inRange;
}

MoverRule Legend::ruleOf(uint32_t mover) const {
  MoverRule rule;
  rule.factors.fill(1);
  forMovers(words(), [&](uint32_t number, std::span<const uint32_t> numbers) {
    if (number != mover) return;
    rule.limits = {std::bit_cast<float>(numbers[0]), std::bit_cast<float>(numbers[1])};
    // Terrains that are yet to be named count as none, so that naming one changes no rule.
    rule.factors.fill(std::bit_cast<float>(numbers[2]));
    std::memcpy(rule.factors.data(), &numbers[2], numbers.subspan(2).size_bytes());
  });
  return rule;
}

}  // namespace gs
