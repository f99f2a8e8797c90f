#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/buffer.hpp"
#include "grid/cell.hpp"

namespace gs {

// Which tiles of a grid have changed, latest first. Each tile is listed once, so noting an edit needs no
// memory, and whoever keeps something derived from the grid catches up in time that follows what changed.
class TileJournal {
 public:
  static constexpr int32_t kTileBits = 5;
  static constexpr int32_t kTileSide = 1 << kTileBits;
  static constexpr int32_t kTileCells = kTileSide * kTileSide;

  [[nodiscard]] bool allocate(CellLayout layout) {
    bounds_ = layout.bounds();
    across_ = (bounds_.max.x >> kTileBits) + 1;
    count_ = tileOf(bounds_.max) + 1;
    return entries_.assign(count_ + 1, {0, count_, count_});
  }

  uint32_t tileCount() const { return count_; }
  uint32_t tileOf(Cell cell) const { return (cell.y >> kTileBits) * across_ + (cell.x >> kTileBits); }
  CellBox boxOf(uint32_t tile) const {
    const Cell corner{static_cast<int32_t>(tile % across_) * kTileSide,
                      static_cast<int32_t>(tile / across_) * kTileSide};
    return CellBox::of(corner).grown(0, kTileSide - 1).clippedTo(bounds_);
  }
  // Calls visit(tile) for each tile that has a cell of a box, which must be on the grid.
  template <class Visit>
  void forTilesIn(const CellBox& box, const Visit& visit) const {
    for (int32_t y = box.min.y >> kTileBits; y <= box.max.y >> kTileBits; ++y) {
      for (int32_t x = box.min.x >> kTileBits; x <= box.max.x >> kTileBits; ++x) visit(y * across_ + x);
    }
  }

  // Rises with every change.
  uint64_t stamp() const { return stamp_; }
  bool hasChangedSince(uint64_t seen, const CellBox& box) const {
    bool changed = false;
    if (seen != stamp_) forTilesIn(box, [&](uint32_t tile) { changed |= entries_[tile].stamp > seen; });
    return changed;
  }

  void note(const CellBox& box) {
    latest_[++stamp_ % latest_.size()] = box;
    forTilesIn(box, [this](uint32_t tile) {
      Entry& entry = entries_[tile];
      if (entry.stamp != 0) {
        entries_[entry.later].earlier = entry.earlier;
        entries_[entry.earlier].later = entry.later;
      }
      entry = {stamp_, entries_[count_].earlier, count_};
      entries_[entry.earlier].later = entries_[count_].earlier = tile;
    });
  }

  // Calls visit(tile) for each tile that has changed since stamp() had this value. It may edit that tile.
  template <class Visit>
  void forTilesSince(uint64_t seen, const Visit& visit) const {
    for (uint32_t tile = entries_[count_].earlier; entries_[tile].stamp > seen;)
      visit(std::exchange(tile, entries_[tile].earlier));
  }
  // The same or, for one who has seen nothing yet, for every tile.
  template <class Visit>
  void forTilesSince(std::optional<uint64_t> seen, const Visit& visit) const {
    if (seen) return forTilesSince(*seen, visit);
    for (uint32_t tile = 0; tile < count_; ++tile) visit(tile);
  }
  // Calls visit(box) for boxes that hold all of those changes: the edits' own if they are few, or else tiles.
  template <class Visit>
  void forBoxesSince(uint64_t seen, const Visit& visit) const {
    const bool areFew = stamp_ - seen <= latest_.size();
    for (uint32_t tile = entries_[count_].earlier; areFew ? seen < stamp_ : entries_[tile].stamp > seen;)
      visit(areFew ? latest_[++seen % latest_.size()] : boxOf(std::exchange(tile, entries_[tile].earlier)));
  }
  // The sum of those boxes' areas.
  int64_t areaSince(uint64_t seen) const {
    int64_t area = 0;
    forBoxesSince(seen, [&area](const CellBox& box) { area += box.area(); });
    return area;
  }

 private:
  // A ring, which the entry after the last tile's closes.
  struct Entry {
    uint64_t stamp;
    uint32_t earlier;
    uint32_t later;
  };

  Buffer<Entry> entries_;
  std::array<CellBox, 16> latest_{};  // by stamp
  CellBox bounds_;
  uint32_t across_ = 0;
  uint32_t count_ = 0;
  uint64_t stamp_ = 0;
};

}  // namespace gs
