#include "path/flow_field.hpp"

#include "path/temporary_walls.hpp"

namespace gs {
namespace {

// The direction that undoes each step.
constexpr std::array<uint8_t, 8> kDirectionBack{8, 7, 6, 5, 3, 2, 1, 0};

constexpr uint32_t kBatch = 32;

// For each set of steps, its members, one a byte.
constexpr auto kStepLists = [] {
  std::array<uint64_t, 256> lists{};
  for (uint32_t set = 1; set < 256; ++set) lists[set] = lists[set & (set - 1)] << 8 | std::countr_zero(set);
  return lists;
}();

struct Settled {
  uint64_t offerFor(uint32_t step) const { return offers[kStraightSteps >> step & 1]; }

  std::array<uint64_t, 2> offers;  // the labels that it offers its diagonal and its straight neighbours
  int32_t index;
  int32_t inField;
};

}  // namespace

Cell FlowField::exitOf(Cell cell) const {
  const auto comesBefore = [cell](const Exit& exit) { return packCell(exit.from) < packCell(cell); };
  return std::partition_point(exits.begin(), exits.end(), comesBefore)->to;
}

Status FlowFieldBuilder::start(Ground& ground, std::span<const Cell> goals, const Mover& mover,
                               FlowField& field) {
  const CellLayout layout = ground.layout();
  const std::span<const Link> links = ground.links().all();
  Walkable* walkable = ground.walkable(mover.size);
  if (walkable == nullptr || !labels_.restart(layout.paddedCount()) || !avoid_.copyFrom(mover.avoid) ||
      !field.distance.resize(layout.cellCount()) || !field.direction.resize(layout.cellCount()) ||
      !field.exits.resize(links.size())) {
    return Status::kOutOfMemory;
  }
  ground_ = &ground;
  field_ = &field;
  diagonals_ = mover.diagonals;
  diagonalCost_ = mover.diagonalCost;
  size_ = mover.size;
  blanked_ = 0;
  owed_ = 0;
  offsets_ = stepOffsets(layout);
  // A label is twice the distance, plus 1 while the cell is open.
  bucketBits_ = static_cast<int32_t>(std::bit_width(CostUnits::finest().of(ground.costSummary().cheapest)));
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
  Walkable* walkable = ground_->walkable(size_);
  if (walkable == nullptr) return Status::kOutOfMemory;
  const TemporaryWalls walls(*walkable, avoid_.span(), size_, kNoCells, closedCells_);
  if (!walls.complete()) return Status::kOutOfMemory;
  while (steps > owed_ && !open_.empty()) settleBatch(*walkable);
  const uint32_t paid = std::min(steps, owed_);
  steps -= paid;
  owed_ -= paid;
  return allocated(!open_.overflowed());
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

// Settles cells of one bucket in passes that have no branches to mispredict, so that the processor waits for
// many cache misses at once.
void FlowFieldBuilder::settleBatch(const Walkable& walkable) {
  const CellLayout layout = ground_->layout();
  const CostUnits units = CostUnits::finest();
  const Steps legal = walkable.steps(diagonals_);
  const double diagonalCost = diagonalCost_;
  const float* costs = ground_->costs();
  float* distance = field_->distance.data();
  uint8_t* direction = field_->direction.data();

  std::array<uint32_t, kBatch> cells;
  std::array<Settled, kBatch> settled;
  std::array<uint8_t, kBatch * 8> offers;  // 8 × the place in the batch, plus the step
  const uint32_t count = open_.popEqual(cells);
  uint32_t offerCount = 0;
  uint32_t newlyClosed = 0;
  for (uint32_t place = 0; place < count; ++place) {
    const Cell cell = unpackCell(cells[place]);
    const int32_t index = layout.indexOf(cell);
    const uint64_t label = labels_.get(index);
    // The search runs against the direction of travel, so every step from here pays for this cell.
    const uint64_t straight = (label | 1) + 2 * units.of(costs[index]);
    const uint64_t diagonal = (label | 1) + 2 * units.of(costs[index] * diagonalCost);
    const uint32_t better =
        legal.into(index) & labels_.stepsToHigherLabels(index, layout.stride(), straight, diagonal);
    labels_.close(index);
    newlyClosed += label % 2;
    settled[place] = {{diagonal, straight}, index, field_->indexOf(cell)};
    distance[settled[place].inField] = static_cast<float>(units.toCost(label / 2));
    const uint64_t listed = kStepLists[better] + place * uint64_t{0x0808080808080808};
    std::memcpy(&offers[offerCount], &listed, sizeof listed);
    offerCount += std::popcount(better);
  }
  owed_ += newlyClosed;

  // Several cells of the batch may have made an offer to the same neighbour.
  uint32_t acceptedCount = 0;
  for (const uint8_t offer : std::span(offers).first(offerCount)) {
    const Settled& from = settled[offer / 8];
    offers[acceptedCount] = offer;
    acceptedCount += uint32_t{labels_.lower(from.index + offsets_[offer % 8], from.offerFor(offer % 8))};
  }
  for (const uint8_t offer : std::span(offers).first(acceptedCount)) {
    const Settled& from = settled[offer / 8];
    const Cell step = kSteps[offer % 8];
    direction[from.inField + step.y * layout.width + step.x] = kDirectionBack[offer % 8];
    open_.push(from.offerFor(offer % 8) >> bucketBits_, cells[offer / 8] + step.y * kMaxSide + step.x);
  }
  if (ground_->links().empty()) return;
  for (const uint32_t cell : std::span(cells).first(count)) offerLinks(walkable, unpackCell(cell));
}

// A link may be cheaper than a bucket is wide. The cell that it improves is then opened and settled again.
void FlowFieldBuilder::offerLinks(const Walkable& walkable, Cell cell) {
  const Links& links = ground_->links();
  const uint64_t label = labels_.get(ground_->layout().indexOf(cell)) | 1;
  for (const Link& reversed : links.arriving(cell)) {
    const Cell entrance = reversed.to;
    const int32_t index = ground_->layout().indexOf(entrance);
    const uint64_t offered = label + 2 * CostUnits::finest().of(reversed);
    if (!walkable.isOpen(entrance) || !labels_.lower(index, offered)) continue;
    field_->direction[field_->indexOf(entrance)] = FlowField::kByLink;
    field_->exits[links.leaving(entrance).data() - links.all().data()].to = cell;
    open_.push(offered >> bucketBits_, packCell(entrance));
  }
}

}  // namespace gs
