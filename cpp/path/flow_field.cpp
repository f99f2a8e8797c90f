#include "path/flow_field.hpp"

#include "grid/grid.hpp"
#include "path/temporary_walls.hpp"

namespace gs {

// Forgets the cells whose way an edit has cut or made dearer, and queues the cells around them and around the
// edit, from which the flood puts all right again (Ramalingam and Reps, 1996).
class FlowField::Repair {
 public:
  Repair(FlowField& field, const Ground& ground, const Walkable& walkable, CostUnits units)
      : field_(field),
        ground_(ground),
        walkable_(walkable),
        layout_(ground.layout()),
        units_(units),
        labels_(field.state_.labels.data()),
        // Giving up any later would make the worst case measurably slower than starting anew.
        limit_(ground.openCount() / 64 + 64) {}

  // False if starting anew is faster, or memory ran out.
  bool run(Flood& flood) {
    if (ground_.journal().areaSince(field_.editsSeen_) > limit_) return false;
    ground_.journal().forBoxesSince(field_.editsSeen_, [this](const CellBox& box) {
      forCellsIn(box.grown(field_.mover_.size, 1).clippedTo(layout_.bounds()), [this](Cell cell) {
        complete_ = complete_ && nearEdits_.push(cell);
        if (labelOf(cell).isReached() && !stillHolds(cell)) forget(cell);
      });
    });
    for (size_t place = 0; place < forgotten_.size() && complete_; ++place)
      forgetChildrenOf(forgotten_[place]);
    if (!complete_) return false;
    for (const Buffer<Cell>* cells : {&nearEdits_, &forgotten_}) {
      for (const Cell cell : *cells) {
        for (const Cell step : kSteps) flood.requeue(layout_.indexOf(cell + step));
        for (const Link& link : ground_.links().leaving(cell)) flood.requeue(layout_.indexOf(link.to));
      }
    }
    return true;
  }

 private:
  FloodLabel& labelOf(Cell cell) const { return labels_[layout_.indexOf(cell)]; }

  bool stillHolds(Cell cell) const {
    const FloodLabel label = labelOf(cell);
    if (!walkable_.isOpen(cell) || !label.hasParent()) return walkable_.isOpen(cell);
    const uint32_t step = 7 - FloodLabel::kStepOfRank[label.rank()];
    const Cell parent = cell + kSteps[step];
    return walkable_.steps(field_.mover_.diagonals).allows(layout_.indexOf(cell), kSteps[step]) &&
           label.units() - labelOf(parent).units() >=
               static_cast<int64_t>(
                   units_.of(ground_.cost(parent) * stepLengths(field_.mover_.diagonalCost)[step]));
  }

  void forget(Cell cell) {
    labelOf(cell) = {};
    field_.state_.touched[layout_.indexOf(cell) >> Flood::kBlockBits] = 1;
    complete_ = complete_ && std::cmp_less(forgotten_.size(), limit_) && forgotten_.push(cell);
  }

  void forgetChildrenOf(Cell cell) {
    for (uint32_t step = 0; step < 8; ++step) {
      const FloodLabel label = labelOf(cell + kSteps[step]);
      if (label.rank() == FloodLabel::kRankOfStep[step] && label.hasParent()) forget(cell + kSteps[step]);
    }
    for (const Link& reversed : ground_.links().arriving(cell)) {
      const Cell entrance = reversed.to;
      if (labelOf(entrance).hasParent() &&
          field_.direction_[entrance.y * layout_.width + entrance.x] == kByLink)
        forget(entrance);
    }
  }

