#include "world/routes/eviction.hpp"

#include <bitset>

#include "world/routes/steps.hpp"

namespace gs {
namespace {

// Keeps the nearest to a point of the spots that it is offered.
struct Nearest {
  void offer(const Collider& collider, Cell cell) {
    const Vec2 spot = collider.spotNear(cell, point);
    if (length(spot - point) >= distance) return;
    best = spot;
    distance = length(spot - point);
  }

  Vec2 point;
  std::optional<Vec2> best = std::nullopt;
  float distance = kEndless;
};

}  // namespace

void Eviction::moveTo(uint32_t place, Vec2 position) {
  // A jump is not drawn as a slide.
  Motion& motion = units_.motions[place];
  motion.position = motion.previous = position;
  motion.coastTicks = 0;
  const Order& order = units_.orders[place];
  if (order.path.count > 0) orders_.edit(place).need = std::max(order.need, Need::kLost);
}

std::optional<Vec2> Eviction::floodToOpen(const Collider& before, const Collider& now, Vec2 point) {
  const Cell home = cellOf(point);
  if (!before.isOpen(home)) return std::nullopt;
  const CellBox bounds = CellBox::of(home).grown(kReach, kReach);
  std::bitset<kSide * kSide> seen;
  std::array<uint32_t, kSide * kSide> queue;
  size_t count = 0;
  Nearest nearest{point};
  const auto visit = [&](Cell cell) {
    const int32_t bit = (cell.y - bounds.min.y) * kSide + cell.x - bounds.min.x;
    if (!bounds.contains(cell) || seen[bit] || length(centreOf(cell) - point) > nearest.distance + 1) return;
    seen[bit] = true;
    if (!before.isOpen(cell)) return;
    now.isOpen(cell) ? nearest.offer(now, cell) : void(queue[count++] = packCell(cell));
  };
  visit(home);
  for (size_t next = 0; next < count; ++next) {
    const Cell cell = unpackCell(queue[next]);
    const uint32_t barred = now.hasBars() ? now.ground().bars().barredFrom(grid_.layout().indexOf(cell)) : 0;
    for (uint32_t left = kStraightSteps & ~barred; left != 0; left &= left - 1)
      visit(cell + kSteps[std::countr_zero(left)]);
  }
  steps_ -= 1 + static_cast<int64_t>(count) * (now.size() + 3) / steps::kProbedCellsPerStep;
  return nearest.best;
}

bool Eviction::stepOutOfNewWalls(int64_t steps) {
  steps_ = steps;
  left_.clear();
  for (uint32_t place = 0; place < units_.places() && steps_ > 0; ++place) {
    const Body& body = units_.bodies[place];
    if (!body.moves() || body.flying) continue;
    const Collider now(grid_, body);
    const Vec2 point = units_.motions[place].position - now.shift();
    if (now.isOpen(cellOf(point)) || units_.orders[place].entombed) continue;
    if (const std::optional<Vec2> spot =
            floodToOpen(Collider(map_.plain(body.mover), body.radius), now, point)) {
      moveTo(place, *spot + now.shift());
    } else if (!left_.push(place)) {
      return false;
    }
  }
  // The floods leave the scans something, or the same units would use up every tick.
  steps_ = std::max(steps_, steps / 2 + 1);
  return true;
}

// Looks along the rows, outward from the point's, a word of cells at a time.
std::optional<Vec2> Eviction::scanToOpen(const Walkable& layer, const Collider& collider, Vec2 point) {
  const BitBoard& open = layer.rows().open();
  const Cell home = grid_.layout().bounds().nearestTo(cellOf(point));
  Nearest nearest{point};
  int64_t wordsRead = 0;
  const auto scanRow = [&](int32_t y, int32_t sign) {
    const uint64_t* words = open.words(y);
    uint64_t mask = sign > 0 ? ~uint64_t{0} << (home.x & 63) : ~uint64_t{0} >> (~home.x & 63);
    for (int32_t word = home.x >> 6; word >= 0 && word < open.usedWordsPerLine();
         word += sign, mask = ~uint64_t{0}) {
      ++wordsRead;
      const uint64_t bits = words[word] & mask;
      if (bits != 0)
        return nearest.offer(
            collider, {word * 64 + (sign > 0 ? std::countr_zero(bits) : 63 - std::countl_zero(bits)), y});
    }
  };
  for (int32_t away = 0; away < grid_.height() && static_cast<float>(away - 1) < nearest.distance; ++away) {
    for (const int32_t y : {home.y - away, home.y + away}) {
      if (y < 0 || y >= grid_.height()) continue;
      scanRow(y, -1);
      scanRow(y, 1);
      wordsRead += 8;
    }
  }
  steps_ -= 1 + wordsRead / steps::kWordsPerStep;
  return nearest.best;
}

bool Eviction::stepOutAnywhere() {
  if (left_.empty()) return true;
  std::array<uint64_t, kMaxMovers + 1> sizesThatFitNowhere{};  // A bit each, for each mover.
  for (const uint32_t place : left_) {
    const Body& body = units_.bodies[place];
    const float radius = body.radius;
    uint64_t& fitsNowhere = sizesThatFitNowhere[body.mover];
    const uint64_t sizeBit = uint64_t{1} << (Collider::sizeFor(radius) - 1);
    if ((fitsNowhere & sizeBit) == 0) {
      if (steps_ <= 0) continue;
      const Walkable* layer = map_.plain(body.mover).walkable(Collider::sizeFor(radius));
      if (layer == nullptr) return false;
      const Collider collider(map_.plain(body.mover), radius, false, layer);
      const std::optional<Vec2> spot =
          scanToOpen(*layer, collider, units_.motions[place].position - collider.shift());
      // The map may lag behind the grid.
      if (spot && Collider(grid_, body).isOpen(cellOf(*spot))) moveTo(place, *spot + collider.shift());
      if (spot) continue;
      fitsNowhere |= sizeBit;
    }
    orders_.edit(place).entombed = true;
  }
  return true;
}

}  // namespace gs
