#include "world/fight/unit_query.hpp"

#include "combat/zone.hpp"

namespace gs {

void UnitQuery::noteChange(uint32_t place) {
  if (!isCurrent_) return;
  const size_t at = std::lower_bound(changed_.begin(), changed_.end(), place) - changed_.begin();
  if (at < changed_.size() && changed_[at] == place) return;
  // At about this many, testing them has cost as much as a new index would.
  isCurrent_ = changed_.size() * changed_.size() < 4 * size_t{units_.places()} && changed_.push(place);
  if (isCurrent_) std::rotate(changed_.begin() + at, changed_.end() - 1, changed_.end());
}

bool UnitQuery::found(uint32_t /*asker*/, Hit* first, uint32_t hitCount) {
  std::span<Hit> hits(first, hitCount);
  if (!hits_.reserveMore(hits.size() + changed_.size())) return false;
  for (const Hit hit : hits) {
    if (!std::binary_search(changed_.begin(), changed_.end(), indexOf(hit))) hits_.pushReserved(hit);
  }
  return true;
}

const Buffer<uint32_t>* UnitQuery::ask(const Query& query) {
  if (!isCurrent_) changed_.clear();
  hits_.clear();
  isCurrent_ = (isCurrent_ || (index_.readPoses(units_) && index_.update(units_, 0))) &&
               index_.ask(0, query, *this) && index_.finish(*this);
  if (!isCurrent_) return nullptr;
  const float range = rangeOf(*query.shape) * 1.001F;
  for (const uint32_t place : changed_) {
    const Body& body = units_.bodies[place];
    const Vec2 position = units_.motions[place].position;
    const float reach = range + body.radius * 1.001F;
    if (lengthSquared(position - query.attacker.position) > reach * reach || body.gone ||
        place == query.filter.excludedIndex || !query.filter.passes(body.teamBit, 0)) {
      continue;
    }
    const Zone zone = zoneOf(*query.shape, query.attacker, position, body.radius);
    if (zone != Zone::kOutside) hits_.pushReserved(hitOf(place, zone));
  }
  if (!ids_.assign(1, 0) || !ids_.reserveMore(hits_.size())) return nullptr;
  for (const bool warned : {false, true}) {
    ids_[0] = ids_.size() - 1;
    for (const Hit hit : hits_) {
      if (isWarning(hit) == warned) ids_.pushReserved(units_.bodies[indexOf(hit)].id);
    }
  }
  return &ids_;
}

}  // namespace gs
