#include "grid/reach.hpp"

namespace gs {

bool Reach::from(Cell start, Walkable& walkable, Diagonals diagonals, const Links& links) {
  while (!reached_.empty()) isReached_[reached_.pop()] = 0;
  while (!hops_.empty()) firstHop_[hops_.pop().from] = kNone;
  walkable_ = &walkable;
  regions_ = walkable.regions(diagonals);
  if (regions_ == nullptr) return false;
  home_ = regions_->regionOf(start);
  const size_t ways = links.all().size() + regions_->exitCount();
  if (ways == 0) return true;

  const size_t labels = regions_->labelLimit();
  if ((firstHop_.size() < labels && !(isReached_.assign(labels, 0) && firstHop_.assign(labels, kNone))) ||
      !hops_.reserve(links.all().size()) || !reached_.reserve(std::min(ways + 1, labels))) {
    return false;
  }
  for (const Link& link : links.all()) {
    if (!walkable.isOpen(link.from) || !walkable.isOpen(link.to)) continue;
    const uint32_t from = regions_->regionOf(link.from);
    hops_.pushReserved({from, regions_->regionOf(link.to), std::exchange(firstHop_[from], hops_.size())});
  }
  spread_ = 0;
  visit(home_);
  return true;
}

void Reach::visit(uint32_t region) {
  if (std::exchange(isReached_[region], 1) == 0) reached_.pushReserved(region);
}

// With kNone, it goes as far as it can.
bool Reach::spreadTo(uint32_t region) {
  while (region == kNone || isReached_[region] == 0) {
    if (spread_ == reached_.size()) return false;
    const uint32_t from = reached_[spread_++];
    for (uint32_t hop = firstHop_[from]; hop != kNone; hop = hops_[hop].next) visit(hops_[hop].to);
    regions_->forExitsOf(from, [this](uint32_t to) { visit(to); });
  }
  return true;
}

std::span<const uint32_t> Reach::regions() {
  if (reached_.empty()) return {&home_, 1};
  spreadTo(kNone);
  return reached_.span();
}

}  // namespace gs
