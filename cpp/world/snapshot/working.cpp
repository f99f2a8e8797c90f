// The section of a snapshot that only its own release reads. Any change here, or in how it is used, calls for
// a new kWorkingMark.
#include "world/snapshot/contents.hpp"
#include "world/tuning.hpp"

namespace gs {
namespace {

// Above any route's cost, and low enough that no sum of such overflows.
constexpr float kDearest = 1e13F;

bool isShare(float value) { return value >= 0 && value <= 1; }
bool isCount(int64_t steps) { return steps >= 0 && steps < int64_t{1} << 48; }
bool isCellOf(const Grid& grid, uint32_t packed) {
  return packed >> 2 * kSideBits == 0 && grid.contains(unpackCell(packed));
}

// False if there are none, or they are not sound.
bool transferTiles(Archive& archive, const Grid& grid, FieldTiles& tiles) {
  if (!archive.reading()) {
    archive.constantList(tiles.all());
    return true;
  }
  Buffer<uint32_t> list;
  archive.list(list);
  const CellBox bounds{{0, 0}, FieldTiles::tileOf(grid.layout().bounds().max)};
  for (size_t i = 0; i < list.size(); ++i)
    archive.require(bounds.contains(unpackCell(list[i])) && (i == 0 || list[i - 1] < list[i]));
  return archive.require(!list.empty()) && archive.allocate(tiles.assign(list.span()));
}

void transferGoal(Archive& archive, Vec2& goal, Column& column) {
  archive(goal, column.axis, column.radius, column.kept);
  archive.require(isSize(length(goal)) && isShare(length(column.axis) / 2) && isSize(column.radius) &&
                  isShare(column.kept));
}

void transferField(Archive& archive, const Grid& grid, CrowdField& field) {
  if (!transferTiles(archive, grid, field.tiles)) return;
  transferGoal(archive, field.goal, field.column);
  archive.flags({&field.avoidsJams});
  archive.list(field.wayLeft);
  archive.list(field.headings);
  archive.list(field.linkExits);
  const size_t cells = field.tiles.arrayLength();
  if (!archive.reading() || !archive.require(field.wayLeft.size() == cells && field.headings.size() == cells))
    return;
  uint32_t negatives = 0;
  for (const float cost : field.wayLeft) negatives += !(cost >= 0);
  archive.require(negatives == 0);
}

void transferProblem(Archive& archive, const Grid& grid, FieldProblem& problem) {
  if (!transferTiles(archive, grid, problem.tiles)) return;
  transferGoal(archive, problem.goal, problem.column);
  archive.flags({&problem.hasJams});
  archive.list(problem.costs);
  archive.list(problem.jams);
  archive.list(problem.bars);
  archive.list(problem.passages);
  const size_t cells = problem.tiles.arrayLength();
  if (!archive.reading() || !archive.require(problem.costs.size() == cells && problem.jams.size() == cells &&
                                             (problem.bars.empty() || problem.bars.size() == cells)))
    return;
  for (size_t index = 0; index < cells; ++index)
    archive.require(problem.costs[index] == kBlocked ||
                    (index >= FieldTiles::kCells && isCost(problem.costs[index])));
  uint32_t least = 0;
  for (const FieldProblem::Passage& passage : problem.passages) {
    archive.require(passage.to >= least && passage.to < cells && passage.from < cells && passage.cost >= 0 &&
                    passage.cost <= kDearest);
    least = passage.to;
  }
  archive.require(problem.passages.size() < 1 << 24);
}

// For what never changes once it is made, and so is summed up only once.
template <class T, class Transfer>
void transferIfAny(Archive& archive, const Grid& grid, std::unique_ptr<T>& object, Transfer transfer) {
  bool exists = object != nullptr;
  archive.flags({&exists});
  if (exists && archive.reading()) archive.allocate((object = tryMake<T>()) != nullptr);
  if (object) archive.summarised(object->checksum, [&] { transfer(archive, grid, *object); });
}

void transferJob(Archive& archive, const Grid& grid, const Units& units, RouterProgress::PathJob& job) {
  archive(job.unit);
  if (job.unit == kNoUnit) return;
  PathQuestion& question = job.question;
  archive.choice(job.need, Need::kFirst);
  archive(question.start, question.goal, question.radius, question.nearest, question.farthest, job.spent,
          question.building.min, question.building.max);
  archive.flags({&question.needsSight, &question.partial});
  archive.require(job.unit < units.places() && isOnGrid(grid, question.start) &&
                  isOnGrid(grid, question.goal) && isSize(question.radius) && isSize(question.nearest) &&
                  isSize(question.farthest / 4) && isCount(job.spent) && isBoxOf(grid, question.building) &&
                  isOnGrid(grid, question.start - Collider::shiftFor(Collider::sizeFor(question.radius))));
  // If its unit has changed mover, the job is dropped.
  if (archive.reading() && archive.ok()) question.mover = units.bodies[job.unit].mover;
}

void transferMap(Archive& archive, const Grid& grid, Routing& routing) {
  archive.flags({&routing.hasMap, &routing.linksLag, &routing.legendLags});
  archive.list(routing.laggingCells);
  archive.list(routing.obstacles);
  if (routing.linksLag) transferLinks(archive, grid, routing.laggingLinks);
  if (routing.legendLags) transferLegend(archive, routing.laggingLegend);
  for (const CellContents& was : routing.laggingCells)
    archive.require(isCellOf(grid, was.cell) && static_cast<size_t>(was.plane) < kPlanes.size() &&
                    grid.isSound(was.plane, {&was.value, 1}));
  for (const Obstacle& obstacle : routing.obstacles)
    archive.require(isOnGrid(grid, obstacle.position) && isSize(obstacle.radius));
}

}  // namespace

void transferSteering(Archive& archive, const Grid& grid, Units& units) {
  for (uint32_t place = 0; place < units.places() && archive.ok(); ++place) {
    Order& order = units.orders[place];
    Motion& motion = units.motions[place];
    bool detoursLeft = motion.detourSide < 0;
    bool detoursRight = motion.detourSide > 0;
    archive.flags({&order.searching, &order.guides, &order.noRoute, &order.hindered, &order.diverted,
                   &order.entombed, &motion.packed, &detoursLeft, &detoursRight, &order.mayGetNearer});
    motion.detourSide = static_cast<int8_t>(int{detoursRight} - int{detoursLeft});
    archive.choice(order.need, Need::kFirst);
    archive.choice(order.field, kNoField);
    archive.choice(order.shoves, tuning::kMostShoves);
    archive.choice(motion.guidance, Guidance::kDirect);
    archive(order.spot, motion.stall, motion.landmark, motion.wandered, motion.delay, motion.pressing,
            motion.shutOut, motion.veer, motion.swerve);
    archive.choice(motion.coastTicks, uint8_t{2 * tuning::kLongestPeriod - 1});
    if (motion.coastTicks > 0) archive(motion.coastStep, motion.coastWay, motion.coastHeading);
    archive.require(isSize(length(motion.coastStep)) && isSize(std::abs(motion.coastWay)) &&
                    isShare(length(motion.coastHeading) / 2));
    transferWaypoints(archive, grid, units, order.path);
    if (order.path.count > 0) archive(order.pathStart);
    archive.require((order.field < kMostFields || order.field == kNoField) && isOnGrid(grid, order.spot) &&
                    isOnGrid(grid, order.pathStart) && isSize(motion.stall) && isSize(motion.shutOut) &&
                    isSize(length(motion.landmark)) && isSize(motion.wandered) && isShare(motion.delay / 2) &&
                    isShare(motion.pressing) && isShare(motion.veer) && isShare(std::abs(motion.swerve) / 8));
  }
}

void transferRouter(Archive& archive, const Grid& grid, const Units& units, RouterState& router,
                    Routing& routing) {
  transferMap(archive, grid, routing);
  for (uint32_t number = 0; number < kMostFields; ++number) {
    FieldPlan& plan = router.plans[number];
    archive(plan.key);
    if (plan.key == 0) continue;
    archive(plan.dueTick);
    archive.flags({&plan.stale, &plan.awaited, &plan.guided});
    archive.require(plan.bodySize() >= 1 && plan.bodySize() <= Collider::kLargestSize);
    transferIfAny(archive, grid, router.fields[number], transferField);
  }
  transferJob(archive, grid, units, router.job);
  archive.choice(router.solving, kNoField);
  transferIfAny(archive, grid, router.problem, transferProblem);
  archive(router.solveSpent, router.routeDebt, router.rerouteDebt, router.jobsStarted);
  for (uint32_t& id : router.lastServedIds) archive(id);
  archive.choice(router.fieldInTurn, kMostFields - 1);
  archive.flags({&router.regionsStale});
  if (!archive.reading()) return;

  archive.require(isCount(router.solveSpent) && isCount(router.routeDebt) && isCount(router.rerouteDebt) &&
                  (router.solving == kNoField ? !router.problem
                                              : router.solving < kMostFields && router.problem &&
                                                    router.plans[router.solving].key != 0));
  for (uint32_t place = 0; place < units.places() && archive.ok(); ++place) {
    const Order& order = units.orders[place];
    archive.require((!order.searching || router.job.unit == place) &&
                    (order.field == kNoField || (routing.hasMap && router.plans[order.field].key != 0)));
  }
}

}  // namespace gs
