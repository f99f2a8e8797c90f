// Apart from the other analysis, because it is a method of Grid and so belongs to gridstrike/paths too.
#include <emscripten/bind.h>

#include "analysis/coverage.hpp"
#include "bindings/bulk.hpp"
#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"

namespace gs::bindings {
namespace {

// A ListAnswer of cells, or 0 when out of memory.
Address cellsIn(GridObject& self, Address threat) {
  return listCellsIn(*self.grid, *pointerAt<Threat>(threat), bulk.cells) ? answerList(bulk.cells.span()) : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(cellsIn) { emscripten::function("cellsIn", &cellsIn); }

}  // namespace gs::bindings
