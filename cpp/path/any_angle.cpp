#include "path/any_angle.hpp"

#include <cmath>

#include "grid/segment.hpp"
#include "path/a_star.hpp"

namespace gs {
namespace {

// Rewrites a path in place: corners are written behind the cells that are still to be read.
class Straightener {
 public:
  Straightener(LineCosts& lines, Buffer<Cell>& cells, Buffer<double>& costs)
      : lines_(lines), cells_(cells), costs_(costs) {}

  // Continues, on foot, from the last corner (which is cell `first`) to cell `last`.
  void walk(size_t first, size_t last) {
    const size_t fixedCorner = corners_ - 1;
    for (size_t from = first; from < last;) {
      const size_t to = farthestShortcut(from, last);
      const double stretch = costs_[to] - costs_[from];
      addCorner(cells_[to],
                to == from + 1 ? stretch : shortcut(cells_[from], cells_[to], stretch).value_or(stretch));
      from = to;
      dropNeedlessCorners(fixedCorner);
    }
  }

  // Returns the index of the move.
  size_t takeLink(size_t from) {
    addCorner(cells_[from + 1], costs_[from + 1] - costs_[from]);
    return corners_ - 2;
  }

  size_t cornerCount() const { return corners_; }
  double cost() const { return cornerCosts()[corners_ - 1]; }

 private:
  // The costs so far at the corners follow those at the cells.
  double* cornerCosts() const { return costs_.data() + cells_.size(); }

  std::optional<double> shortcut(Cell from, Cell to, double costToBeat) const {
    constexpr double kRounding = 1 + 1e-9;
    const std::optional<double> cost = lines_.between(from, to);
    return cost && *cost <= costToBeat * kRounding ? cost : std::nullopt;
  }

  // Doubles the stride and then halves it, because trying every cell would take quadratic time.
  size_t farthestShortcut(size_t from, size_t last) const {
    size_t best = from + 1;
    bool growing = true;
    for (size_t stride = 1; stride > 0 && best < last; stride = growing ? stride * 2 : stride / 2) {
      const size_t to = std::min(best + stride, last);
      if (shortcut(cells_[from], cells_[to], costs_[to] - costs_[from])) {
        best = to;
      } else {
        growing = false;
      }
    }
    return best;
  }

  void addCorner(Cell cell, double moveCost) {
    cornerCosts()[corners_] = cost() + moveCost;
    cells_[corners_++] = cell;
  }

  void dropNeedlessCorners(size_t fixedCorner) {
    while (corners_ >= fixedCorner + 3) {
      const Cell end = cells_[corners_ - 1];
      const auto direct = shortcut(cells_[corners_ - 3], end, cost() - cornerCosts()[corners_ - 3]);
      if (!direct) return;
      corners_ -= 2;
      addCorner(end, *direct);
    }
  }

  LineCosts& lines_;
  Buffer<Cell>& cells_;
  Buffer<double>& costs_;
  size_t corners_ = 1;
};

}  // namespace

std::optional<double> EvenLines::between(Cell from, Cell to) {
  const float cost = ground_.cost(from);
  const bool clear =
      walkSegment(FinePoint::centreOf(from), FinePoint::centreOf(to), [&](Cell cell, Cell next) {
        return ground_.cost(next) == cost && steps_.allows(ground_.layout().indexOf(cell), next - cell) &&
               (deadEnds_ == nullptr || !deadEnds_->contains(cell));
      });
  if (!clear) return std::nullopt;
  const Cell offset = to - from;
  return std::sqrt(offset.x * offset.x + offset.y * offset.y) * cost;
}

bool straighten(const Ground& ground, LineCosts& lines, Path& path, Buffer<double>& costsSoFar) {
  const size_t count = path.cells.size();
  if (count < 3) return true;
  if (!costsSoFar.assign(2 * count, 0)) return false;
  for (uint32_t move = 0; move + 1 < count; ++move)
    costsSoFar[move + 1] = costsSoFar[move] + costOfMove(ground, path, move, kSqrt2);
  straighten(lines, path, costsSoFar);
  return true;
}

void straighten(LineCosts& lines, Path& path, Buffer<double>& costsSoFar) {
  Straightener straightener(lines, path.cells, costsSoFar);
  size_t first = 0;
  for (uint32_t& link : path.links) {
    straightener.walk(first, link);
    first = link + 1;
    link = straightener.takeLink(link);
  }
  straightener.walk(first, path.cells.size() - 1);
  // Summing in another order may round up, and the result is promised to be no dearer.
  path.cost = std::min(path.cost, straightener.cost());
  path.cells.resizeReserved(straightener.cornerCount());
}

}  // namespace gs
