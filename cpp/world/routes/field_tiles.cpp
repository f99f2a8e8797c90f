// How a FieldLayout chooses a crowd's tiles and guides.
#include "core/sort_keys.hpp"
#include "world/routes/field_layout.hpp"
#include "world/routes/steps.hpp"
#include "world/tuning.hpp"

namespace gs {
namespace {

// In tiles: how far a field reaches beyond its crowd, and how far from its guide a walker may be.
constexpr int32_t kMargin = 1;
constexpr int32_t kGuideReach = 2;

}  // namespace

Cell FieldLayout::cellOfWalker(uint32_t place) const {
  const Vec2 shift = Collider::shiftFor(Collider::sizeFor(units_.bodies[place].radius));
  return map_.plain().layout().bounds().nearestTo(cellOf(units_.motions[place].position - shift));
}

template <class Visit>
void FieldLayout::forTilesAround(Cell tile, int32_t reach, const Visit& visit) {
  const CellBox box = CellBox::of(tile).grown(reach, reach).clippedTo(bounds_);
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    for (int32_t x = box.min.x; x <= box.max.x; ++x) visit(Cell{x, y});
  }
}

bool FieldLayout::chooseTiles(std::span<const uint32_t> walkers, int64_t mostBytes) {
  for (const uint32_t tile : touched_) tileAt(unpackCell(tile)) = {};
  touched_.clear();
  tiles_.clear();
  keys_.clear();
  bounds_ = {{0, 0}, FieldTiles::tileOf(map_.plain().layout().bounds().max)};
  const int64_t tileCount = bounds_.area();
  if ((allTiles_.empty() && !allTiles_.assign(tileCount, {})) || !touched_.reserve(tileCount) ||
      !tiles_.reserve(tileCount) || !keys_.reserve(tileCount)) {
    return false;
  }
  for (const uint32_t place : walkers) {
    const Cell tile = FieldTiles::tileOf(cellOfWalker(place));
    if (tileAt(tile).walkers++ == 0) touched_.pushReserved(packCell(tile));
  }
  const auto choose = [this](Cell tile) {
    if (std::exchange(tileAt(tile).chosen, true)) return;
    keys_.pushReserved(packCell(tile));
    if (tileAt(tile).walkers == 0) touched_.pushReserved(packCell(tile));
  };
  int64_t loners = 0;
  const size_t occupied = touched_.size();
  for (size_t number = 0; number < occupied; ++number) {
    const Cell tile = unpackCell(touched_[number]);
    uint32_t company = 0;
    forTilesAround(tile, kMargin, [&](Cell near) { company += tileAt(near).walkers; });
    if (company >= tuning::kLeastCrowd) {
      forTilesAround(tile, kMargin, choose);
    } else {
      loners += tileAt(tile).walkers;
    }
  }
  steps_ += steps::kStartField + static_cast<int64_t>(walkers.size() / steps::kUnitsPerStep + 2 * occupied);

  // Where jump search cannot serve, a path costs as much as a good part of a whole map's field.
  constexpr int64_t kLonersWorthAMap = 16;
  const auto isEven = [&] {
    const Body& body = units_.bodies[walkers[0]];
    return map_.plain(body.mover).isPlain(Collider::sizeFor(body.radius));
  };
  const auto fits = [mostBytes](int64_t tiles) {
    return (tiles + 1) * FieldTiles::kCells * CrowdField::kBytesPerCell <= mostBytes;
  };
  const auto chosen = static_cast<int64_t>(keys_.size());
  if ((4 * chosen >= 3 * tileCount || (loners >= kLonersWorthAMap && !isEven())) && fits(tileCount)) {
    forTilesAround({0, 0}, kMaxSide, [this](Cell tile) { tiles_.pushReserved(packCell(tile)); });
  } else if (fits(chosen)) {
    sortKeys(keys_.span());
    for (const uint64_t tile : keys_) tiles_.pushReserved(tile);
  }
  return true;
}

void FieldLayout::markGuided(Cell tile) {
  if (!bounds_.contains(tile) || !tileAt(tile).chosen) return;
  forTilesAround(tile, kGuideReach, [this](Cell near) { tileAt(near).guided = tileAt(near).chosen; });
  ++steps_;
}

bool FieldLayout::chooseGuides(std::span<const uint32_t> walkers) {
  guides_.clear();
  if (static_cast<int64_t>(tiles_.size()) == bounds_.area()) return true;
  bool complete = true;
  for (const uint32_t place : walkers) {
    const std::span<const Waypoint> path = units_.waypointsIn(units_.orders[place].path);
    if (path.empty()) continue;
    const Cell home = FieldTiles::tileOf(cellOfWalker(place));
    Tile& tile = tileAt(home);
    // One that the field has failed may be walled off from the other guides.
    const bool isApart = units_.motions[place].guidance == Guidance::kPath && !tile.hasLoneGuide;
    if (!tile.chosen || (tile.guided && !isApart)) continue;
    complete &= guides_.push(place);
    tile.hasLoneGuide |= isApart;
    Vec2 from = units_.orders[place].pathStart;
    for (const Waypoint& corner : path) {
      const float count = corner.byLink ? 1 : std::ceil(length(corner.point - from) / FieldTiles::kSide) + 1;
      for (float done = 0; done <= count; ++done)
        markGuided(FieldTiles::tileOf(cellOf(from + (corner.point - from) * (done / count))));
      from = corner.point;
    }
  }
  for (const uint32_t place : walkers) {
    const Cell home = FieldTiles::tileOf(cellOfWalker(place));
    if (!tileAt(home).chosen || tileAt(home).guided) continue;
    complete &= guides_.push(place);
    markGuided(home);
  }
  steps_ += static_cast<int64_t>(walkers.size()) / steps::kUnitsPerStep;
  return complete;
}

}  // namespace gs
