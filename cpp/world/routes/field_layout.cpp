// How a FieldLayout fills in the problem for the tiles that it has chosen.
#include "world/routes/field_layout.hpp"

#include "core/simd.hpp"
#include "core/sort_keys.hpp"
#include "world/routes/rings.hpp"
#include "world/tuning.hpp"

namespace gs {

void FieldLayout::copyCosts(FieldProblem& problem, const Collider& collider) {
  const Ground& ground = collider.ground();
  for (const uint32_t tile : tiles_) {
    const CellBox box = FieldTiles::cellsOf(unpackCell(tile)).clippedTo(ground.layout().bounds());
    float* row = &problem.costs[problem.tiles.indexOf(box.min)];
    for (int32_t y = box.min.y; y <= box.max.y; ++y, row += FieldTiles::kSide) {
      std::copy_n(ground.costs() + ground.layout().indexOf({box.min.x, y}), box.max.x - box.min.x + 1, row);
      for (int32_t x = box.min.x; collider.size() > 1 && x <= box.max.x; ++x) {
        if (!collider.isOpen({x, y})) row[x - box.min.x] = kBlocked;
      }
    }
    if (!collider.hasBars()) continue;
    forCellsIn(box, [&](Cell cell) {
      problem.bars[problem.tiles.indexOf(cell)] = ground.bars().barredFrom(ground.layout().indexOf(cell));
    });
  }
  steps_ += problem.tiles.arrayLength() / steps::kLaidCellsPerStep;
}

// Spreads a body's share of a jam over the cells around it, by a tent that is wide enough to leave no grain.
void FieldLayout::addJam(FieldProblem& problem, Vec2 centre, float radius, float cost) {
  radius = std::min(radius, 4.0F);
  const float reach = std::max(1.5F, 3 * radius);
  const float peak = cost * std::numbers::pi_v<float> * radius * radius /
                     (tuning::kPacking * reach * reach * FieldProblem::kJamUnit);
  const Vec2 corner{reach - 0.5F, reach - 0.5F};
  const CellBox box{cellOf(centre - corner), cellOf(centre + corner)};
  for (Cell cell = box.min; cell.y <= box.max.y; ++cell.y) {
    for (cell.x = box.min.x; cell.x <= box.max.x; ++cell.x) {
      const Vec2 offset = (centreOf(cell) - centre) * (1 / reach);
      const float added =
          peak * simd::max(1 - std::abs(offset.x), 0.0F) * simd::max(1 - std::abs(offset.y), 0.0F);
      uint16_t& jam = problem.jams[problem.tiles.indexOf(cell)];
      jam = static_cast<uint16_t>(std::min(static_cast<float>(jam) + added, float{UINT16_MAX}));
    }
  }
  problem.hasJams = true;
  steps_ += 1 + box.area() / steps::kLaidCellsPerStep;
}

void FieldLayout::addJams(FieldProblem& problem, const Crowd& crowd, Vec2 shift) {
  const auto addDelay = [&](uint32_t place) {
    const Motion& motion = units_.motions[place];
    // Those that crossing traffic has stopped are all turning to one side, which the field must not undo.
    const float delay = (motion.delay - tuning::kLeastDelay) / (1 - tuning::kLeastDelay) * (1 - motion.veer);
    if (delay > 0)
      addJam(problem, motion.position - shift, units_.bodies[place].radius, delay * tuning::kJamCost);
  };
  for (const std::span<const uint32_t> places : {crowd.walkers, crowd.kin})
    std::ranges::for_each(places, addDelay);
  const Body& sample = units_.bodies[crowd.walkers[0]];
  if (crowd.field == nullptr || sample.radius == 0) return;
  const bool seeksFoes = units_.orders[crowd.walkers[0]].command.kind != OrderKind::kMove;
  // A crowd that comes the other way also counts as if it were wider to the left, so that the two keep right.
  const float width = std::min(problem.column.radius, float{FieldTiles::kSide}) * tuning::kKeepRight;
  for (const uint32_t place : crowd.others) {
    if (seeksFoes && (units_.bodies[place].teamBit & sample.teamBit) == 0) continue;
    const Motion& motion = units_.motions[place];
    const Vec2 centre = motion.position - shift;
    const Heading heading = crowd.field->headings[crowd.field->tiles.indexOf(cellOf(centre))];
    const Vec2 way = heading.vector();
    const float radius = units_.bodies[place].radius;
    if (heading.x == Heading::kByLink || radius == 0 ||
        dot(way, motion.velocity) >= tuning::kOpposed * length(motion.velocity))
      continue;
    addJam(problem, centre, radius, tuning::kOncomingCost);
    addJam(problem, centre + Vec2{way.y, -way.x} * width, radius, tuning::kOncomingCost);
  }
  steps_ += static_cast<int64_t>(crowd.others.size()) / steps::kUnitsPerStep;
}

void FieldLayout::addPassage(FieldProblem& problem, Cell from, std::optional<Cell> to, float cost,
                             Vec2 direction, std::optional<Cell> linkExit) {
  const auto isOpen = [&](Cell cell) { return problem.costs[problem.tiles.indexOf(cell)] > 0; };
  if (!isOpen(from) || (to && !isOpen(*to))) return;
  complete_ &= problem.passages.push({to ? problem.tiles.indexOf(*to) : 0, problem.tiles.indexOf(from),
                                      std::max(cost, 0.0F), direction,
                                      linkExit ? packCell(*linkExit) : FieldProblem::kNoExit});
}

void FieldLayout::addGoal(FieldProblem& problem, const Collider& plain, const Collider& obstructed,
                          const Crowd& crowd) {
  const CellBox bounds = plain.ground().layout().bounds();
  const Cell home = bounds.nearestTo(cellOf(problem.goal));
  const auto addEnd = [&](Cell cell) {
    const Vec2 offset = cell == home ? Vec2{} : problem.goal - centreOf(cell);
    addPassage(problem, cell, std::nullopt, length(offset) * plain.costAt(cell), offset);
  };
  if (obstructed.isOpen(home)) {
    addEnd(home);
  } else if (plain.isOpen(home)) {
    steps_ += forRim(plain, obstructed, centreOf(home), addEnd);
  } else if (!crowd.building.empty()) {
    const CellBox around = crowd.building.grown(plain.size(), 1).clippedTo(bounds);
    forCellsIn(around, addEnd);
    steps_ += around.area() / steps::kProbedCellsPerStep;
  } else if (crowd.quarryRadius) {
    // A quarry on a wall is besieged from all around it.
    const float reach = std::min(*crowd.quarryRadius, 32.0F) + static_cast<float>(plain.size()) / 2 + 1;
    for (int32_t ring = 1; static_cast<float>(ring) <= reach; ++ring) {
      steps_ += forRing(home, ring, bounds,
                        [&](Cell cell) {
                          if (length(centreOf(cell) - problem.goal) <= reach) addEnd(cell);
                        }) /
                steps::kProbedCellsPerStep;
    }
  }
}

// A crowd that left by the one cell where its guide does would narrow to a file. So it may leave by any
// nearby cell at the edge of the tiles from which it can rejoin the guide, and heads from there for the next
// corner.
void FieldLayout::addExits(FieldProblem& problem, const Collider& collider, Vec2 exit, const Waypoint& corner,
                           float costPerCell) {
  constexpr float kFarthestRejoin = 48;
  constexpr int32_t kReach = 2;
  const float distance = length(corner.point - exit);
  const Vec2 rejoin = exit + (corner.point - exit) * (kFarthestRejoin / std::max(distance, kFarthestRejoin));
  const CellBox tiles =
      CellBox::of(FieldTiles::tileOf(cellOf(exit))).grown(kReach, kReach).clippedTo(bounds_);
  const auto addSide = [&](Cell tile, Cell outward) {
    if (problem.tiles.firstIndexOf(tile + outward) != 0) return;
    CellBox side = FieldTiles::cellsOf(tile);
    (outward.x < 0 ? side.max.x : side.min.x) += outward.x * (FieldTiles::kSide - 1);
    (outward.y < 0 ? side.max.y : side.min.y) += outward.y * (FieldTiles::kSide - 1);
    for (Cell cell = side.min; cell.y <= side.max.y; ++cell.y) {
      for (cell.x = side.min.x; cell.x <= side.max.x; ++cell.x) {
        const Vec2 offset = corner.point - centreOf(cell);
        if (dot(offset, centreOf(outward) - centreOf({})) <= 0 || !collider.isOpen(cell)) continue;
        steps_ += static_cast<int64_t>(length(rejoin - centreOf(cell))) / steps::kLineCellsPerStep;
        if (collider.isClear(centreOf(cell), rejoin, costPerCell))
          addPassage(problem, cell, std::nullopt, corner.wayLeft + length(offset) * costPerCell, offset);
      }
    }
  };
  for (Cell tile = tiles.min; tile.y <= tiles.max.y; ++tile.y) {
    for (tile.x = tiles.min.x; tile.x <= tiles.max.x; ++tile.x) {
      if (problem.tiles.firstIndexOf(tile) == 0) continue;
      for (const Cell outward : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) addSide(tile, outward);
    }
  }
}

// Each stretch of the path that lies outside the tiles becomes a passage.
void FieldLayout::addGuide(FieldProblem& problem, const Collider& collider, uint32_t place, bool addsEnd) {
  struct Exit {
    Waypoint here;
    const Waypoint* corner;  // The next after it.
    float costPerCell;
  };
  const Order& order = units_.orders[place];
  const std::span<const Waypoint> path = units_.waypointsIn(order.path);
  if (path.empty()) return;
  std::optional<Exit> last;  // The latest place on the path that is in the tiles.
  bool hasLeft = false;
  const auto leave = [&](std::optional<Cell> to, float cost) {
    const Vec2 next = last->corner->point;
    addPassage(problem, cellOf(last->here.point), to, cost, next - centreOf(cellOf(last->here.point)),
               last->corner->byLink ? std::optional(cellOf(next)) : std::nullopt);
  };
  Waypoint from{order.pathStart};
  from.wayLeft = path[0].wayLeft + length(path[0].point - from.point) *
                                       map_.plain(units_.bodies[place].mover).costSummary().cheapest;
  for (const Waypoint& corner : path) {
    const float distance = length(corner.point - from.point);
    const float count = corner.byLink ? 1 : std::ceil(distance);
    const float cost = from.wayLeft - corner.wayLeft;
    for (float done = 0; done < count; ++done) {
      const Waypoint here{from.point + (corner.point - from.point) * (done / count),
                          from.wayLeft - cost * (done / count)};
      const Cell cell = cellOf(here.point);
      hasLeft |= !problem.tiles.contains(cell);
      if (problem.costs[problem.tiles.indexOf(cell)] <= 0) continue;
      if (last && hasLeft) leave(cell, last->here.wayLeft - here.wayLeft);
      last = {here, &corner, cost / distance};
      hasLeft = false;
    }
    steps_ += static_cast<int64_t>(count) / steps::kLineCellsPerStep;
    from = corner;
  }
  if (const Cell end = cellOf(from.point); problem.tiles.contains(end)) {
    if (last && hasLeft) leave(end, last->here.wayLeft);
    if (addsEnd) addPassage(problem, end, std::nullopt, 0, {});
  } else if (last) {
    leave(std::nullopt, last->here.wayLeft);
    if (!last->corner->byLink && !problem.tiles.contains(cellOf(last->corner->point)))
      addExits(problem, collider, last->here.point, *last->corner, last->costPerCell);
  }
}

bool FieldLayout::sortPassages(FieldProblem& problem) {
  Buffer<FieldProblem::Passage> sorted;
  keys_.clear();
  if (!keys_.reserve(problem.passages.size()) || !sorted.reserve(problem.passages.size())) return false;
  for (const FieldProblem::Passage& passage : problem.passages)
    keys_.pushReserved(uint64_t{passage.to} << 32 | keys_.size());
  sortKeys(keys_.span());
  for (const uint64_t key : keys_) sorted.pushReserved(problem.passages[static_cast<uint32_t>(key)]);
  problem.passages = std::move(sorted);
  steps_ += static_cast<int64_t>(keys_.size());
  return true;
}

Column FieldLayout::columnOf(std::span<const uint32_t> walkers, Vec2 goal) const {
  Vec2 sum;
  float area = 0;
  for (const uint32_t place : walkers) {
    sum += goal - units_.motions[place].position;
    area += units_.bodies[place].radius * units_.bodies[place].radius;
  }
  if (sum == Vec2{}) return {};
  const Vec2 axis = normalized(sum);
  float squares = 0;
  for (const uint32_t place : walkers) {
    const float aside = cross(axis, goal - units_.motions[place].position);
    squares += aside * aside;
  }
  // An even block reaches √3 deviations to each side.
  const float halfWidth = std::sqrt(3 * squares / static_cast<float>(walkers.size()));
  const float radius = std::min(std::sqrt(area / tuning::kPacking), float{kMaxSide});
  return {axis, radius, std::min(radius * tuning::kMarchWidth / std::max(halfWidth, 1e-3F), 1.0F)};
}

std::unique_ptr<FieldProblem> FieldLayout::build(const Crowd& crowd) {
  const float radius = units_.bodies[crowd.walkers[0]].radius;
  const uint32_t mover = units_.bodies[crowd.walkers[0]].mover;
  Ground& ground = map_.forBody(radius, mover);
  const Walkable* layer = ground.walkable(Collider::sizeFor(radius));
  auto problem = tryMake<FieldProblem>();
  if (layer == nullptr || !problem || !problem->tiles.assign(tiles()) ||
      !problem->costs.assign(problem->tiles.arrayLength(), kBlocked) ||
      !problem->jams.assign(problem->tiles.arrayLength(), 0)) {
    return nullptr;
  }
  const Collider collider(ground, radius, false, layer);
  if (collider.hasBars() && !problem->bars.assign(problem->tiles.arrayLength(), 0)) return nullptr;
  problem->goal = crowd.goal - collider.shift();
  problem->column = columnOf(crowd.walkers, crowd.goal);
  complete_ = true;
  copyCosts(*problem, collider);
  addJams(*problem, crowd, collider.shift());
  addGoal(*problem, Collider(map_.plain(mover), radius), collider, crowd);
  const bool hasGoal = !problem->passages.empty();
  for (const uint32_t place : guides_) addGuide(*problem, collider, place, !hasGoal);
  for (const Link& link : ground.links().all())
    addPassage(*problem, link.from, link.to, link.cost, {}, link.to);
  steps_ += static_cast<int64_t>(ground.links().all().size()) / steps::kLinksPerStep;
  return complete_ && sortPassages(*problem) ? std::move(problem) : nullptr;
}

}  // namespace gs
