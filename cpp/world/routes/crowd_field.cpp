#include "world/routes/crowd_field.hpp"

#include "world/tuning.hpp"
#include "world/unit.hpp"

namespace gs {

bool FieldTiles::assign(std::span<const uint32_t> tiles) {
  CellBox box = CellBox::of(unpackCell(tiles[0]));
  for (const uint32_t tile : tiles) box = box.joinedWith(CellBox::of(unpackCell(tile)));
  if (!tiles_.copyFrom(tiles) || !firstIndices_.assign(box.area(), 0)) return false;
  corner_ = box.min;
  across_ = box.max.x - box.min.x + 1;
  down_ = box.max.y - box.min.y + 1;
  uint32_t first = 0;
  for (const uint32_t tile : tiles) {
    const Cell offset = unpackCell(tile) - corner_;
    firstIndices_[offset.y * across_ + offset.x] = first += kCells;
  }
  return true;
}

bool FieldTiles::meets(const CellBox& cells) const {
  const Cell last = corner_ + Cell{static_cast<int32_t>(across_) - 1, static_cast<int32_t>(down_) - 1};
  const CellBox box = CellBox{tileOf(cells.min), tileOf(cells.max)}.clippedTo({corner_, last});
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    for (int32_t x = box.min.x; x <= box.max.x; ++x) {
      if (firstIndexOf({x, y}) != 0) return true;
    }
  }
  return false;
}

Heading Heading::toward(Vec2 offset) {
  const float size = length(offset);
  if (!(size > 1e-18F && size < kEndless)) return {};
  const Cell rounded = cellOf(offset * (127 / size) + Vec2{0.5F, 0.5F});
  return {static_cast<int8_t>(rounded.x), static_cast<int8_t>(rounded.y)};
}

namespace {

int32_t signOf(float value) { return int32_t{value > 0} - int32_t{value < 0}; }

// What is left of a cell's heading once it leads into no wall. Where it points at the very corner of one,
// both ways round are as good, and it takes the nearer.
Vec2 clearOfWalls(Vec2 heading, uint32_t open) {
  const Cell step{signOf(heading.x), signOf(heading.y)};
  if (step.x != 0 && (open & stepBit(step.x, 0)) == 0) heading.x = 0;
  if (step.y != 0 && (open & stepBit(0, step.y)) == 0) heading.y = 0;
  if (heading.x != 0 && heading.y != 0 && (open & stepBit(step.x, step.y)) == 0)
    (std::abs(heading.x) < std::abs(heading.y) ? heading.x : heading.y) = 0;
  return heading;
}

}  // namespace

std::optional<CrowdField::Sample> CrowdField::sample(const Collider& collider, const Vec2& point) const {
  const Cell cell = cellOf(point);
  const uint32_t index = tiles.indexOf(cell);
  const Vec2 offset = point - centreOf(cell);
  const uint32_t open = collider.isInTheOpen(cell) ? 0xFF : collider.openAround(cell);
  float left = wayLeft[index];
  Vec2 own;
  if (left < kEndless) {
    if (headings[index].x == Heading::kByLink) [[unlikely]] {
      const uint64_t* exit = std::lower_bound(linkExits.begin(), linkExits.end(), uint64_t{index} << 32);
      if (exit == linkExits.end() || !collider.costOfLink(cell, unpackCell(*exit))) return std::nullopt;
      return Sample{{}, left, unpackCell(*exit)};
    }
    own = headings[index].vector();
    if (own == Vec2{}) return Sample{{}, left, std::nullopt};
    if (open != 0xFF) own = clearOfWalls(own, collider.exitsFrom(cell));
    if (own == Vec2{}) return std::nullopt;
  }

  // Bilinear, over the nearest four cells. One that heads the other way lies across a ridge, and is left out.
  const Cell side{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
  const Vec2 share{std::abs(offset.x), std::abs(offset.y)};
  Vec2 sum = own * ((1 - share.x) * (1 - share.y));
  const auto blend = [&](Cell step, uint32_t needed, float weight) __attribute__((always_inline)) {
    const uint32_t other = tiles.indexOf(cell + step);
    const Vec2 theirs = headings[other].vector();
    if ((open & needed) != needed || headings[other].x == Heading::kByLink || dot(theirs, own) < -0.1F)
      return;
    sum += theirs * weight;
    if (own != Vec2{} || wayLeft[other] == kEndless) return;
    // A cell beside an obstacle may have no way of its own, and a wall may keep it from its neighbour's.
    if (left == kEndless) left = wayLeft[other];
    if (open != 0xFF) sum += Vec2{static_cast<float>(step.x), static_cast<float>(step.y)} * weight;
  };
  const uint32_t across = stepBit(side.x, 0);
  const uint32_t down = stepBit(0, side.y);
  blend({side.x, 0}, across, share.x * (1 - share.y));
  blend({0, side.y}, down, (1 - share.x) * share.y);
  blend(side, across | down | stepBit(side.x, side.y), share.x * share.y);

  const float cost = collider.costAt(cell);
  if (!collider.ground().isKnownEven() && own != Vec2{}) {
    // The neighbours' headings must not draw it into dear ground that its own cell's way keeps out of.
    if (sum.x * own.x <= 0 && collider.costAt(cell + Cell{signOf(sum.x), 0}) > cost * tuning::kSameCost)
      sum.x = 0;
    if (sum.y * own.y <= 0 && collider.costAt(cell + Cell{0, signOf(sum.y)}) > cost * tuning::kSameCost)
      sum.y = 0;
  }
  if (const uint32_t ledges = open != 0xFF && collider.hasBars() ? collider.ledgesFrom(cell) : 0;
      ledges != 0) {
    // Nor over a ledge.
    if (sum.x * own.x <= 0 && sum.x != 0 && (ledges & stepBit(signOf(sum.x), 0)) != 0) sum.x = 0;
    if (sum.y * own.y <= 0 && sum.y != 0 && (ledges & stepBit(0, signOf(sum.y))) != 0) sum.y = 0;
  }
  if (lengthSquared(sum) < 1e-6F) sum = own;
  if (sum == Vec2{} || left == kEndless) return std::nullopt;
  const Vec2 heading = sum * (1 / length(sum));
  return Sample{heading, std::max(left - dot(offset, heading) * cost, 0.0F), std::nullopt};
}

}  // namespace gs
