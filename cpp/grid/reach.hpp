#pragma once

#include "core/buffer.hpp"
#include "grid/links.hpp"
#include "grid/walkable.hpp"

namespace gs {

// The cells that can be reached from one cell, links included, answered from region labels with no search.
class Reach {
 public:
  // `start` must be open. False when out of memory. The answers hold until the next edit.
  [[nodiscard]] bool from(Cell start, Walkable& walkable, Diagonals diagonals, const Links& links);

  bool contains(Cell cell) const {
    if (!walkable_->isOpen(cell)) return false;
    const uint32_t region = regions_->regionOf(cell);
    return region == home_ || (reached_.size() > 1 && firstLink_[region] == kReached);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr uint32_t kReached = UINT32_MAX - 1;

  struct Visit {
    uint32_t region;
    uint32_t firstLink;
  };

  bool followLinks(std::span<const Link> links);

  const Walkable* walkable_ = nullptr;
  const Regions* regions_ = nullptr;
  uint32_t home_ = 0;
  Buffer<Visit> reached_;
  Buffer<uint32_t> firstLink_;  // for each region; kNone between calls, but for those in reached_
  Buffer<uint32_t> nextLink_;
};

}  // namespace gs
