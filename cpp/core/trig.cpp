#include "core/trig.hpp"

#include <cmath>
#include <numbers>

namespace gs {
namespace {

// Taylor's series, which is below double rounding after ten terms within a quarter turn.
double sineWithinQuarterTurn(double degrees) {
  const double x = degrees * (std::numbers::pi / 180);
  double sum = 1;
  for (int power = 22; power > 0; power -= 2) sum = 1 - sum * x * x / (power * (power + 1));
  return x * sum;
}

}  // namespace

Rotation rotationOf(double degrees) {
  const double size = std::abs(degrees);
  const double sine = sineWithinQuarterTurn(size > 90 ? 180 - size : size);
  return {sineWithinQuarterTurn(90 - size), degrees < 0 ? -sine : sine};
}

}  // namespace gs
