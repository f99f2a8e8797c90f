#pragma once

#include <optional>

#include "grid/ground.hpp"
#include "path/any_angle.hpp"

namespace gs {

// An exact position.
struct Spot {
  static Spot centreOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

  friend bool operator==(const Spot&, const Spot&) = default;
  friend Spot operator+(const Spot& a, const Spot& b) { return {a.x + b.x, a.y + b.y}; }
  friend Spot operator-(const Spot& a, const Spot& b) { return {a.x - b.x, a.y - b.y}; }
  friend double cross(const Spot& a, const Spot& b) { return a.x * b.y - a.y * b.x; }
  friend double length(const Spot& a) { return __builtin_sqrt(a.x * a.x + a.y * a.y); }

  double x = 0;
  double y = 0;
};

// Straight walks for a disc, which pays for each cell by length. One that needs size × size cells is known by
// the top-left one, and what is left of its radius, the rim, is at most half a cell. Lines keep the square
// around the rim clear, so that they bend at points and not along arcs.
class DiscLines final : public LineCosts {
 public:
  // A line may cost this many times as much as a bent way, and still replace it.
  static constexpr double kStraightness = 1.01;
  // Less than this is rounding.
  static constexpr double kHair = 1e-6;

  DiscLines(Ground& ground, const Walkable& walkable, int32_t size, double rim)
      : ground_(ground),
        walkable_(walkable),
        steps_(walkable.steps(Diagonals::kNoCorners)),
        hasBars_(size == 1 && ground.bars().any()),
        isEven_(ground.costSummary().uniform),
        rim_(rim) {}

  const Ground& ground() const { return ground_; }
  const Walkable& walkable() const { return walkable_; }
  const Steps& steps() const { return steps_; }
  bool isEven() const { return isEven_; }

  // Both must be in open cells. Nothing if the walk is not clear.
  std::optional<double> cost(Spot from, Spot to) const;
  std::optional<double> between(Cell from, Cell to) override;

  // The nearest place to a point at which an open cell has room for a disc of `radius`, or for the square.
  Spot fitDisc(Cell cell, Spot point, double radius) const { return fit(cell, point, radius, false); }
  Spot fitSquare(Cell cell, Spot point) const { return fit(cell, point, rim_, true); }

  // Calls visit(spot, step) for each place in a cell where a line may bend round a corner, which is that way.
  template <class Visit>
  void forCornersIn(Cell cell, const Visit& visit) const {
    const uint32_t walls = walkable_.isOpen(cell) ? wallsAround(cell) : 0;
    for (uint32_t left = walls & ~kStraightSteps; left != 0; left &= left - 1) {
      const Cell step = kSteps[std::countr_zero(left)];
      if ((walls & (stepBit(step.x, 0) | stepBit(0, step.y))) == 0)
        visit(Spot::centreOf(cell) + Spot{step.x * (0.5 - rim_), step.y * (0.5 - rim_)}, step);
    }
  }

 private:
  uint32_t wallsAround(Cell cell) const {
    const CellLayout layout = ground_.layout();
    const int32_t index = layout.indexOf(cell);
    return (~walkable_.openNeighbours()[index] & 0xFF) |
           (hasBars_ ? ground_.bars().wallsAround(index, layout.stride()) : 0);
  }
  bool touchesWall(Cell cell, Spot middle, Spot half) const;
  Spot fit(Cell cell, Spot point, double radius, bool isSquare) const;

  const Ground& ground_;
  const Walkable& walkable_;
  Steps steps_;
  bool hasBars_;
  bool isEven_;
  double rim_;
};

}  // namespace gs
