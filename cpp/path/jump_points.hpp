#pragma once

#include <cstdint>

#include "core/buffer.hpp"

namespace gs {

// The jump points that one search has come to, numbered in that order. They are few and far apart, so a hash
// table stays in the cache where an array of all cells would not.
class JumpPoints {
 public:
  static constexpr uint32_t kUnreached = UINT32_MAX;

  struct Point {
    uint32_t cell;  // packed
    uint32_t cost;
    uint32_t parent : 31;
    uint32_t open : 1;
    uint32_t slot;  // a slot is in use only if its point names it, so the table needs no clearing
  };

  void restart() { points_.clear(); }

  // Must come before that many calls of numberOf. False when out of memory.
  [[nodiscard]] bool makeRoom(size_t count) {
    const size_t needed = (points_.size() + count) * kSlotsPerPoint;
    return points_.reserveMore(count) && ((needed <= slotCount() && !slots_.empty()) || rehash(needed));
  }

  // A cell that is new gets the next number, and the cost kUnreached.
  uint32_t numberOf(uint32_t cell) {
    const uint32_t count = points_.size();
    for (uint32_t slot = cell * 0x9E3779B1U >> (32 - slotBits_);; slot = (slot + 1) & (slotCount() - 1)) {
      const uint32_t number = slots_[slot];
      // Reading some point either way spares a branch that is hard to predict.
      const Point& point = points_.data()[std::min(number, count)];
      if ((number >= count) | (point.slot != slot)) {
        points_.pushReserved({cell, kUnreached, 0, 0, slot});
        return slots_[slot] = count;
      }
      if (point.cell == cell) return number;
    }
  }

  uint32_t size() const { return points_.size(); }
  Point& operator[](uint32_t number) { return points_[number]; }

 private:
  static constexpr size_t kSlotsPerPoint = 3;

  size_t slotCount() const { return size_t{1} << slotBits_; }
  bool rehash(size_t slotsNeeded);

  Buffer<Point> points_;
  Buffer<uint32_t> slots_;
  int32_t slotBits_ = 8;
};

}  // namespace gs
