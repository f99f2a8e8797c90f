#include "grid/clearance.hpp"

namespace gs {
namespace {

// Recomputes every placement that covers a cell of `edited`, in time that does not grow with size².
void refit(Walkable& layer, int32_t size, const Walkable& cells, const CellBox& edited) {
  const CellBox bounds = cells.layout().bounds();
  const CellBox placements = edited.grown(size - 1, 0).clippedTo(bounds);
  const CellBox covered = placements.grown(0, size - 1).clippedTo(bounds);
  const Bars& bars = cells.bars();
  std::array<uint16_t, kMaxSide> wideRowsBelow;
  std::fill(wideRowsBelow.begin() + covered.min.x, wideRowsBelow.begin() + covered.max.x + 1, 0);
  for (int32_t y = covered.max.y; y >= covered.min.y; --y) {
    int32_t openToTheRight = 0;
    int32_t joinedToRowBelow = 0;
    for (int32_t x = covered.max.x; x >= covered.min.x; --x) {
      const int32_t index = cells.layout().indexOf({x, y});
      if (bars.splits(index, stepBit(1, 0))) openToTheRight = 0;
      joinedToRowBelow = bars.splits(index, stepBit(0, 1)) ? 0 : joinedToRowBelow + 1;
      if (bars.any() && joinedToRowBelow < size) wideRowsBelow[x] = 0;
      openToTheRight = cells.isOpen({x, y}) ? openToTheRight + 1 : 0;
      wideRowsBelow[x] = openToTheRight >= size ? wideRowsBelow[x] + 1 : 0;
      if (placements.contains({x, y}) && layer.isOpen({x, y}) != (wideRowsBelow[x] >= size))
        layer.flip({x, y});
    }
  }
  layer.finishEdit(placements);
  layer.noteBars(placements);
}

}  // namespace

Walkable* Clearance::layerFor(int32_t size, const Walkable& cells, const TileJournal& journal) {
  Layer* layer = layers_.data();
  for (Layer& other : std::span(layers_).first(layersKept)) {
    if (layer->size != size && (other.size == size || other.lastUse < layer->lastUse)) layer = &other;
  }
  if (!layer->walkable) {
    auto walkable = tryMake<Walkable>();
    if (!walkable || !walkable->allocate(cells.layout(), cells.bars())) return nullptr;
    layer->walkable = std::move(walkable);
  }
  layer->walkable->setSize(size);
  // Each tile is refitted with a margin of the size around it, so for many tiles the whole map is less work.
  const int64_t side = TileJournal::kTileSide + 2 * (size - 1);
  int64_t work = 0;
  if (layer->size == size)
    journal.forTilesSince(layer->seen, [&](uint32_t /*tile*/) { work += side * side; });
  if (layer->size != size || work > cells.layout().cellCount()) {
    refit(*layer->walkable, size, cells, cells.layout().bounds());
  } else {
    journal.forTilesSince(layer->seen,
                          [&](uint32_t tile) { refit(*layer->walkable, size, cells, journal.boxOf(tile)); });
  }
  layer->size = size;
  layer->seen = journal.stamp();
  layer->lastUse = ++useCount_;
  return layer->walkable.get();
}

}  // namespace gs
