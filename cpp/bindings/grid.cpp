#include <emscripten/bind.h>

#include "bindings/bulk.hpp"
#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"
#include "grid/sight.hpp"

namespace gs::bindings {
namespace {

CellBox boxOf(int32_t x, int32_t y, int32_t width, int32_t height) {
  return {{x, y}, {x + width - 1, y + height - 1}};
}

GridObject* createGrid(int32_t width, int32_t height, int32_t topology) {
  return GridObject::adopt(Grid::create(width, height, static_cast<Topology>(topology)));
}

GridObject* cloneGrid(GridObject& self) { return GridObject::adopt(self.grid->clone()); }

Address view(GridObject& self) {
  const CellLayout layout = self.grid->layout();
  return answer(GridView{layout.width, layout.height, self.grid->costs() + layout.indexOf({0, 0}),
                         layout.stride(), self.grid->lattice().topology()});
}

double version(GridObject& self) { return static_cast<double>(self.grid->version()); }

// Unlike the version, it also rises when only sight changes.
double editStamp(GridObject& self) { return static_cast<double>(self.grid->journal().stamp()); }

void fill(GridObject& self, int32_t x, int32_t y, int32_t width, int32_t height, float cost) {
  self.grid->fill(boxOf(x, y, width, height), cost);
}

void setCosts(GridObject& self, int32_t x, int32_t y, int32_t width, int32_t height, Address costs) {
  self.grid->setCosts(boxOf(x, y, width, height), pointerAt<float>(costs));
}

float costBeneath(GridObject& self, int32_t x, int32_t y) { return self.grid->costBeneath({x, y}); }

// Writes a row of them.
void readCostsBeneath(GridObject& self, int32_t y, Address costs) {
  self.grid->read(Plane::kCostsBeneath, boxOf(0, y, self.grid->width(), 1), pointerAt<uint32_t>(costs));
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

uint32_t detail(GridObject& self, int32_t plane, int32_t x, int32_t y) {
  return self.grid->detail(static_cast<Plane>(plane), {x, y});
}

// These three are false when out of memory.
bool reservePlane(GridObject& self, int32_t plane) { return self.grid->reserve(static_cast<Plane>(plane)); }

// With `repeats` there is one value for all.
bool setDetails(GridObject& self, int32_t plane, int32_t x, int32_t y, int32_t width, int32_t height,
                Address address, bool repeats) {
  const auto values = spanAt<const uint32_t>(address, repeats ? 1 : width * height);
  if (!self.grid->reserveFor(static_cast<Plane>(plane), values)) return false;
  self.grid->write(static_cast<Plane>(plane), boxOf(x, y, width, height), values.data(), repeats);
  return true;
}

bool setLegend(GridObject& self, Address words, uint32_t count) {
  return self.grid->setLegend(spanAt<const uint32_t>(words, count));
}

Address legend(GridObject& self) { return answerList(self.grid->legend().words()); }

double legendVersion(GridObject& self) { return static_cast<double>(self.grid->legendVersion()); }

int32_t setEdge(GridObject& self, Address edge) { return codeOf(self.grid->setEdge(*pointerAt<Edge>(edge))); }

// These two give a ListAnswer, or 0 when out of memory.
Address edges(GridObject& self, int32_t x, int32_t y, int32_t width, int32_t height) {
  return self.grid->listEdges(boxOf(x, y, width, height), bulk.edges) ? answerList(bulk.edges.span()) : 0;
}

Address fieldOfView(GridObject& self, int32_t x, int32_t y, double radius) {
  return self.view.find(*self.grid, {x, y}, radius, bulk.cells) ? answerList(bulk.cells.span()) : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(grid) {
  emscripten::class_<GridObject>("GridObject")
      .function("view", &view)
      .function("version", &version)
      .function("editStamp", &editStamp)
      .function("fill", &fill)
      .function("setCosts", &setCosts)
      .function("costBeneath", &costBeneath)
      .function("readCostsBeneath", &readCostsBeneath)
      .function("setOpacity", &setOpacity)
      .function("isOpaque", &isOpaque)
      .function("sees", &sees)
      .function("raycast", &raycast)
      .function("addLink", &addLink)
      .function("removeLink", &removeLink)
      .function("links", &links)
      .function("detail", &detail)
      .function("reservePlane", &reservePlane)
      .function("setDetails", &setDetails)
      .function("setLegend", &setLegend)
      .function("legend", &legend)
      .function("legendVersion", &legendVersion)
      .function("setEdge", &setEdge)
      .function("edges", &edges)
      .function("fieldOfView", &fieldOfView);
  emscripten::function("createGrid", &createGrid, emscripten::allow_raw_pointers());
  emscripten::function("cloneGrid", &cloneGrid, emscripten::allow_raw_pointers());
}

}  // namespace gs::bindings
