// Each call that returns an Address gives 0 when memory ran out. Its answer lasts until the next such call.
#include <emscripten/bind.h>

#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"
#include "path/flow_field.hpp"
#include "path/movement_range.hpp"

namespace gs::bindings {
namespace {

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

Address answerWith(const Path& path) {
  return answer(PathAnswer{path.cost, path.status, path.reason, path.goalIndex, path.cells.data(),
                           path.cells.size(), path.links.data(), path.links.size()});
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
  if (!walkable->isOpen(request.start)) return answer<uint32_t>(0);
  Reach& reach = self.finder.reach();
  if (!reach.from(request.start, *walkable, request.mover.diagonals, self.grid->links())) return 0;
  return answer<uint32_t>(reach.contains(request.goals[0]));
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

Address movementRange(GridObject& self, Address address, double budget) {
  const PathRequest request = requestAt(address);
  if (bulk.range.find(*self.grid, request.start, budget, request.mover, self.finder.workspace()) !=
      Status::kOk)
    return 0;
  return answer(CellsAnswer{bulk.range.cells().size(), bulk.range.cells().data(), bulk.range.costs().data()});
}

Address flowField(GridObject& self, Address address) {
  const PathRequest request = requestAt(address);
  FlowField& field = bulk.field;
  FlowFieldBuilder builder(self.finder.workspace());
  uint32_t steps = Search::kUnlimited;
  if (builder.start(*self.grid, request.goals, request.mover, field) != Status::kOk ||
      builder.advance(steps) != Status::kOk) {
    return 0;
  }
  return answer(
      FieldAnswer{field.distance.data(), field.direction.data(), field.exits.data(), field.exits.size()});
}

Search* createSearch() { return tryMake<Search>().release(); }

int32_t startSearch(Search& search, GridObject& grid, Address request) {
  return codeOf(search.start(*grid.grid, requestAt(request)));
}

Address advance(Search& search, uint32_t budget) {
  uint32_t left = budget;
  if (search.advance(left) != Status::kOk) return 0;
  const Cell latest = search.aStar() != nullptr ? search.aStar()->latest() : Cell{};
  return answer(SearchAnswer{budget - left, search.finished() ? answerWith(search.path()) : 0, latest});
}

// The open or the closed cells of a box.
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
  return answer(CellsAnswer{bulk.nodeCells.size(), bulk.nodeCells.data(), bulk.nodeCosts.data()});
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
