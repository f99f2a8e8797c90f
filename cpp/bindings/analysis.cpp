#include <emscripten/bind.h>

#include "analysis/blocking.hpp"
#include "analysis/coverage.hpp"
#include "analysis/exposure.hpp"
#include "analysis/masks.hpp"
#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"

namespace gs::bindings {
namespace {

// False when out of memory.
bool analyze(GridObject& self, Address address) {
  Grid& grid = *self.grid;
  Task& task = *pointerAt<Task>(address);
  Ground* const ground = grid.groundFor(task.mover);
  if (ground == nullptr) return false;
  const Coverage coverage{pointerAt<uint32_t>(task.cells), pointerAt<float>(task.damage)};
  const auto starts = spanAt<const Cell>(task.items, task.count);
  auto* marks = pointerAt<uint8_t>(task.cells);
  switch (task.kind) {
    case TaskKind::kCoverage:
      addCoverage(grid, spanAt<const Threat>(task.items, task.count), static_cast<float>(task.number),
                  coverage);
      break;
    case TaskKind::kExposure:
      task.exposure = exposureAlong(*ground, spanAt<const Leg>(task.items, task.count), coverage, task.size);
      break;
    case TaskKind::kThreatCosts:
      return addThreatToCosts(grid, coverage.damage, task.number);
    case TaskKind::kBlocking:
      return markBlockingCells(*ground, starts, {starts.data() + task.count, task.goalCount}, task.diagonals,
                               marks);
    case TaskKind::kUnreachable:
      return markUnreachableCells(*ground, starts, task.diagonals, task.size, marks);
    case TaskKind::kFitting:
      return markFittingCells(*ground, task.size, marks);
  }
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) { emscripten::function("analyze", &analyze); }

}  // namespace gs::bindings
