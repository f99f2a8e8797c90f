#pragma once

#include "grid/clearance.hpp"
#include "grid/links.hpp"
#include "grid/lone_walls.hpp"
#include "grid/tile_journal.hpp"
#include "grid/topology.hpp"
#include "grid/walkable.hpp"

namespace gs {

inline constexpr float kBlocked = -1;
inline constexpr float kMinCost = 0.01F;
inline constexpr float kMaxCost = 10000;

inline bool isCost(float cost) { return cost >= kMinCost && cost <= kMaxCost; }
inline bool isCostOrWall(float cost) { return cost == kBlocked || isCost(cost); }

struct CostSummary {
  float cheapest = 1;
  bool uniform = true;  // every open cell has the cheapest cost
};

// A map as one kind of mover meets it: what each cell costs to enter, and which steps are barred. It is all
// that a search needs, so every search serves every mover.
class Ground : public HeapObject {
 public:
  Ground() = default;
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;

  const Grid& map() const { return *map_; }
  const Links& links() const { return *links_; }
  int32_t width() const { return layout_.width; }
  int32_t height() const { return layout_.height; }
  CellLayout layout() const { return layout_; }
  Lattice lattice() const { return lattice_; }
  bool contains(Cell cell) const { return layout_.bounds().contains(cell); }
  // Rises whenever a cost or a bar changes.
  uint64_t stepsVersion() const { return stepsVersion_; }
  // The tiles in which anything has changed.
  const TileJournal& journal() const { return journal_; }

  // These three also take cells one step off the grid, which are walls.
  float cost(Cell cell) const { return costs_[layout_.indexOf(cell)]; }
  // The same, for those who leap about the grid: bits stay in the cache better than floats.
  float scatteredCost(Cell cell) const {
    return !isKnownEven() ? cost(cell) : cells_.isOpen(cell) ? cheapest_ : kBlocked;
  }
  bool isOpen(Cell cell) const { return cost(cell) != kBlocked; }
  // By CellLayout index.
  const float* costs() const { return costs_.data(); }
  CostSummary costSummary();
  int32_t openCount() const { return openCount_; }
  // True only if all open cells have one cost. It may be false until costSummary() has looked again.
  bool isKnownEven() const { return cheapestCount_ == openCount_; }
  const Bars& bars() const { return bars_; }
  // Whether cheapest paths bend only at the corners of walls, which jump search relies on.
  bool isPlain(int32_t size) {
    return links().empty() && (size > 1 || !bars_.any()) && costSummary().uniform;
  }

  // Where a body of size × size cells may have its top-left cell. Null when out of memory. Do not keep it
  // across an edit or a call with another size.
  Walkable* walkable(int32_t size) {
    return size == 1 ? &cells_ : clearance_.layerFor(size, cells_, journal_);
  }
  const Walkable& cells() const { return cells_; }
  // Null when out of memory.
  const LoneWalls* loneWalls() {
    return loneWalls_.catchUp(cells_, journal_, openCount_) ? &loneWalls_ : nullptr;
  }

 protected:
  ~Ground() = default;

  // Every cell costs 1.
  [[nodiscard]] bool allocate(const Grid& map, const Links& links, CellLayout layout, Lattice lattice);
  void writeCosts(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride);
  // After an edit of edges or heights in a box.
  void refreshBars(const CellBox& edited, ClimbLimits limits);

  Bars bars_;
  Clearance clearance_;
  TileJournal journal_;

 private:
  void countCheapest(float cost);

  const Grid* map_ = nullptr;
  const Links* links_ = nullptr;
  CellLayout layout_;
  Lattice lattice_;
  Buffer<float> costs_;
  Walkable cells_;
  LoneWalls loneWalls_;
  uint64_t stepsVersion_ = 0;

  // No cell is cheaper than cheapest_. When none has that cost any more, costSummary() looks again.
  float cheapest_ = 1;
  int32_t cheapestCount_ = 0;
  int32_t openCount_ = 0;
};

}  // namespace gs
