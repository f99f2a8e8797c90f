#pragma once

#include <array>

#include "path/cell_landmarks.hpp"
#include "path/cost_units.hpp"
#include "path/destination.hpp"

namespace gs {

// A*'s heuristic: a lower bound, in CostUnits, on the cost from a cell to the destination, times the weight.
// It is the least over a few boxes: around the targets, and around the cells that links leave from.
class Estimate {
 public:
  // `landmarks` may be null. They must have been built for this grid and these diagonals, and set the units.
  void aimAt(const Destination& destination, Ground& ground, const PathRequest& request, CostUnits units,
             const CellLandmarks* landmarks);
  // Bounds the cost from the start to a cell instead. It needs landmarks, one target and no links.
  void aimBackAt(Cell start, const Ground& ground);

  // `stepUnits` is the cost of a straight step into the cell.
  [[gnu::always_inline]] uint64_t at(Cell cell, uint64_t stepUnits) const {
    if (!onePlainTarget_) return general(packCell(cell), stepUnits);
    const Cell offset = lattice_.pointOf(cell) - target_;
    const uint64_t direct = lengthOf(std::abs(offset.x), std::abs(offset.y));
    return landmarks_ == nullptr ? direct
                                 : std::max(static_cast<int64_t>(direct), byLandmarks(cell, stepUnits));
  }

 private:
  static constexpr size_t kMaxTargetBoxes = 8;
  static constexpr size_t kMaxLinkBoxes = 8;

  struct Beacon {
    CellBox box;    // of points of the lattice
    int64_t extra;  // added to the distance from the box
  };

  uint64_t lengthOf(int32_t dx, int32_t dy) const {
    if (lattice_.isHex()) return static_cast<uint32_t>(Lattice::halfSteps(dx, dy)) * perLongAxis_ / 2;
    return static_cast<uint32_t>(std::max(dx, dy)) * perLongAxis_ +
           static_cast<uint32_t>(std::min(dx, dy)) * perShortAxis_;
  }
  [[gnu::always_inline]] int64_t byLandmarks(Cell cell, uint64_t stepUnits) const {
    return targetRow_.boundFrom(landmarks_->rowOf(cell)) +
           (targetToll_ - static_cast<int64_t>(stepUnits / 2)) * tollFactor_;
  }
  void aimLandmarksAt(Cell target, const Ground& ground);
  uint64_t general(uint32_t packed, uint64_t stepUnits) const;
  int64_t toNearestBeacon(const CellBox& from, size_t count) const;
  int64_t longestWithin(double range, Metric metric) const;
  void addBeacon(size_t place, const Beacon& beacon);

  uint64_t perLongAxis_ = 0;
  uint64_t perShortAxis_ = 0;
  const CellLandmarks* landmarks_ = nullptr;
  Lattice lattice_;
  Cell target_;  // a point of it
  CellLandmarks::Target targetRow_;
  int64_t targetToll_ = 0;
  int64_t tollFactor_ = 0;  // 1, or -1 going back, or 0 with no tolls
  bool onePlainTarget_ = false;
  bool euclidean_ = false;
  double weight_ = 1;

  size_t beaconCount_ = 0;
  std::array<Beacon, kMaxTargetBoxes + kMaxLinkBoxes> beacons_{};
};

}  // namespace gs
