#include "grid/reach.hpp"

namespace gs {

bool Reach::from(Cell start, Walkable& walkable, Diagonals diagonals, const Links& links) {
  while (!reached_.empty()) firstLink_[reached_.pop().region] = kNone;
  walkable_ = &walkable;
  regions_ = walkable.regions(diagonals);
  if (regions_ == nullptr) return false;
  home_ = regions_->regionOf(start);
  return links.empty() || followLinks(links.all());
}

bool Reach::followLinks(std::span<const Link> links) {
  if (firstLink_.size() < regions_->labelLimit() && !firstLink_.assign(regions_->labelLimit(), kNone))
    return false;
  if (!nextLink_.resize(links.size()) || !reached_.reserve(links.size() + 1)) return false;

  const auto works = [&](const Link& link) {
    return walkable_->isOpen(link.from) && walkable_->isOpen(link.to);
  };
  for (uint32_t link = 0; link < links.size(); ++link) {
    if (works(links[link]))
      nextLink_[link] = std::exchange(firstLink_[regions_->regionOf(links[link].from)], link);
  }
  const auto visit = [&](uint32_t region) {
    if (firstLink_[region] != kReached)
      reached_.pushReserved({region, std::exchange(firstLink_[region], kReached)});
  };
  visit(home_);
  for (size_t next = 0; next < reached_.size(); ++next) {
    for (uint32_t link = reached_[next].firstLink; link != kNone; link = nextLink_[link]) {
      visit(regions_->regionOf(links[link].to));
    }
  }
  for (const Link& link : links) {
    if (!works(link)) continue;
    uint32_t& first = firstLink_[regions_->regionOf(link.from)];
    if (first != kReached) first = kNone;
  }
  return true;
}

}  // namespace gs
