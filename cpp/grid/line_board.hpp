#pragma once

#include "grid/bit_board.hpp"

namespace gs {

// The open cells along one axis, with the places where a straight run along it has to stop: at a wall, or
// just past the corner of a wall in a neighbouring line, where a cheapest path may turn.
class LineBoard {
 public:
  // Every cell starts open.
  [[nodiscard]] bool allocate(int32_t length, int32_t lines);

  [[nodiscard]] bool copyFrom(const LineBoard& other);

  void flip(int32_t place, int32_t line) { open_.flip(place, line); }
  // Must follow the flips within these bounds before stops() is read.
  void refreshStops(int32_t firstPlace, int32_t lastPlace, int32_t firstLine, int32_t lastLine);

  const BitBoard& open() const { return open_; }
  template <int kSign>
  const BitBoard& stops() const {
    return kSign > 0 ? stopsUp_ : stopsDown_;
  }

 private:
  BitBoard open_;
  BitBoard stopsUp_;
  BitBoard stopsDown_;
  int32_t length_ = 0;
  int32_t lines_ = 0;
};

}  // namespace gs
