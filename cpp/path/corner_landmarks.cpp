#include "path/corner_landmarks.hpp"

#include "path/landmark_picker.hpp"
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

Status CornerLandmarks::build(const CornerMap& corners, const Regions& regions, size_t maxBytes,
                              Workspace& workspace) {
  const std::span<const Cell> cells = corners.cells();
  lanes_ = static_cast<int32_t>(
      std::min<size_t>(maxBytes / (cells.size() + 1) / sizeof(simd::I32x4) * 4, kMaxLanes));
  if (lanes_ <= kOpenGroundLanes) return Status::kLimit;

  Buffer<uint32_t> firstEdge;
  Buffer<CornerMap::Edge> edges;
  Buffer<uint32_t> regionOfCorner;
  if (!table_.resize(cells.size() * lanes_) || !firstEdge.reserve(cells.size() + 1) ||
      !regionOfCorner.reserve(cells.size())) {
    return Status::kOutOfMemory;
  }
  for (const Cell cell : cells) {
    simd::store(&table_[firstEdge.size() * lanes_], openGroundForms(cell, corners.diagonals()));
    regionOfCorner.pushReserved(regions.regionOf(cell));
    firstEdge.pushReserved(edges.size());
    if (!corners.appendEdges(cell, edges)) return Status::kOutOfMemory;
  }
  firstEdge.pushReserved(edges.size());
  return allocated(
      measure(firstEdge.span(), edges.span(), regionOfCorner.span(), regions.labelLimit(), workspace));
}

bool CornerLandmarks::measure(std::span<const uint32_t> firstEdge, std::span<const CornerMap::Edge> edges,
                              std::span<const uint32_t> regionOfCorner, uint32_t regionLimit,
                              Workspace& workspace) {
  LandmarkPicker picker;
  if (!picker.start(regionOfCorner, regionLimit)) return false;
  Labels& labels = workspace.labels;
  OpenList& open = workspace.open;
  // A label is twice the distance, plus 1 while the corner is open.
  const auto offer = [&](uint32_t corner, uint64_t label) {
    if (label >= labels.get(corner)) return;
    labels.set(corner, label);
    // No edge is shorter than these buckets are wide, so the order within one does not matter.
    open.push(label >> 8, corner);
  };
  for (int32_t round = -1; round < lanes_ - kOpenGroundLanes; ++round) {
    if (!labels.restart(regionOfCorner.size())) return false;
    open.restart(0, 0);
    for (const uint32_t corner : picker.pick()) offer(corner, 1);
    while (!open.empty()) {
      const uint32_t corner = open.pop();
      const uint64_t label = labels.get(corner);
      if (label % 2 == 0) continue;
      labels.close(corner);
      picker.note(corner,
                  table_[corner * lanes_ + kOpenGroundLanes + std::max(round, 0)] = clampDistance(label / 2));
      for (uint32_t edge = firstEdge[corner]; edge < firstEdge[corner + 1]; ++edge) {
        offer(edges[edge].corner, label + 2 * uint64_t{edges[edge].length});
      }
    }
    if (open.overflowed()) return false;
  }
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
