// Each call that returns an Address gives 0 when memory ran out. Its answer lasts until the next such call.
#include <emscripten/bind.h>

#include "bindings/bulk.hpp"
#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"

namespace gs::bindings {
namespace {

PathRequest requestAt(Address address) {
  const StagedRequest& staged = *pointerAt<StagedRequest>(address);
  const Cell* avoid = pointerAt<Cell>(address + sizeof staged);
  const Cell* noStop = avoid + staged.avoidCount;
  const Cell* endsMove = noStop + staged.noStopCount;
  return {.start = staged.start,
          .goals = {endsMove + staged.endsMoveCount, staged.goalCount},
          .mover = {staged.diagonals,
                    staged.size,
                    {avoid, staged.avoidCount},
                    {noStop, staged.noStopCount},
                    {endsMove, staged.endsMoveCount},
                    staged.diagonalCost,
                    staged.mover},
          .algorithm = staged.algorithm,
          .heuristic = staged.heuristic,
          .weight = staged.weight,
          .turnCost = staged.turnCost,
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

Address findRoute(GridObject& self, Address request) {
  if (self.finder.findRoute(*pointerAt<RouteRequest>(request)) != Status::kOk) return 0;
  const RouteFinder& route = self.finder.route();
  const Address address = answerWith(route.path());
  pointerAt<PathAnswer>(address)->cells = route.points().data();
  pointerAt<PathAnswer>(address)->cellCount = route.points().size();
  return address;
}

int32_t prepare(GridObject& self, Address request) {
  return codeOf(self.finder.prepare(requestAt(request).mover));
}

bool prepared(GridObject& self) { return self.finder.prepared(); }

// The answer is 1 or 0.
Address connected(GridObject& self, Address address) {
  const PathRequest request = requestAt(address);
  Ground* const ground = self.grid->groundFor(request.mover.number);
  Walkable* walkable = ground != nullptr ? ground->walkable(request.mover.size) : nullptr;
  if (walkable == nullptr) return 0;
  if (!walkable->isOpen(request.start)) return answer<uint32_t>(0);
  Reach& reach = self.finder.reach();
  if (!reach.from(request.start, *walkable, request.mover.diagonals, self.grid->links())) return 0;
  return answer<uint32_t>(reach.contains(request.goals[0]));
}

void releaseResults() { bulk = {}; }

Address movementRange(GridObject& self, Address address, double budget) {
  const PathRequest request = requestAt(address);
  Ground* const ground = self.grid->groundFor(request.mover.number);
  MovementRange& range = bulk.range;
  if (ground == nullptr ||
      range.find(*ground, request.start, budget, request.mover, self.finder.workspace()) != Status::kOk)
    return 0;
  return answer(CellsAnswer{range.cells().size(), range.cells().data(), range.costs().data(),
                            range.trail().data(), range.trail().size()});
}

// The ticket names the caller's copy of the field.
Address flowField(GridObject& self, Address address, uint32_t ticket, bool refills) {
  const PathRequest request = requestAt(address);
  Ground* const ground = self.grid->groundFor(request.mover.number);
  bulk.field = self.fields.take(ticket);
  FlowField* const field = bulk.field.get();
  if (ground == nullptr || field == nullptr ||
      field->fill(*ground, request.goals, request.mover, refills) != Status::kOk) {
    return 0;
  }
  self.fields.keep(ticket, refills, bulk.field);
  return answer(FieldAnswer{field->distance().data(), field->direction().data(), field->exits().data(),
                            field->exits().size()});
}

Search* createSearch() { return tryMake<Search>().release(); }

int32_t startSearch(Search& search, GridObject& grid, Address address) {
  const PathRequest request = requestAt(address);
  Ground* const ground = grid.grid->groundFor(request.mover.number);
  return codeOf(ground != nullptr ? search.start(*ground, request) : Status::kOutOfMemory);
}

Address advance(Search& search, uint32_t budget) {
  uint32_t left = budget;
  if (search.advance(left) != Status::kOk) return 0;
  const Cell latest = search.aStar() != nullptr ? search.aStar()->latest() : Cell{};
  return answer(SearchAnswer{budget - left, search.finished() ? answerWith(search.path()) : 0, latest});
}

// The open or the closed cells of a box.
Address nodes(Search& search, bool open, int32_t left, int32_t top, int32_t right, int32_t bottom) {
  bulk.cells.clear();
  bulk.costs.clear();
  for (int32_t y = top; y <= bottom && search.aStar() != nullptr; ++y) {
    for (int32_t x = left; x <= right; ++x) {
      const std::optional<SearchNode> node = search.aStar()->nodeAt({x, y});
      if (!node || node->open != open) continue;
      if (!bulk.cells.push({x, y}) || !bulk.costs.push(node->g) || !bulk.costs.push(node->h)) return 0;
    }
  }
  return answer(CellsAnswer{bulk.cells.size(), bulk.cells.data(), bulk.costs.data()});
}

}  // namespace

EMSCRIPTEN_BINDINGS(path) {
  emscripten::function("findPath", &findPath);
  emscripten::function("findRoute", &findRoute);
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
