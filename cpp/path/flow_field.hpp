#pragma once

#include <span>

#include "core/status.hpp"
#include "path/flood.hpp"

namespace gs {

// For every cell, the cheapest way to the nearest goal. It keeps the exact labels that it was made from, so
// that it can be repaired after an edit. The result depends only on the arguments and the grid's contents.
class FlowField : public HeapObject {
 public:
  // A direction is (dy + 1) * 3 + dx + 1, or one of these.
  static constexpr uint8_t kStay = 4;  // a goal, or no route
  static constexpr uint8_t kByLink = 9;

  struct Exit {
    Cell from;
    Cell to;
  };

  // Closed goals are left out, and the mover's `noStop` and `endsMove` are ignored. With `mayRepair`, a field
  // that was last filled with the same arguments works only on what edits have changed since.
  Status fill(Ground& ground, std::span<const Cell> goals, const Mover& mover, bool mayRepair);

  // In row order, with no border.
  std::span<const float> distance() const { return distance_.span(); }  // infinite with no route
  std::span<const uint8_t> direction() const { return direction_.span(); }
  // One for each kByLink cell.
  std::span<const Exit> exits() const { return exits_.span(); }
  size_t bytesHeld() const { return state_.labels.bytes() + distance_.bytes() + direction_.bytes(); }

 private:
  class Repair;

  bool wasFilledWith(const Ground& ground, std::span<const Cell> goals, const Mover& mover) const;
  void publish(CellLayout layout, CostUnits units);
  [[nodiscard]] bool publishLinks(const Ground& ground, CostUnits units);

  Flood::State state_;
  Buffer<float> distance_;
  Buffer<uint8_t> direction_;
  Buffer<Exit> exits_;

  const Ground* ground_ = nullptr;  // null unless it is whole
  Mover mover_;                     // without its cells
  Buffer<Cell> goals_;
  Buffer<Cell> avoid_;
  uint64_t editsSeen_ = 0;
  uint64_t linksSeen_ = 0;
};

}  // namespace gs
