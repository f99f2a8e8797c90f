#include "world/footing.hpp"

#include "grid/sight.hpp"

namespace gs {
namespace {

// Keeps a point off a cell's outline. It is above float rounding on the largest grid.
constexpr float kSkin = 1.0F / 256;

float intoCell(float value, int32_t cell, float margin) {
  return std::clamp(value, static_cast<float>(cell) + margin, static_cast<float>(cell + 1) - margin);
}

}  // namespace

bool sees(const Grid& grid, Vec2 from, Vec2 to) {
  return hasLineOfSight(grid, FinePoint::at(from.x, from.y), FinePoint::at(to.x, to.y));
}

Vec2 clampToGrid(const Grid& grid, Vec2 point) {
  const auto clamp = [](float value, int32_t side) {
    return value < static_cast<float>(side) ? std::max(value, 0.0F) : static_cast<float>(side) - kSkin;
  };
  return {clamp(point.x, grid.width()), clamp(point.y, grid.height())};
}

Vec2 Footing::slideNearWalls(Vec2 from, Vec2 to) const {
  if (flies()) return clampToGrid(grid_, to);
  Cell cell = cellOf(from);
  // One axis at a time, so that the centre only ever crosses the side of an open cell, never a corner.
  if (const Cell wanted = cellOf(to); wanted != cell) {
    if (walkable_->isOpen({wanted.x, cell.y})) {
      cell.x = wanted.x;
    } else {
      to.x = intoCell(to.x, cell.x, kSkin);
    }
    if (walkable_->isOpen({cell.x, wanted.y})) {
      cell.y = wanted.y;
    } else {
      to.y = intoCell(to.y, cell.y, kSkin);
    }
  }
  const uint32_t open = openAround(cell);
  return open == 0xFF || rim_ == 0 ? to : clearOfWalls(to, cell, open);
}

Vec2 Footing::clearOfWalls(Vec2 point, Cell cell, uint32_t open) const {
  // A rim is under half a cell, so only the nearest corner's three cells matter.
  const Vec2 centre = centreOf(cell);
  const Cell side{point.x < centre.x ? -1 : 1, point.y < centre.y ? -1 : 1};
  const bool wallAcross = (open & stepBit(side.x, 0)) == 0;
  const bool wallDown = (open & stepBit(0, side.y)) == 0;
  const float margin = std::max(rim_, kSkin);
  if (wallAcross) point.x = intoCell(point.x, cell.x, margin);
  if (wallDown) point.y = intoCell(point.y, cell.y, margin);
  if (wallAcross || wallDown || (open & stepBit(side.x, side.y)) != 0) return point;

  const Vec2 corner = centre + Vec2{static_cast<float>(side.x), static_cast<float>(side.y)} * 0.5F;
  Vec2 away = point - corner;
  if (lengthSquared(away) >= rim_ * rim_ * 0.999F) return point;
  if (away == Vec2{}) away = centre - corner;
  point = corner + normalized(away) * rim_;
  return {intoCell(point.x, cell.x, kSkin), intoCell(point.y, cell.y, kSkin)};
}

bool Footing::isClear(Vec2 from, Vec2 to, float startCost) const {
  if (flies()) return true;
  const FinePoint start = FinePoint::at(from.x, from.y);
  const FinePoint end = FinePoint::at(to.x, to.y);
  if (!isOpen(start.cell()) || !isOpen(end.cell())) return false;
  const float dearest =
      std::max(startCost < 0 ? grid_.cost(start.cell()) : startCost, grid_.cost(end.cell()));
  return walkSegment(start, end, [&](Cell cell, Cell next) {
    return walkable_->isOpen(next) && grid_.cost(next) <= dearest && walkable_->isOpen({cell.x, next.y}) &&
           walkable_->isOpen({next.x, cell.y});
  });
}

bool Footing::hasRoomToWalk(Vec2 from, Vec2 to, float startCost) const {
  if (flies() || from == to) return true;
  startCost = std::max(startCost, costAt(cellOf(to)));
  const Vec2 flank = normalized({from.y - to.y, to.x - from.x}) * (rim_ * 0.9F);
  return isClear(from + flank, to + flank, startCost) && isClear(from - flank, to - flank, startCost);
}

Vec2 Footing::spotNear(Cell cell, Vec2 point) const {
  if (cellOf(point) != cell) point = {intoCell(point.x, cell.x, kSkin), intoCell(point.y, cell.y, kSkin)};
  return slide(point, point);
}

std::optional<float> Footing::costOfLink(Cell from, Cell to) const {
  for (const Link& link : grid_.links().leaving(from)) {
    if (link.to == to && isOpen(to)) return link.cost;
  }
  return std::nullopt;
}

[[gnu::cold]] std::optional<Vec2> Footing::nearestOpen(Vec2 point) const {
  const Cell home = cellOf(point);
  const float margin = std::max(rim_, kSkin);
  const int32_t farthest = std::max(grid_.width(), grid_.height()) + kLargestSize;
  std::optional<Vec2> best;
  float bestDistance = static_cast<float>(2 * farthest);
  for (int32_t ring = 1; ring <= farthest && static_cast<float>(ring - 1) < bestDistance; ++ring) {
    const CellBox box = CellBox::of(home).grown(ring, ring).clippedTo(grid_.layout().bounds());
    for (int32_t y = box.min.y; y <= box.max.y; ++y) {
      const bool wholeRow = std::abs(y - home.y) == ring;
      for (int32_t x = wholeRow ? box.min.x : home.x - ring; x <= box.max.x; x += wholeRow ? 1 : 2 * ring) {
        if (!isOpen({x, y})) continue;
        const Vec2 spot{intoCell(point.x, x, margin), intoCell(point.y, y, margin)};
        if (length(spot - point) >= bestDistance) continue;
        best = spot;
        bestDistance = length(spot - point);
      }
    }
  }
  return best;
}

}  // namespace gs
