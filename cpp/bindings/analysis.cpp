#include <emscripten/bind.h>

#include "analysis/blocking.hpp"
#include "analysis/coverage.hpp"
#include "analysis/exposure.hpp"
#include "analysis/ground.hpp"
#include "bindings/grid_object.hpp"
#include "bindings/transfer.hpp"

namespace gs::bindings {
namespace {

// Mirrored in web/lib/analysis/task.ts, as is the layout of Task.
enum class TaskKind : int32_t { kCoverage, kExposure, kThreatCosts, kBlocking, kUnreachable, kFitting };

// One call serves every analysis, because each bound signature adds glue that every game downloads.
struct Task {
  double number;      // a radius or a weight
  Exposure exposure;  // written here
  TaskKind kind;
  Diagonals diagonals;
  int32_t size;  // of a mover, or the first row of coverage
  uint32_t count;
  uint32_t goalCount;
  Address items;  // threats, legs, or starts followed by goals
  Address cells;  // marks, or counts of attackers
  Address damage;
};
static_assert(sizeof(Task) == 72 && sizeof(Threat) == 48);

// False when out of memory.
bool analyze(GridObject& self, Address address) {
  Grid& grid = *self.grid;
  Task& task = *pointerAt<Task>(address);
  const Coverage coverage{pointerAt<uint32_t>(task.cells), pointerAt<float>(task.damage)};
  const auto starts = spanAt<const Cell>(task.items, task.count);
  auto* marks = pointerAt<uint8_t>(task.cells);
  switch (task.kind) {
    case TaskKind::kCoverage:
      addCoverage(grid, spanAt<const Threat>(task.items, task.count), static_cast<float>(task.number),
                  coverage);
      break;
    case TaskKind::kExposure:
      task.exposure = exposureAlong(grid, spanAt<const Leg>(task.items, task.count), coverage, task.size);
      break;
    case TaskKind::kThreatCosts:
      return addThreatToCosts(grid, coverage.damage, task.number);
    case TaskKind::kBlocking:
      return markBlockingCells(grid, starts, {starts.data() + task.count, task.goalCount}, task.diagonals,
                               marks);
    case TaskKind::kUnreachable:
      return markUnreachableCells(grid, starts, task.diagonals, task.size, marks);
    case TaskKind::kFitting:
      return markFittingCells(grid, task.size, marks);
  }
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) { emscripten::function("analyze", &analyze); }

}  // namespace gs::bindings
