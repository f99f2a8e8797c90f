#include "path/cell_landmarks.hpp"

#include <cmath>

#include "grid/grid.hpp"
#include "path/landmark_picker.hpp"

namespace gs {

void CellLandmarks::Target::aimAt(const CellLandmarks& landmarks, Cell cell) {
  using simd::I32x4;
  for (uint32_t place = 0; place < quads_.size(); ++place) {
    const uint32_t lane = std::min(4 * place, landmarks.lanes_ - 4);
    quads_[place] = {
        simd::load<I32x4>(landmarks.rowOf(cell) + lane),
        (simd::splat(static_cast<int32_t>(landmarks.lanesInUse() >> lane)) & I32x4{1, 2, 4, 8}) != 0, lane};
  }
}

bool CellLandmarks::favoursGoingBack(Cell start, Cell goal) const {
  return gs::favoursGoingBack(rowOf(start), rowOf(goal), lanesInUse());
}

bool CellLandmarks::start(Ground& ground, const Mover& mover, uint32_t lanes) {
  ground_ = &ground;
  mover_ = mover;
  layout_ = ground.layout();
  units_ = CostUnits::coarsestFor(ground);
  hasTolls_ = ground.links().empty();
  lanes_ = lanes;
  editsSeen_ = ground.journal().stamp();
  linksSeen_ = ground.map().linksVersion();
  return table_.assign(static_cast<size_t>(layout_.cellCount()) * lanes, 0) &&
         evenGround_.build(ground, mover.diagonals);
}

bool CellLandmarks::work(int64_t& credit) {
  spreadFalls(credit);
  const int64_t price = layout_.cellCount() / 3;
  Flood::State state;
  for (uint32_t lane = 0; lane < lanes_ && credit >= price; ++lane) {
    if ((measured_ >> lane & 1) != 0) continue;
    if (!measure(lane, state)) return false;
    credit -= price;
  }
  return true;
}

bool CellLandmarks::measure(uint32_t lane, Flood::State& state) {
  Walkable& walkable = *ground_->walkable(1);
  const Regions* const regions = walkable.regions(mover_.diagonals);
  Buffer<uint32_t> joined;
  if (regions == nullptr || !regions->joinByExits(joined) || !state.allocate(layout_)) return false;
  LandmarkPicker picker;
  // An odd gap also meets the corridors of a maze whose walls take every other line.
  const int32_t gap =
      static_cast<int32_t>(std::sqrt(layout_.cellCount() / LandmarkPicker::kEnoughCandidates)) | 1;
  for (int32_t y = 0; y < layout_.height; y += gap) {
    for (int32_t x = 0; x < layout_.width; x += gap) {
      if (walkable.isOpen({x, y}) &&
          !picker.add({{x, y}, rowNumberOf({x, y}), joined[regions->regionOf({x, y})]}))
        return false;
    }
  }
  if (!picker.pick(layout_, table_.data(), lanes_, measured_)) return false;

  state.forget();
  Flood flood(*ground_, walkable, mover_, units_,
              hasTolls_ ? Flood::Pricing::kEitherWayWithTolls : Flood::Pricing::kEitherWay, state);
  for (const LandmarkPicker::Candidate& pick : picker.picks()) flood.addSource(pick.cell);
  if (!flood.run()) return false;
  // The flood's labels are short of each cell's own toll.
  const FloodLabel* const labels = state.labels.data();
  const float* const costs = ground_->costs();
  const int32_t stride = layout_.stride();
  const size_t lanes = lanes_;
  int32_t* distance = &table_[lane];
  for (int32_t top = 0; top < layout_.height; top += kBandRows) {
    const int32_t below = std::min(kBandRows, layout_.height - top) * stride;
    for (int32_t column = layout_.indexOf({0, top}), end = column + layout_.width; column < end; ++column) {
      for (int32_t index = column; index < column + below; index += stride, distance += lanes)
        *distance = clampDistance(labels[index].units() + toll(std::abs(costs[index])));
    }
  }
  measured_ |= 1U << lane;
  return true;
}

}  // namespace gs
