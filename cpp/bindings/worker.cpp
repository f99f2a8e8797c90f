#include <emscripten/bind.h>

#include "bindings/grid_object.hpp"
#include "bindings/transfer.hpp"

namespace gs::bindings {
namespace {

// A byte a cell, in row order. `isOpaque` cannot tell a cell that was set from one that follows its wall.
void writeOpacities(GridObject& self, Address address) {
  auto* next = pointerAt<uint8_t>(address);
  for (int32_t y = 0; y < self.grid->height(); ++y) {
    for (int32_t x = 0; x < self.grid->width(); ++x)
      *next++ = static_cast<uint8_t>(self.grid->opacity({x, y}));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(worker) { emscripten::function("writeOpacities", &writeOpacities); }

}  // namespace gs::bindings
