// What the exact rules share. They compare lengths as squares, in doubles.
#pragma once

#include <cmath>

#include "combat/shape.hpp"

namespace gs::squares {

inline double square(double value) { return value * value; }

// Keeps order, so both sides of any comparison can be squared.
inline double signedSquare(double value) { return value * std::abs(value); }

// Whether a point is no farther from forward than a sector's edge is. Its two parts have one scale.
inline bool isInWedge(double ahead, double sideSquared, const SectorEdge& edge) {
  if (edge.sinSquared == 0 && ahead < 0) return false;
  return sideSquared * std::copysign(edge.cosSquared, edge.cos) <= signedSquare(ahead) * edge.sinSquared;
}

}  // namespace gs::squares
