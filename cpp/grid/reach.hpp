#pragma once

#include "core/buffer.hpp"
#include "grid/links.hpp"
#include "grid/walkable.hpp"

namespace gs {

// The cells that can be reached from one cell, answered from region labels. Links and one-way steps are
// followed from region to region, only as far as a question needs.
class Reach {
 public:
  // `start` must be open. False when out of memory. The answers hold until the next edit.
  [[nodiscard]] bool from(Cell start, Walkable& walkable, Diagonals diagonals, const Links& links);

  bool contains(Cell cell) {
    if (!walkable_->isOpen(cell)) return false;
    const uint32_t region = regions_->regionOf(cell);
    return region == home_ || (!reached_.empty() && spreadTo(region));
  }
  // The labels of all of the regions.
  std::span<const uint32_t> regions();

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Hop {
    uint32_t from;
    uint32_t to;
    uint32_t next;
  };

  void visit(uint32_t region);
  bool spreadTo(uint32_t region);

  const Walkable* walkable_ = nullptr;
  const Regions* regions_ = nullptr;
  uint32_t home_ = 0;
  Buffer<uint32_t> reached_;  // empty if nothing leads from one region to another
  size_t spread_ = 0;         // how many of those have had their exits followed
  Buffer<uint8_t> isReached_;
  Buffer<uint32_t> firstHop_;  // for each region
  Buffer<Hop> hops_;
};

}  // namespace gs
