#include "combat/nearest_targets.hpp"

#include <bit>

namespace gs {
namespace {

constexpr uint32_t kLeafSize = 8;

constexpr auto kIsFarther = [](const auto& a, const auto& b) { return a.key > b.key; };

// Integers in the order of the floats.
uint32_t sortable(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

}  // namespace

bool NearestTargets::build(const Targets& targets) {
  targets_ = targets;
  const size_t nodes = 2 * std::bit_ceil(targets.count / kLeafSize + 1);
  if (!order_.resize(targets.count) || !nodes_.resize(nodes) || !heap_.reserve(targets.count + 1))
    return false;
  for (uint32_t target = 0; target < targets.count; ++target) order_[target] = target;
  if (targets.count > 0) buildNode(1, 0, targets.count);
  return true;
}

void NearestTargets::buildNode(uint32_t number, uint32_t first, uint32_t count) {
  const std::span<uint64_t> own = order_.span().subspan(first, count);
  const Vec2 some = targets_.positions[static_cast<uint32_t>(own[0])];
  Node node{some, some, 0, UINT32_MAX, first, count, 0, UINT32_MAX, UINT32_MAX};
  for (const uint64_t key : own) {
    const auto target = static_cast<uint32_t>(key);
    const Vec2 position = targets_.positions[target];
    node.min = {std::min(node.min.x, position.x), std::min(node.min.y, position.y)};
    node.max = {std::max(node.max.x, position.x), std::max(node.max.y, position.y)};
    node.largestRadius = std::max(node.largestRadius, targets_.radii[target]);
    node.lowestIndex = std::min(node.lowestIndex, indexOf(targets_.labels[target]));
    node.anyTeams |= teamOf(target);
    node.allTeams &= teamOf(target);
    node.allFlags &= targets_.labels[target];
  }
  nodes_[number] = node;
  if (count <= kLeafSize) return;
  const bool isWide = node.max.x - node.min.x >= node.max.y - node.min.y;
  for (uint64_t& key : own) {
    const Vec2 position = targets_.positions[static_cast<uint32_t>(key)];
    key = uint64_t{sortable(isWide ? position.x : position.y)} << 32 | static_cast<uint32_t>(key);
  }
  std::nth_element(own.begin(), own.begin() + count / 2, own.end());
  buildNode(2 * number, first, count / 2);
  buildNode(2 * number + 1, first + count / 2, count - count / 2);
}

void NearestTargets::offer(Vec2 nearest, float radius, uint32_t index, uint32_t item, bool isTarget) {
  const float squared = lengthSquared(from_ - nearest);
  const float reach = (range_ + radius) * 1.001F;
  if (squared > reach * reach) return;
  heap_.pushReserved({uint64_t{std::bit_cast<uint32_t>(squared)} << 32 | index, item, isTarget});
  std::push_heap(heap_.begin(), heap_.end(), kIsFarther);
}

void NearestTargets::offerNode(uint32_t number) {
  const Node& node = nodes_[number];
  if (!filter_.passes(filter_.keepTeams ? node.anyTeams : node.allTeams, node.allFlags)) return;
  offer({std::clamp(from_.x, node.min.x, node.max.x), std::clamp(from_.y, node.min.y, node.max.y)},
        node.largestRadius, node.lowestIndex, number, false);
}

void NearestTargets::start(Vec2 from, float range, const TargetFilter& filter) {
  from_ = from;
  range_ = range;
  filter_ = filter;
  heap_.clear();
  if (targets_.count > 0) offerNode(1);
}

std::optional<Hit> NearestTargets::next() {
  while (!heap_.empty()) {
    std::pop_heap(heap_.begin(), heap_.end(), kIsFarther);
    const Entry entry = heap_.pop();
    if (entry.isTarget) return targets_.labels[entry.item];
    const Node& node = nodes_[entry.item];
    if (node.count > kLeafSize) {
      offerNode(2 * entry.item);
      offerNode(2 * entry.item + 1);
      continue;
    }
    for (const uint64_t key : order_.span().subspan(node.first, node.count)) {
      const auto target = static_cast<uint32_t>(key);
      const Hit label = targets_.labels[target];
      if (indexOf(label) != filter_.excludedIndex && filter_.passes(teamOf(target), label))
        offer(targets_.positions[target], targets_.radii[target], indexOf(label), target, true);
    }
  }
  return std::nullopt;
}

}  // namespace gs
