#include "path/taut_string.hpp"

#include <cmath>

namespace gs {

// Those of walls that reach into a triangle. One on its outline counts only if its wall is inside.
bool TautString::listCorners(const DiscLines& lines, Spot from, Spot bend, Spot to) {
  const std::array<Spot, 4> outline{from, bend, to, from};
  const double turn = cross(bend - from, to - from);
  bool complete = true;
  const auto consider = [&](Spot corner, Cell toWall) {
    const Spot probe = corner + Spot{toWall.x * DiscLines::kHair, toWall.y * DiscLines::kHair};
    for (size_t side = 0; side < 3; ++side) {
      if (cross(outline[side + 1] - outline[side], probe - outline[side]) * turn <= 0) return;
    }
    complete &= corners_.push(corner);
  };
  corners_.clear();
  const auto [top, bottom] = std::minmax({from.y, bend.y, to.y});
  for (auto y = static_cast<int32_t>(top); y <= bottom; ++y) {
    double left = kMaxSide;
    double right = 0;
    for (size_t side = 0; side < 3; ++side) {
      const Spot start = outline[side];
      const Spot along = outline[side + 1] - start;
      if (std::max(start.y, start.y + along.y) < y || std::min(start.y, start.y + along.y) > y + 1) continue;
      for (const int32_t line : {y, y + 1}) {
        const double share = along.y == 0 ? line - y : std::clamp((line - start.y) / along.y, 0.0, 1.0);
        left = std::min(left, start.x + along.x * share);
        right = std::max(right, start.x + along.x * share);
      }
    }
    for (auto x = static_cast<int32_t>(left); x <= right; ++x) lines.forCornersIn({x, y}, consider);
  }
  return complete;
}

// Finds the side of the corners' convex hull that faces the bend, one corner at a time (Jarvis, 1973).
bool TautString::wrap(Spot from, Spot bend, Spot to) {
  const double outward = cross(to - from, bend - from) < 0 ? -1 : 1;
  chain_.clear();
  for (Spot at = from; chain_.size() < corners_.size();) {
    Spot next = to;
    for (const Spot corner : corners_) {
      const double beyond = cross(next - at, corner - at) * outward / length(next - at);
      const bool isInLine = beyond > -DiscLines::kHair / 16 && next != to &&
                            length(corner - at) > length(next - at) &&
                            length(corner - next) < length(corner - at);
      if (beyond > DiscLines::kHair / 16 || isInLine) next = corner;
    }
    if (next == to) break;
    if (!chain_.push(at = next)) return false;
  }
  return true;
}

bool TautString::isNoDearer(const DiscLines& lines, Spot from, Spot bend, Spot to) const {
  double cost = 0;
  for (size_t place = 0; place <= chain_.size(); ++place) {
    const auto line =
        lines.cost(place > 0 ? chain_[place - 1] : from, place < chain_.size() ? chain_[place] : to);
    if (!line) return false;
    cost += *line;
  }
  return lines.isEven() ||
         cost <= (lines.cost(from, bend).value_or(0) + lines.cost(bend, to).value_or(0)) * (1 + 1e-9);
}

bool TautString::pull(const DiscLines& lines, Buffer<Spot>& points) {
  ahead_.clear();
  if (!ahead_.reserve(points.size())) return false;
  while (!points.empty()) ahead_.pushReserved(points.pop());
  if (!points.push(ahead_.pop())) return false;
  // Each change shortens the string. The count only guards against rounding.
  for (size_t changesLeft = 64 * ahead_.size() + 4096; ahead_.size() > 1;) {
    const Spot bend = ahead_.pop();
    const Spot from = points.back();
    const Spot to = ahead_.back();
    chain_.clear();
    bool changes = changesLeft > 0;
    if (changes && !isNoDearer(lines, from, bend, to)) {
      if (!listCorners(lines, from, bend, to) || !wrap(from, bend, to)) return false;
      changes = !chain_.empty() && std::ranges::find(chain_, bend) == chain_.end() &&
                isNoDearer(lines, from, bend, to);
    }
    if (!changes) {
      if (!points.push(bend)) return false;
      continue;
    }
    --changesLeft;
    if (!ahead_.reserveMore(chain_.size() + 1)) return false;
    while (!chain_.empty()) ahead_.pushReserved(chain_.pop());
    if (points.size() > 1) ahead_.pushReserved(points.pop());
  }
  return ahead_.empty() || points.push(ahead_.pop());
}

}  // namespace gs
