// A k-d tree (Bentley, 1975) that gives targets in order of distance, by best-first search (Hjaltason and
// Samet, "Distance Browsing in Spatial Databases", 1999). It serves those who want the nearest few of a great
// many.
#pragma once

#include <optional>

#include "combat/targets.hpp"
#include "core/buffer.hpp"

namespace gs {

class NearestTargets {
 public:
  // The targets must have radii and labels, and stay as they are until the next build. False when out of
  // memory.
  [[nodiscard]] bool build(const Targets& targets);

  // Begins a search for those that pass the filter and have some point within `range`. It may give a few
  // more.
  void start(Vec2 from, float range, const TargetFilter& filter);
  // The label of the next nearest centre. Ties go to the lower index.
  std::optional<Hit> next();

 private:
  // Node n has the children 2n and 2n + 1, which halve its stretch of order_.
  struct Node {
    Vec2 min;
    Vec2 max;
    float largestRadius;
    uint32_t lowestIndex;
    uint32_t first;
    uint32_t count;
    uint32_t anyTeams;
    uint32_t allTeams;
    Hit allFlags;
  };
  struct Entry {
    uint64_t key;  // The squared distance, above the lowest index.
    uint32_t item;
    bool isTarget;
  };

  void buildNode(uint32_t number, uint32_t first, uint32_t count);
  void offer(Vec2 nearest, float radius, uint32_t index, uint32_t item, bool isTarget);
  void offerNode(uint32_t number);
  uint32_t teamOf(uint32_t target) const {
    return targets_.teamBits != nullptr ? targets_.teamBits[target] : 0;
  }

  Targets targets_;
  Buffer<uint64_t> order_;  // Each ends with a target's number.
  Buffer<Node> nodes_;
  Buffer<Entry> heap_;
  Vec2 from_;
  float range_ = 0;
  TargetFilter filter_;
};

}  // namespace gs
