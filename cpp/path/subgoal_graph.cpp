#include "path/subgoal_graph.hpp"

#include "path/landmark_picker.hpp"

namespace gs {

Status SubgoalGraph::build(Walkable& walkable, Diagonals diagonals, size_t maxBytes, Workspace& workspace) {
  diagonals_ = diagonals != Diagonals::kNever;
  const Regions* regions = walkable.regions(diagonals);
  if (regions == nullptr || !corners_.build(walkable, diagonals_)) return Status::kOutOfMemory;
  const size_t count = corners_.cells().size();
  if (!firstEdge_.reserve(count + 1) || !lastLeg_.assign(count, 0)) return Status::kOutOfMemory;
  for (const Cell corner : corners_.cells()) {
    firstEdge_.pushReserved(edges_.size());
    if (!corners_.appendEdges(corner, edges_)) return Status::kOutOfMemory;
    if (bytesHeld() > maxBytes) return Status::kLimit;
  }
  firstEdge_.pushReserved(edges_.size());
  if (count == 0) return Status::kOk;

  const size_t affordable = (maxBytes - bytesHeld()) / (count * sizeof(int32_t));
  landmarkCount_ = static_cast<int32_t>(std::min<size_t>(affordable / 4 * 4, kMaxLandmarks));
  return allocated(landmarkCount_ == 0 || placeLandmarks(*regions, workspace));
}

size_t SubgoalGraph::bytesHeld() const {
  return corners_.bytesHeld() + firstEdge_.bytes() + edges_.bytes() + lastLeg_.bytes();
}

bool SubgoalGraph::placeLandmarks(const Regions& regions, Workspace& workspace) {
  const size_t count = corners_.cells().size();
  Buffer<uint32_t> regionOfCorner;
  LandmarkPicker picker;
  if (!distances_.resize(count * landmarkCount_) || !regionOfCorner.reserve(count)) return false;
  for (const Cell corner : corners_.cells()) regionOfCorner.pushReserved(regions.regionOf(corner));
  if (!picker.start(regionOfCorner.span(), regions.labelLimit())) return false;

  Labels& labels = workspace.labels;
  OpenList& open = workspace.open;
  // A label is twice the distance, plus 1 while the corner is open.
  const auto offer = [&](uint32_t corner, uint64_t label) {
    if (label >= labels.get(corner)) return;
    labels.set(corner, label);
    // No edge is shorter than these buckets are wide, so the order within one does not matter.
    open.push(label >> 8, corner);
  };
  for (int32_t round = -1; round < landmarkCount_; ++round) {
    if (!labels.restart(count)) return false;
    open.restart(0, 0);
    for (const uint32_t corner : picker.pick()) offer(corner, 1);
    while (!open.empty()) {
      const uint32_t corner = open.pop();
      const uint64_t label = labels.get(corner);
      if (label % 2 == 0) continue;
      labels.close(corner);
      picker.note(corner,
                  distances_[corner * landmarkCount_ + std::max(round, 0)] = clampDistance(label / 2));
      for (const Edge& edge : edgesOf(corner)) offer(edge.corner, label + 2 * uint64_t{edge.length});
    }
    if (open.overflowed()) return false;
  }
  return true;
}

}  // namespace gs