  FlowField& field_;
  const Ground& ground_;
  const Walkable& walkable_;
  CellLayout layout_;
  CostUnits units_;
  FloodLabel* labels_;
  int32_t limit_;
  bool complete_ = true;
  Buffer<Cell> nearEdits_;
  Buffer<Cell> forgotten_;
};

bool FlowField::wasFilledWith(const Ground& ground, std::span<const Cell> goals, const Mover& mover) const {
  return ground_ == &ground && linksSeen_ == ground.map().linksVersion() && mover_.size == mover.size &&
         mover_.diagonals == mover.diagonals && mover_.diagonalCost == mover.diagonalCost &&
         std::ranges::equal(goals_, goals) && std::ranges::equal(avoid_, mover.avoid);
}

Status FlowField::fill(Ground& ground, std::span<const Cell> goals, const Mover& mover, bool mayRepair) {
  const CellLayout layout = ground.layout();
  const bool isSame = mayRepair && wasFilledWith(ground, goals, mover);
  ground_ = nullptr;
  mover_ = {.diagonals = mover.diagonals, .size = mover.size, .diagonalCost = mover.diagonalCost};
  Walkable* const walkable = ground.walkable(mover.size);
  if (walkable == nullptr || !goals_.copyFrom(goals) || !avoid_.copyFrom(mover.avoid) ||
      !distance_.resize(layout.cellCount()) || !direction_.resize(layout.cellCount()) ||
      !state_.allocate(layout)) {
    return Status::kOutOfMemory;
  }
  Buffer<Cell> closedCells;
  const TemporaryWalls walls(*walkable, mover.avoid, mover.size, kNoCells, closedCells);
  const CostUnits units = CostUnits::finestForFlood(layout);
  Flood flood(ground, *walkable, mover, units, Flood::Pricing::kToSources, state_);
  if (!isSame || !Repair(*this, ground, *walkable, units).run(flood)) state_.forget();
  for (const Cell goal : goals) flood.addSource(goal);
  if (!walls.complete() || !flood.run()) return Status::kOutOfMemory;

  // A link may have lost its use although the label of its entrance is the same.
  for (const Exit& exit : exits_) state_.touched[layout.indexOf(exit.from) >> Flood::kBlockBits] = 1;
  publish(layout, units);
  if (!publishLinks(ground, units)) return Status::kOutOfMemory;
  ground_ = &ground;
  editsSeen_ = ground.journal().stamp();
  linksSeen_ = ground.map().linksVersion();
  return Status::kOk;
}

void FlowField::publish(CellLayout layout, CostUnits units) {
  const auto costPerUnit = static_cast<float>(units.toCost(1));
  for (int32_t y = 0; y < layout.height; ++y) {
    const int32_t rowStart = layout.indexOf({0, y});
    for (int32_t x = 0, end = 0; x < layout.width; x = end) {
      const int32_t block = (rowStart + x) >> Flood::kBlockBits;
      end = std::min(((block + 1) << Flood::kBlockBits) - rowStart, layout.width);
      if (state_.touched[block] == 0) continue;
      const FloodLabel* const labels = &state_.labels[rowStart];
      float* const distance = &distance_[y * layout.width];
      uint8_t* const direction = &direction_[y * layout.width];
      for (; x < end; ++x) {
        // The direction that undoes the step of each rank, one a nibble.
        constexpr uint32_t kDirectionsBack = 0x13570268;
        const FloodLabel label = labels[x];
        distance[x] = label.isReached() ? static_cast<float>(label.units()) * costPerUnit
                                        : std::numeric_limits<float>::infinity();
        direction[x] = label.hasParent() ? kDirectionsBack >> (4 * label.rank()) & 15 : kStay;
      }
    }
  }
  std::ranges::fill(state_.touched, 0);
}

// A link wins a tie with a step.
bool FlowField::publishLinks(const Ground& ground, CostUnits units) {
  const CellLayout layout = ground.layout();
  exits_.clear();
  for (const Link& link : ground.links().all()) {
    const FloodLabel from = state_.labels[layout.indexOf(link.from)];
    const FloodLabel to = state_.labels[layout.indexOf(link.to)];
    uint8_t& direction = direction_[link.from.y * layout.width + link.from.x];
    if (direction == kByLink || !from.isReached() ||
        std::cmp_not_equal(from.units() - to.units(), units.of(link)))
      continue;
    direction = kByLink;
    if (!exits_.push({link.from, link.to})) return false;
  }
  return true;
}

}  // namespace gs
