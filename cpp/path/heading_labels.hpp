#pragma once

#include <array>
#include <cstdint>

#include "core/buffer.hpp"

namespace gs {

// A search's label for each heading in which a cell is entered. Only cells that it reaches take room for
// them.
class HeadingLabels {
 public:
  // At the start and after a link, where any step may follow.
  static constexpr uint32_t kNoHeading = 8;
  using Row = std::array<uint64_t, kNoHeading + 1>;

  // Forgets every label. False when out of memory.
  [[nodiscard]] bool restart(size_t cells) {
    entries_.clear();
    overflowed_ = false;
    return places_.size() >= cells || places_.assign(cells, 0);
  }

  // By CellLayout index. Null when out of memory. It moves when another is added.
  Row* add(int32_t index) {
    if (places_[index] >= entries_.size() || entries_[places_[index]].index != index) {
      places_[index] = entries_.size();
      overflowed_ = overflowed_ || !entries_.push({{}, index});
      if (overflowed_) return nullptr;
      entries_.back().labels.fill(UINT64_MAX);
    }
    return &entries_[places_[index]].labels;
  }
  // One that has been added.
  const Row& of(int32_t index) const { return entries_[places_[index]].labels; }
  bool overflowed() const { return overflowed_; }

 private:
  struct Entry {
    Row labels;
    int32_t index;  // A place counts only if its entry names the cell, so places need no clearing.
  };

  Buffer<uint32_t> places_;
  Buffer<Entry> entries_;
  bool overflowed_ = false;
};

}  // namespace gs
