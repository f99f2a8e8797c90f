#include "path/corner_landmarks.hpp"

#include "path/waypoints.hpp"

namespace gs {
namespace {

simd::I32x4 openGroundForms(Cell cell, bool diagonals) {
  const int32_t major = kStraightUnits;
  const int32_t minor = diagonals ? kDiagonalUnits - kStraightUnits : kStraightUnits;
  return simd::I32x4{major, major, minor, minor} * cell.x +
         simd::I32x4{minor, -minor, major, -major} * cell.y;
}

}  // namespace

bool CornerLandmarks::start(const CornerMap& corners, const Regions& regions) {
  const std::span<const Cell> cells = corners.cells();
  isDense_ = std::cmp_greater(cells.size(), corners.layout().cellCount() / 8);
  for (uint32_t corner = 0; corner < cells.size();
       corner += cells.size() / LandmarkPicker::kEnoughCandidates + 1) {
    if (!picker_.add({cells[corner], corner, regions.regionOf(cells[corner])})) return false;
  }
  return true;
}

Status CornerLandmarks::work(const CornerMap& corners, size_t maxBytes, Workspace& workspace,
                             int64_t& workDone) {
  const std::span<const Cell> cells = corners.cells();
  if (lanes_ == 0) {
    if (maxBytes / (cells.size() + 1) < kLeastRowBytes) return Status::kLimit;
    lanes_ = static_cast<int32_t>(std::min<size_t>(maxBytes / (cells.size() + 1) / sizeof(simd::I32x4) * 4,
                                                   isDense_ ? kMaxLanes : kUsualLanes));
    return allocated(table_.assign(cells.size() * lanes_, kFarthest) &&
                     firstEdge_.reserve(cells.size() + 1) && firstEdge_.push(0));
  }
  if (const size_t corner = firstEdge_.size() - 1; corner < cells.size()) {
    simd::store(&table_[corner * lanes_], openGroundForms(cells[corner], corners.diagonals()));
    const bool complete = corners.appendEdges(cells[corner], edges_);
    workDone += 2 + (edges_.size() - firstEdge_.back()) / 2;
    firstEdge_.pushReserved(edges_.size());
    return allocated(complete);
  }
  workDone += static_cast<int64_t>(cells.size() / 2 + edges_.size() / 16);
  if (!measureNextLane(corners.layout(), workspace)) return Status::kOutOfMemory;
  if (++measured_ == lanes_) {
    picker_ = {};
    firstEdge_.reset();
    edges_.reset();
  }
  return Status::kOk;
}

bool CornerLandmarks::measureNextLane(CellLayout layout, Workspace& workspace) {
  Labels& labels = workspace.labels;
  OpenList& open = workspace.open;
  if (!picker_.pick(layout, table_.data(), lanes_, landmarkLanesBelow(measured_)) ||
      !labels.restart(firstEdge_.size()))
    return false;
  // A label is twice the distance, plus 1 while the corner is open.
  const auto offer = [&](uint32_t corner, uint64_t label) {
    if (label >= labels.get(corner)) return;
    labels.set(corner, label);
    // No edge is shorter than these buckets are wide, so the order within one does not matter.
    open.push(label >> 8, corner);
  };
  open.restart(0, 0);
  for (const LandmarkPicker::Candidate& pick : picker_.picks()) offer(pick.row, 1);
  while (!open.empty()) {
    const uint32_t corner = open.pop();
    const uint64_t label = labels.get(corner);
    if (label % 2 == 0) continue;
    labels.close(corner);
    table_[corner * lanes_ + measured_] = clampDistance(label / 2);
    for (uint32_t edge = firstEdge_[corner]; edge < firstEdge_[corner + 1]; ++edge)
      offer(edges_[edge].corner, label + 2 * uint64_t{edges_[edge].length});
  }
  return !open.overflowed();
}

bool CornerLandmarks::chooseWay(const CornerMap& corners, Cell start, Cell goal, bool& goesBack) {
  if (!isDense_) return true;
  if (!aimAt(corners, start)) return false;
  const std::array<int32_t, kMaxLanes> startRow = goal_;
  if (!aimAt(corners, goal)) return false;
  goesBack = favoursGoingBack(startRow.data(), goal_.data(), landmarkLanesBelow(lanes_));
  return true;
}

bool CornerLandmarks::aimAt(const CornerMap& corners, Cell goal) {
  using simd::U32x4;
  goalEdges_.clear();
  if (!(corners.isCorner(goal) ? goalEdges_.push({corners.numberOf(goal), 0})
                               : corners.appendEdges(goal, goalEdges_))) {
    return false;
  }
  simd::store(goal_.data(), openGroundForms(goal, corners.diagonals()));
  for (int32_t lane = kOpenGroundLanes; lane < lanes_; lane += 4) {
    U32x4 nearest = U32x4{} + kFarthest;
    for (const auto [corner, length] : goalEdges_) {
      const U32x4 through = simd::load<U32x4>(&table_[corner * lanes_ + lane]) + length;
      nearest = through < nearest ? through : nearest;
    }
    simd::store(&goal_[lane], nearest);
  }
  return true;
}

}  // namespace gs
