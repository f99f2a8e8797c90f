// How a RouteMap lays its obstacles over the grid.
#include "core/sort_keys.hpp"
#include "world/collider.hpp"
#include "world/routes/route_map.hpp"

namespace gs {
namespace {

// A cell is closed if a body that fills it would touch the obstacle. It is a hair less than half a cell, so
// that an obstacle which just fills its own cell closes no other.
constexpr float kMargin = 0.499F;

}  // namespace

CellBox boxOf(const Obstacle& obstacle, CellLayout layout) {
  const float reach = std::min(obstacle.radius, 2.0F * kMaxSide);
  const Vec2 corner{reach, reach};
  return CellBox{cellOf(obstacle.position - corner), cellOf(obstacle.position + corner)}.clippedTo(
      layout.bounds());
}

void RouteMap::paintTile(uint32_t tile, std::span<const uint64_t> tileAndObstacle) {
  const CellBox box = grid_.journal().boxOf(tile);
  const int32_t width = box.max.x - box.min.x + 1;
  std::array<float, TileJournal::kTileCells> costs;
  for (int32_t y = box.min.y; y <= box.max.y; ++y)
    std::copy_n(plain_->costs() + grid_.layout().indexOf({box.min.x, y}), width,
                &costs[(y - box.min.y) * width]);
  for (const uint64_t key : tileAndObstacle) {
    const Obstacle& obstacle = obstacles_[static_cast<uint32_t>(key) - 1];
    const CellBox near = boxOf(obstacle, grid_.layout()).clippedTo(box);
    const float reach = obstacle.radius + kMargin;
    const Cell home = cellOf(obstacle.position);
    for (Cell cell = near.min; cell.y <= near.max.y; ++cell.y) {
      for (cell.x = near.min.x; cell.x <= near.max.x; ++cell.x) {
        if (cell == home || lengthSquared(centreOf(cell) - obstacle.position) < reach * reach)
          costs[(cell.y - box.min.y) * width + cell.x - box.min.x] = kBlocked;
      }
    }
  }
  obstructed_->setCosts(box, costs.data());
  obstructed_->copyTile(tile, kDetailPlanes, *plain_);
}

bool RouteMap::createObstructed() {
  if (obstructed_) return true;
  obstructed_ = plain_->clone();
  if (!obstructed_) return false;
  obstructed_->keepAllLayers();
  paintedFrom_ = {0, plain_->journal().stamp(), plain_->linksVersion(), plain_->legendVersion()};
  return true;
}

bool RouteMap::paintObstacles() {
  return refreshGrounds() && (obstacles_.empty() || (repaintTiles() && refreshGrounds(*obstructed_)));
}

bool RouteMap::repaintTiles() {
  if (!createObstructed() || !obstructed_->reserveLike(*plain_)) return false;
  if (paintedFrom_.legend != plain_->legendVersion() && !obstructed_->setLegend(plain_->legend().words()))
    return false;
  paintedFrom_.legend = plain_->legendVersion();
  if (paintedFrom_.links != plain_->linksVersion()) {
    Links links;
    if (!links.assign(grid_.layout(), plain_->links().all())) return false;
    obstructed_->swapLinks(links);
    paintedFrom_.links = plain_->linksVersion();
  }

  // Each tile to paint has a key, and then one for each obstacle in it.
  const TileJournal& tiles = plain_->journal();
  bool complete = true;
  keys_.clear();
  const auto list = [&](uint32_t tile) { complete &= keys_.push(uint64_t{tile} << 32); };
  tiles.forTilesSince(paintedFrom_.copy, list);
  forDifferences(std::as_const(painted_).span(), obstacles(), hasLowerId,
                 [&](const Obstacle& obstacle, bool /*isNew*/) {
                   tiles.forTilesIn(boxOf(obstacle, grid_.layout()), list);
                 });
  if (keys_.empty()) return complete;
  sortKeys(keys_.span());
  const size_t dirty = std::unique(keys_.begin(), keys_.end()) - keys_.begin();
  keys_.resizeReserved(dirty);
  for (uint32_t number = 0; number < obstacles_.size(); ++number) {
    tiles.forTilesIn(boxOf(obstacles_[number], grid_.layout()), [&](uint32_t tile) {
      const uint64_t key = uint64_t{tile} << 32;
      if (std::binary_search(keys_.begin(), keys_.begin() + dirty, key))
        complete &= keys_.push(key + number + 1);
    });
  }
  if (!complete || !painted_.copyFrom(obstacles())) return false;
  sortKeys(keys_.span());
  for (const uint64_t* first = keys_.begin(); first != keys_.end();) {
    const uint64_t* end = first + 1;
    while (end != keys_.end() && static_cast<uint32_t>(*end) != 0) ++end;
    paintTile(*first >> 32, {first + 1, end});
    first = end;
  }
  paintedFrom_.copy = tiles.stamp();
  return true;
}

}  // namespace gs
