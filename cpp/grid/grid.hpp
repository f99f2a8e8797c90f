#pragma once

#include <cstdint>
#include <memory>

#include "core/buffer.hpp"
#include "core/status.hpp"
#include "grid/clearance.hpp"
#include "grid/links.hpp"
#include "grid/tile_journal.hpp"
#include "grid/walkable.hpp"

namespace gs {

inline constexpr float kBlocked = -1;
inline constexpr float kMinCost = 0.01F;
inline constexpr float kMaxCost = 10000;

inline bool isCost(float cost) { return cost >= kMinCost && cost <= kMaxCost; }

enum class Opacity : int32_t { kFollowsWall, kClear, kOpaque };

struct CostSummary {
  float cheapest = 1;
  bool uniform = true;  // every open cell has the cheapest cost
};

// The map: what each cell costs to enter, what blocks sight, and the links. Callers check their arguments.
class Grid : public HeapObject {
 public:
  // Every cell costs 1. Both are null when out of memory.
  static std::unique_ptr<Grid> create(int32_t width, int32_t height);
  std::unique_ptr<Grid> clone() const;

  int32_t width() const { return layout_.width; }
  int32_t height() const { return layout_.height; }
  CellLayout layout() const { return layout_; }
  bool contains(Cell cell) const { return layout_.bounds().contains(cell); }
  // Rises whenever a cost or a link changes.
  uint64_t version() const { return version_; }
  // The tiles in which a cost or an opacity has changed.
  const TileJournal& journal() const { return journal_; }

  // These four also take cells one step off the grid, which are walls.
  float cost(Cell cell) const { return costs_[layout_.indexOf(cell)]; }
  // The same, for those who leap about the grid: bits stay in the cache better than floats.
  float scatteredCost(Cell cell) const {
    return !isKnownEven() ? cost(cell) : cells_.isOpen(cell) ? cheapest_ : kBlocked;
  }
  bool isOpen(Cell cell) const { return cost(cell) != kBlocked; }
  bool isOpaque(Cell cell) const {
    return isOpen(cell) ? opaque_.test(cell.x, cell.y) : !clear_.test(cell.x, cell.y);
  }
  // By CellLayout index.
  const float* costs() const { return costs_.data(); }
  CostSummary costSummary();
  // True only if all open cells have one cost. It may be false until costSummary() has looked again.
  bool isKnownEven() const { return cheapestCount_ == openCount_; }

  void fill(const CellBox& box, float cost) { write(box, &cost, 0, 0); }
  // `costs` is the box's cells in row order.
  void setCosts(const CellBox& box, const float* costs) { write(box, costs, 1, box.max.x - box.min.x + 1); }
  // From a grid of the same size.
  void copyCosts(const CellBox& box, const Grid& source) {
    write(box, source.costs() + layout_.indexOf(box.min), 1, layout_.stride());
  }

  Opacity opacity(Cell cell) const;
  // Of 32 cells in a row: which are set to opaque, and above those, which are set to clear.
  uint64_t opacitiesFrom(Cell cell) const {
    return static_cast<uint32_t>(opaque_.window(cell.x, cell.y)) | clear_.window(cell.x, cell.y) << 32;
  }
  void setOpacity(Cell cell, Opacity opacity);

  const Links& links() const { return links_; }
  Status addLink(const Link& link, bool bothWays);
  bool removeLink(Cell from, Cell to);
  // Exchanges all of the links for others.
  void swapLinks(Links& links);
  // Rises whenever a link changes.
  uint64_t linksVersion() const { return linksVersion_; }

  // Where a mover of size × size cells may have its top-left cell. Null when out of memory. Do not keep it
  // across an edit or a call with another size.
  Walkable* walkable(int32_t size) {
    return size == 1 ? &cells_ : clearance_.layerFor(size, cells_, journal_);
  }
  const Walkable& cells() const { return cells_; }
  // Keeps the layer of every size that a world has, however many take turns.
  void keepAllLayers() { clearance_.layersKept = Clearance::kMostLayers; }

 private:
  void write(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride);
  void countCheapest(float cost);
  void noteLinkEdit();

  CellLayout layout_;
  Buffer<float> costs_;
  Walkable cells_;
  Clearance clearance_;
  BitBoard opaque_;
  BitBoard clear_;
  Links links_;
  TileJournal journal_;
  uint64_t version_ = 0;
  uint64_t linksVersion_ = 0;

  // No cell is cheaper than cheapest_. When none has that cost any more, costSummary() looks again.
  float cheapest_ = 1;
  int32_t cheapestCount_ = 0;
  int32_t openCount_ = 0;
};

}  // namespace gs
