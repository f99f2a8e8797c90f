#include "world/collider.hpp"

#include "grid/sight.hpp"
#include "world/tuning.hpp"

namespace gs {
namespace {

// Keeps a point off a cell's outline. It is above float rounding on the largest grid.
constexpr float kSkin = 1.0F / 256;

float intoCell(float value, int32_t cell, float margin) {
  return std::clamp(value, static_cast<float>(cell) + margin, static_cast<float>(cell + 1) - margin);
}

}  // namespace

Vec2 clampToGrid(const Ground& ground, Vec2 point) {
  const auto clamp = [](float value, int32_t side) {
    return value < static_cast<float>(side) ? std::max(value, 0.0F) : static_cast<float>(side) - kSkin;
  };
  return {clamp(point.x, ground.width()), clamp(point.y, ground.height())};
}

// Whether the body fits at every cell of a box.
bool Collider::areOpen(const CellBox& cells) const {
  constexpr int32_t kWindow = 56;
  const CellBox covered = cells.grown(0, size_ - 1);
  if (!ground_.contains(covered.min) || !ground_.contains(covered.max)) return false;
  for (int32_t x = covered.min.x; x <= covered.max.x; x += kWindow) {
    const uint64_t wanted = (uint64_t{2} << std::min(covered.max.x - x, kWindow - 1)) - 1;
    BitLine row = ground_.cells().rows().open().lineAt(covered.min.y);
    for (int32_t y = covered.min.y; y <= covered.max.y; ++y, row = row.after(1)) {
      if ((~row.window(x) & wanted) != 0) return false;
    }
  }
  if (!ground_.bars().any()) return true;
  uint32_t inside = 0;
  forCellsIn(covered, [&](Cell cell) {
    inside |= ground_.bars().barredEitherWay(indexOf(cell)) &
              ((cell.x < covered.max.x ? stepBit(1, 0) : 0) | (cell.y < covered.max.y ? stepBit(0, 1) : 0));
  });
  return inside == 0;
}

uint32_t Collider::openAround(Cell cell) const {
  return fitsAround(cell) & ~(hasBars_ ? ground_.bars().barredEitherWay(indexOf(cell)) : 0);
}

uint32_t Collider::findOpenAround(Cell cell) const {
  if (areOpen(CellBox::of(cell).grown(1, 1))) return 0xFF;
  uint32_t open = 0;
  for (const Cell step : kSteps) open |= isOpen(cell + step) ? stepBit(step.x, step.y) : 0;
  return open;
}

Vec2 Collider::moveFar(Vec2 from, Vec2 step) const {
  const float needed = std::ceil(length(step) / kLongestStride);
  const Vec2 stride = step * (1 / needed);
  for (auto left = static_cast<int32_t>(std::min(needed, float{kMostStrides})); left > 0; --left)
    from = slide(from, from + stride);
  return from;
}

// Across a side.
bool Collider::slidesInto(Cell cell, Cell next) const {
  if (!hasBars_ || cell == next) return isOpen(next);
  return ((openAround(cell) | (exitsFrom(cell) & ledges_)) >> stepNumber(next - cell) & 1) != 0;
}

Vec2 Collider::slideNearWalls(Vec2 from, Vec2 to) const {
  if (flies_) return clampToGrid(ground_, to);
  Cell cell = cellOf(from);
  // One axis at a time, so that the centre only ever crosses the side of an open cell, never a corner.
  if (const Cell wanted = cellOf(to); wanted != cell) {
    if (slidesInto(cell, {wanted.x, cell.y})) {
      cell.x = wanted.x;
    } else {
      to.x = intoCell(to.x, cell.x, kSkin);
    }
    if (slidesInto(cell, {cell.x, wanted.y})) {
      cell.y = wanted.y;
    } else {
      to.y = intoCell(to.y, cell.y, kSkin);
    }
  }
  const uint32_t open = roomAround(cell);
  return open == 0xFF || rim_ == 0 ? to : clearOfWalls(to, cell, open);
}

Vec2 Collider::clearOfWalls(Vec2 point, Cell cell, uint32_t open) const {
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

float Collider::roomAcross(Cell cell) const {
  const auto run = [&](Cell step) {
    int32_t count = 1;
    for (Cell at = cell; count <= 2 * size_ && slidesInto(at, at + step); at = at + step) ++count;
    for (Cell at = cell; count <= 2 * size_ && slidesInto(at, at - step); at = at - step) ++count;
    return count;
  };
  return static_cast<float>(std::min(run({1, 0}), run({0, 1}))) - 2 * rim_;
}

// Most lines are short and far from walls, which a few rows of bits can show.
bool Collider::isEvenAndOpenBetween(Vec2 a, Vec2 b, float margin) const {
  const CellBox box{cellOf({std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin}),
                    cellOf({std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin})};
  return ground_.isKnownEven() && !ground_.bars().any() && areOpen(box);
}

bool Collider::isClear(Vec2 from, Vec2 to, float startCost) const {
  if (flies_ || isEvenAndOpenBetween(from, to, kSkin)) return true;
  if (!isOpen(cellOf(from)) || !isOpen(cellOf(to))) return false;
  const FinePoint end = FinePoint::at(to.x, to.y);
  const float dearest = std::max(startCost, ground_.cost(end.cell())) * tuning::kSameCost;
  return walkSegment(FinePoint::at(from.x, from.y), end, [&](Cell cell, Cell next) {
    return allows(cell, next) && ground_.cost(next) <= dearest;
  });
}

bool Collider::hasRoomToWalk(Vec2 from, Vec2 to, float startCost) const {
  if (flies_ || from == to || isEvenAndOpenBetween(from, to, rim_ + kSkin)) return true;
  startCost = std::max(startCost, costAt(cellOf(to)));
  const Vec2 flank = normalized({from.y - to.y, to.x - from.x}) * (rim_ * 0.9F);
  // A thin wall fits between the flanks.
  return isClear(from + flank, to + flank, startCost) && isClear(from - flank, to - flank, startCost) &&
         (!hasBars_ || isClear(from, to, startCost));
}

Vec2 Collider::spotNear(Cell cell, Vec2 point) const {
  if (cellOf(point) != cell) point = {intoCell(point.x, cell.x, kSkin), intoCell(point.y, cell.y, kSkin)};
  return slide(point, point);
}

std::optional<float> Collider::costOfLink(Cell from, Cell to) const {
  for (const Link& link : ground_.links().leaving(from)) {
    if (link.to == to && isOpen(to)) return link.cost;
  }
  return std::nullopt;
}

}  // namespace gs
