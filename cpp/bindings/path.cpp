// Each call that returns an Address gives 0 when memory ran out. Its answer lasts until the next such call.
#include <emscripten/bind.h>

#include "bindings/grid_object.hpp"
#include "bindings/transfer.hpp"
#include "path/flow_field.hpp"
#include "path/movement_range.hpp"

namespace gs::bindings {
namespace {

// Laid out by web/lib/grid/request.ts. The avoided cells, the noStop cells and the goals follow it.
struct StagedRequest {
  Cell start;
  uint32_t avoidCount;
  uint32_t noStopCount;
  uint32_t goalCount;
  Diagonals diagonals;
  int32_t size;
  Algorithm algorithm;
  Heuristic heuristic;
  Metric metric;
  bool lineOfSight;
  bool partial;
  bool anyAngle;
  double weight;
  double within;
};
static_assert(sizeof(StagedRequest) == 64);

PathRequest requestAt(Address address) {
  const StagedRequest& staged = *pointerAt<StagedRequest>(address);
  const Cell* avoid = pointerAt<Cell>(address + sizeof staged);
  const Cell* noStop = avoid + staged.avoidCount;
  return {.start = staged.start,
          .goals = {noStop + staged.noStopCount, staged.goalCount},
          .mover = {staged.diagonals, staged.size, {avoid, staged.avoidCount}, {noStop, staged.noStopCount}},
          .algorithm = staged.algorithm,
          .heuristic = staged.heuristic,
          .weight = staged.weight,
          .within = staged.within,
          .metric = staged.metric,
          .lineOfSight = staged.lineOfSight,
          .partial = staged.partial,
          .anyAngle = staged.anyAngle};
}

// Read by web/lib/grid/path.ts.
struct PathAnswer {
  double cost;
  PathStatus status;
  PathReason reason;
  int32_t goalIndex;
  const Cell* cells;
  uint32_t cellCount;
  const uint32_t* links;
  uint32_t linkCount;
};

Address answerWith(const Path& path) {
  static PathAnswer answer;
  answer = {path.cost,         path.status,       path.reason,       path.goalIndex,
            path.cells.data(), path.cells.size(), path.links.data(), path.links.size()};
  return addressOf(&answer);
}

Address answerWith(std::array<uint32_t, 4> words) {
  static std::array<uint32_t, 4> answer;
  answer = words;
  return addressOf(&answer);
}

Address findPath(GridObject& self, Address request) {
  return self.finder.find(requestAt(request)) == Status::kOk ? answerWith(self.finder.path()) : 0;
}

int32_t prepare(GridObject& self, int32_t diagonals) {
  return codeOf(self.finder.prepare(static_cast<Diagonals>(diagonals)));
}

bool prepared(GridObject& self) { return self.finder.prepared(); }

// The answer is 1 or 0.
Address connected(GridObject& self, Address address) {
  const PathRequest request = requestAt(address);
  Walkable* walkable = self.grid->walkable(request.mover.size);
  if (walkable == nullptr) return 0;
  if (!walkable->isOpen(request.start)) return answerWith({0});
  Reach& reach = self.finder.reach();
  if (!reach.from(request.start, *walkable, request.mover.diagonals, self.grid->links())) return 0;
  return answerWith({reach.contains(request.goals[0])});
}

// Results as large as the map are held only until TypeScript has copied them.
struct BulkResults {
  MovementRange range;
  FlowField field;
  Buffer<Cell> nodeCells;
  Buffer<double> nodeCosts;
};
BulkResults bulk;

void releaseResults() { bulk = {}; }

// The answer is the count, the cells and their costs.
Address movementRange(GridObject& self, Address address, double budget) {
  const PathRequest request = requestAt(address);
  if (bulk.range.find(*self.grid, request.start, budget, request.mover, self.finder.workspace()) !=
      Status::kOk)
    return 0;
  return answerWith({bulk.range.cells().size(), addressOf(bulk.range.cells().data()),
                     addressOf(bulk.range.costs().data())});
}

// The answer is the distances, the directions, the exits and their count.
Address flowField(GridObject& self, Address address) {
  const PathRequest request = requestAt(address);
  FlowField& field = bulk.field;
  FlowFieldBuilder builder(self.finder.workspace());
  uint32_t steps = Search::kUnlimited;
  if (builder.start(*self.grid, request.goals, request.mover, field) != Status::kOk ||
      builder.advance(steps) != Status::kOk) {
    return 0;
  }
  return answerWith({addressOf(field.distance.data()), addressOf(field.direction.data()),
                     addressOf(field.exits.data()), field.exits.size()});
}

Search* createSearch() { return tryMake<Search>().release(); }

int32_t startSearch(Search& search, GridObject& grid, Address request) {
  return codeOf(search.start(*grid.grid, requestAt(request)));
}

// The answer is the steps taken, the path or 0, and the cell closed last.
Address advance(Search& search, uint32_t budget) {
  uint32_t left = budget;
  if (search.advance(left) != Status::kOk) return 0;
  const Cell latest = search.aStar() != nullptr ? search.aStar()->latest() : Cell{};
  return answerWith({budget - left, search.finished() ? answerWith(search.path()) : 0,
                     static_cast<uint32_t>(latest.x), static_cast<uint32_t>(latest.y)});
}

// The open or the closed cells of a box. The answer is the count, the cells, and g and h for each.
Address nodes(Search& search, bool open, int32_t left, int32_t top, int32_t right, int32_t bottom) {
  bulk.nodeCells.clear();
  bulk.nodeCosts.clear();
  for (int32_t y = top; y <= bottom && search.aStar() != nullptr; ++y) {
    for (int32_t x = left; x <= right; ++x) {
      const std::optional<SearchNode> node = search.aStar()->nodeAt({x, y});
      if (!node || node->open != open) continue;
      if (!bulk.nodeCells.push({x, y}) || !bulk.nodeCosts.push(node->g) || !bulk.nodeCosts.push(node->h))
        return 0;
    }
  }
  return answerWith(
      {bulk.nodeCells.size(), addressOf(bulk.nodeCells.data()), addressOf(bulk.nodeCosts.data())});
}

}  // namespace

EMSCRIPTEN_BINDINGS(path) {
  emscripten::function("findPath", &findPath);
  emscripten::function("prepare", &prepare);
  emscripten::function("prepared", &prepared);
  emscripten::function("connected", &connected);
  emscripten::function("movementRange", &movementRange);
  emscripten::function("flowField", &flowField);
  emscripten::function("releaseResults", &releaseResults);
  emscripten::function("createSearch", &createSearch, emscripten::allow_raw_pointers());
  emscripten::class_<Search>("Search")
      .function("start", &startSearch)
      .function("advance", &advance)
      .function("nodes", &nodes);
}

}  // namespace gs::bindings
