#include "path/flow_field.hpp"

#include "path/temporary_walls.hpp"

namespace gs {
namespace {

constexpr CellBox kNoCells{{0, 0}, {-1, -1}};

// The direction that undoes each step.
constexpr std::array<uint8_t, 8> kDirectionBack{8, 7, 6, 5, 3, 2, 1, 0};

}  // namespace

Cell FlowField::next(Cell cell) const {
  const int32_t code = direction[indexOf(cell)];
  if (code != kByLink) return cell + Cell{code % 3 - 1, code / 3 - 1};
  const auto comesBefore = [cell](const Exit& exit) { return packCell(exit.from) < packCell(cell); };
  return std::partition_point(exits.begin(), exits.end(), comesBefore)->to;
}

Status FlowFieldBuilder::start(Grid& grid, std::span<const Cell> goals, const Mover& mover,
                               FlowField& field) {
  const CellLayout layout = grid.layout();
  const std::span<const Link> links = grid.links().all();
  Walkable* walkable = grid.walkable(mover.size);
  if (walkable == nullptr || !labels_.restart(layout.paddedCount()) || !avoid_.copyFrom(mover.avoid) ||
      !field.distance.resize(layout.cellCount()) || !field.direction.resize(layout.cellCount()) ||
      !field.exits.resize(links.size())) {
    return Status::kOutOfMemory;
  }
  grid_ = &grid;
  field_ = &field;
  diagonals_ = mover.diagonals;
  size_ = mover.size;
  blanked_ = 0;
  // A label is twice the distance, plus 1 while the cell is open.
  bucketBits_ = static_cast<int32_t>(std::bit_width(CostUnits::finest().of(grid.costSummary().cheapest)));
  field.width = layout.width;
  for (size_t link = 0; link < links.size(); ++link) field.exits[link] = {links[link].from, links[link].to};

  const TemporaryWalls walls(*walkable, avoid_.span(), size_, kNoCells, closedCells_);
  open_.restart(0, 0);
  for (const Cell goal : goals) {
    if (!walkable->isOpen(goal)) continue;
    labels_.set(layout.indexOf(goal), 1);
    open_.push(0, packCell(goal));
  }
  return allocated(walls.complete() && !open_.overflowed());
}

Status FlowFieldBuilder::advance(uint32_t& steps) {
  blank(steps);
  Walkable* walkable = grid_->walkable(size_);
  if (walkable == nullptr) return Status::kOutOfMemory;
  const TemporaryWalls walls(*walkable, avoid_.span(), size_, kNoCells, closedCells_);
  if (walls.complete()) settle(*walkable, steps);
  return allocated(walls.complete() && !open_.overflowed());
}

void FlowFieldBuilder::blank(uint32_t& steps) {
  constexpr size_t kCellsPerStep = 64;
  const size_t left = field_->distance.size() - blanked_;
  const size_t used = std::min<size_t>(steps, (left + kCellsPerStep - 1) / kCellsPerStep);
  const size_t count = std::min(left, used * kCellsPerStep);
  std::fill_n(field_->distance.data() + blanked_, count, std::numeric_limits<float>::infinity());
  std::fill_n(field_->direction.data() + blanked_, count, FlowField::kStay);
  blanked_ += count;
  steps -= used;
}

void FlowFieldBuilder::settle(const Walkable& walkable, uint32_t& steps) {
  const CellLayout layout = grid_->layout();
  const CostUnits units = CostUnits::finest();
  const std::array<int32_t, 8> offsets = stepOffsets(layout);
  const uint8_t* legalSteps = legalStepTable(diagonals_);
  const uint8_t* neighbours = walkable.openNeighbours();
  const float* costs = grid_->costs();
  const bool hasLinks = !grid_->links().empty();
  const int32_t bucketBits = bucketBits_;
  float* distance = field_->distance.data();
  uint8_t* direction = field_->direction.data();

  uint32_t left = steps;
  while (left > 0 && !open_.empty()) {
    const Cell cell = unpackCell(open_.pop());
    const int32_t index = layout.indexOf(cell);
    const uint64_t label = labels_.get(index);
    if (label % 2 == 0) continue;
    // The search runs against the direction of travel, so every step from here pays for this cell.
    const uint64_t straight = label + 2 * units.of(costs[index]);
    const uint64_t diagonal = label + 2 * units.of(costs[index] * kSqrt2);
    uint32_t better = legalSteps[neighbours[index]] &
                      labels_.stepsToHigherLabels(index, layout.stride(), straight, diagonal);
    labels_.close(index);
    distance[cell.y * layout.width + cell.x] = static_cast<float>(units.toCost(label / 2));
    --left;
    for (; better != 0; better &= better - 1) {
      const int step = std::countr_zero(better);
      const Cell next = cell + kSteps[step];
      const uint64_t offered = (kStraightSteps >> step & 1) != 0 ? straight : diagonal;
      labels_.set(index + offsets[step], offered);
      direction[next.y * layout.width + next.x] = kDirectionBack[step];
      open_.push(offered >> bucketBits, packCell(next));
    }
    if (hasLinks) offerLinks(walkable, cell, label);
  }
  steps = left;
}

// A link may be cheaper than a bucket is wide. The cell that it improves is then opened and settled again.
void FlowFieldBuilder::offerLinks(const Walkable& walkable, Cell cell, uint64_t label) {
  const Links& links = grid_->links();
  for (const Link& reversed : links.arriving(cell)) {
    const Cell entrance = reversed.to;
    const int32_t index = grid_->layout().indexOf(entrance);
    const uint64_t offered = label + 2 * CostUnits::finest().of(reversed);
    if (!walkable.isOpen(entrance) || offered >= labels_.get(index)) continue;
    labels_.set(index, offered);
    field_->direction[field_->indexOf(entrance)] = FlowField::kByLink;
    field_->exits[links.leaving(entrance).data() - links.all().data()].to = cell;
    open_.push(offered >> bucketBits_, packCell(entrance));
  }
}

}  // namespace gs
