// The prepared index of weighted grids: each cell's distance from a few landmarks, which bounds the distance
// between any two by the triangle inequality (Goldberg and Harrelson, 2005).
//
// A lane of distances gives true bounds as long as no move joins two that differ by more than it costs. Walls
// and higher costs cannot break that. Where a cost falls, the lane is out of use until the fall has been
// spread.
#pragma once

#include "path/even_ground.hpp"
#include "path/flood.hpp"

namespace gs {

class CellLandmarks : public HeapObject {
 public:
  static constexpr uint32_t kMostLanes = 12;

  // What bounds the cost between one cell and any other.
  class Target {
   public:
    void aimAt(const CellLandmarks& landmarks, Cell cell);

    // At most the cost between two open cells, but for their tolls. It holds for large movers and avoided
    // cells too, which only take moves away.
    [[gnu::always_inline]] int32_t boundFrom(const int32_t* row) const {
      simd::I32x4 best{};
      for (const Quad& quad : quads_)
        best = simd::max(best,
                         simd::abs(simd::load<simd::I32x4>(row + quad.lane) - quad.distances) & quad.inUse);
      return simd::largestLane(best);
    }

   private:
    struct Quad {
      simd::I32x4 distances;
      simd::I32x4 inUse;
      uint32_t lane;
    };

    std::array<Quad, (kMostLanes + 3) / 4> quads_;
  };

  // How many fit. It takes at least four to be of use.
  static uint32_t lanesFor(CellLayout layout, size_t maxBytes) {
    const size_t lanes = (std::max<size_t>(maxBytes / layout.cellCount(), 1) - 1) / sizeof(int32_t);
    return lanes < 4 ? 0 : std::min<size_t>(lanes, kMostLanes);
  }

  // No lane has been measured yet. False when out of memory.
  [[nodiscard]] bool start(Ground& ground, const Mover& mover, uint32_t lanes);
  // Must come between an edit and a search. False if this index is no longer worth keeping.
  [[nodiscard]] bool noteEdits();
  // Spreads falls and measures lanes as far as `credit` allows, and takes what that cost off it, counted in
  // cells that A* could close. False when out of memory.
  [[nodiscard]] bool work(int64_t& credit);

  // About what a search would have cost without the lanes that are in use.
  int64_t unaidedWork(int64_t work) const { return work + work * 6 * std::popcount(lanesInUse()) / lanes_; }

  const EvenGround& evenGround() const { return evenGround_; }
  CostUnits units() const { return units_; }
  // A cell's distances, which are the same both ways.
  const int32_t* rowOf(Cell cell) const { return &table_[rowNumberOf(cell) * lanes_]; }
  // Entering a dearer cell costs more than leaving it. Charging half the difference each way evens that out,
  // at the price of a toll for the last cell, less one for the first. Links would break the sum.
  bool hasTolls() const { return hasTolls_; }
  int64_t toll(float cost) const { return hasTolls_ ? static_cast<int64_t>(units_.of(cost) / 2) : 0; }
  bool favoursGoingBack(Cell start, Cell goal) const;

 private:
  static constexpr int32_t kBandRows = 8;

  // Distances that have fallen, and have yet to be offered to their neighbours.
  struct Falls {
    struct Fall {
      uint32_t cell;  // packed
      int32_t distance;
    };

    Buffer<Fall> queue;
    size_t next = 0;
  };

  // Bands of rows are stored column by column, so that a search finds neighbours in any direction close in
  // memory.
  uint32_t rowNumberOf(Cell cell) const {
    const int32_t top = cell.y & -kBandRows;
    return top * layout_.width + cell.x * std::min(kBandRows, layout_.height - top) + cell.y - top;
  }
  uint32_t lanesInUse() const { return measured_ & ~falling_; }
  [[nodiscard]] bool measure(uint32_t lane, Flood::State& state);

  // cell_landmarks_edits.cpp
  void offerAround(Cell cell, uint32_t lanes);
  void offer(Cell to, const int32_t* from, int64_t price, uint32_t lanes);
  template <class Visit>
  void forLinksAt(Cell cell, const Visit& visit) const {
    for (const auto side : {ground_->links().leaving(cell), ground_->links().arriving(cell)})
      std::ranges::for_each(side, visit);
  }
  void lower(Cell cell, uint32_t lane, int32_t distance);
  void spreadFalls(int64_t& credit);
  void clearFalls(uint32_t lane);

  Ground* ground_ = nullptr;
  Mover mover_;
  CellLayout layout_;
  CostUnits units_;
  bool hasTolls_ = false;
  uint32_t lanes_ = 0;
  uint32_t measured_ = 0;  // a bit for each lane
  uint32_t falling_ = 0;
  uint64_t editsSeen_ = 0;
  uint64_t linksSeen_ = 0;
  Buffer<int32_t> table_;
  EvenGround evenGround_;
  std::array<Falls, kMostLanes> falls_;
};

}  // namespace gs
