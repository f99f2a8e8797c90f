#include <emscripten/bind.h>

#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"
#include "grid/sight.hpp"

namespace gs::bindings {
namespace {

CellBox boxOf(int32_t x, int32_t y, int32_t width, int32_t height) {
  return {{x, y}, {x + width - 1, y + height - 1}};
}

GridObject* createGrid(int32_t width, int32_t height) {
  return GridObject::adopt(Grid::create(width, height));
}

GridObject* cloneGrid(GridObject& self) { return GridObject::adopt(self.grid->clone()); }

Address view(GridObject& self) {
  const CellLayout layout = self.grid->layout();
  return answer(
      GridView{layout.width, layout.height, self.grid->costs() + layout.indexOf({0, 0}), layout.stride()});
}

double version(GridObject& self) { return static_cast<double>(self.grid->version()); }

double cellsStamp(GridObject& self) { return static_cast<double>(self.grid->journal().stamp()); }

void fill(GridObject& self, int32_t x, int32_t y, int32_t width, int32_t height, float cost) {
  self.grid->fill(boxOf(x, y, width, height), cost);
}

void setCosts(GridObject& self, int32_t x, int32_t y, int32_t width, int32_t height, Address costs) {
  self.grid->setCosts(boxOf(x, y, width, height), pointerAt<float>(costs));
}

void setOpacity(GridObject& self, int32_t x, int32_t y, int32_t opacity) {
  self.grid->setOpacity({x, y}, static_cast<Opacity>(opacity));
}

bool isOpaque(GridObject& self, int32_t x, int32_t y) { return self.grid->isOpaque({x, y}); }

bool sees(GridObject& self, int32_t fromX, int32_t fromY, int32_t toX, int32_t toY) {
  return hasLineOfSight(*self.grid, Cell{fromX, fromY}, Cell{toX, toY});
}

// The address of a RayHit, or 0.
Address raycast(GridObject& self, float fromX, float fromY, float toX, float toY) {
  static std::optional<RayHit> hit;
  hit = castRay(*self.grid, fromX, fromY, toX, toY);
  return hit ? addressOf(&*hit) : 0;
}

int32_t addLink(GridObject& self, int32_t fromX, int32_t fromY, int32_t toX, int32_t toY, float cost,
                bool bothWays) {
  return codeOf(self.grid->addLink({{fromX, fromY}, {toX, toY}, cost}, bothWays));
}

bool removeLink(GridObject& self, int32_t fromX, int32_t fromY, int32_t toX, int32_t toY) {
  return self.grid->removeLink({fromX, fromY}, {toX, toY});
}

Address links(GridObject& self) { return answerList(self.grid->links().all()); }

}  // namespace

EMSCRIPTEN_BINDINGS(grid) {
  emscripten::class_<GridObject>("GridObject")
      .function("view", &view)
      .function("version", &version)
      .function("cellsStamp", &cellsStamp)
      .function("fill", &fill)
      .function("setCosts", &setCosts)
      .function("setOpacity", &setOpacity)
      .function("isOpaque", &isOpaque)
      .function("sees", &sees)
      .function("raycast", &raycast)
      .function("addLink", &addLink)
      .function("removeLink", &removeLink)
      .function("links", &links);
  emscripten::function("createGrid", &createGrid, emscripten::allow_raw_pointers());
  emscripten::function("cloneGrid", &cloneGrid, emscripten::allow_raw_pointers());
}

}  // namespace gs::bindings
