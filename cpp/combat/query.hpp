#pragma once

#include <array>

#include "combat/shape.hpp"
#include "combat/targets.hpp"

namespace gs {

struct Query {
  const Shape* shape;
  Pose attacker;
  TargetFilter filter;
};

// Queries with one kind of shape, by column.
struct QueryBatch {
  static constexpr uint32_t kMost = 64;

  void clear() {
    count = 0;
    filtered = false;
  }
  void add(const Query& query) {
    shapes[count] = query.shape;
    positions[count] = query.attacker.position;
    forwards[count] = query.attacker.forward;
    filters[count++] = query.filter;
    filtered |= !query.filter.passesAll();
  }

  uint32_t count = 0;
  bool filtered = false;  // If not, `filters` is not read.
  std::array<const Shape*, kMost> shapes;
  std::array<Vec2, kMost> positions;
  std::array<Vec2, kMost> forwards;
  std::array<TargetFilter, kMost> filters;
};

}  // namespace gs
