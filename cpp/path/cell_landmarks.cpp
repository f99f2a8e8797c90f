#include "path/cell_landmarks.hpp"

#include "path/cost_flood.hpp"
#include "path/landmark_picker.hpp"

namespace gs {

bool CellLandmarks::build(Ground& ground, const Mover& mover, Workspace& workspace) {
  const CellLayout layout = ground.layout();
  Walkable& walkable = *ground.walkable(1);
  const Regions* regions = walkable.regions(mover.diagonals);
  layout_ = layout;
  Buffer<uint32_t> regionOfCell;
  Buffer<uint32_t> joined;
  Buffer<Cell> sources;
  LandmarkPicker picker;
  if (regions == nullptr || !regions->joinByExits(joined) || !evenGround_.build(ground, mover.diagonals) ||
      !table_.resize(static_cast<size_t>(layout.cellCount()) * kCount) ||
      !regionOfCell.assign(layout.paddedCount(), LandmarkPicker::kNoRegion) ||
      !picker.start(regionOfCell.span(), regions->labelLimit())) {
    return false;
  }
  for (int32_t y = 0; y < layout.height; ++y) {
    for (int32_t x = 0; x < layout.width; ++x) {
      if (walkable.isOpen({x, y})) regionOfCell[layout.indexOf({x, y})] = joined[regions->regionOf({x, y})];
    }
  }

  const CostUnits units = CostUnits::coarsestFor(ground);
  CostFlood flood(ground, walkable, mover, units, workspace);
  for (int32_t round = -1; round < kCount; ++round) {
    sources.clear();
    for (const auto index : picker.pick()) {
      const auto place = static_cast<int32_t>(index);
      if (!sources.push({place % layout.stride() - 1, place / layout.stride() - 1})) return false;
    }
    if (!flood.start(sources.span(), CostFlood::Travel::kEitherWay)) return false;
    // Every region has a source, so the flood comes to every open cell.
    while (const auto reached = flood.next()) {
      const int32_t index = layout.indexOf(reached->cell);
      const int32_t distance = clampDistance(reached->units);
      picker.note(index, distance);
      table_[placeOf(reached->cell) + std::max(round, 0)] = distance;
    }
    if (flood.ranOutOfMemory()) return false;
  }
  return true;
}

}  // namespace gs
