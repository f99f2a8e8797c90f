#include "world/fight/unit_query.hpp"

#include "core/sort_keys.hpp"
#include "world/collider.hpp"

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

bool UnitQuery::findHits(const Query& query) {
  if (!isCurrent_) changed_.clear();
  hits_.clear();
  isCurrent_ = (isCurrent_ || (index_.readPoses(units_) && index_.update(units_, 0))) &&
               index_.ask(0, query, *this) && index_.finish(*this);
  if (!isCurrent_) return false;
  const auto test = [&](uint32_t place) {
    const Zone zone = zoneOfBody(units_, *query.shape, query.attacker, place);
    if (zone != Zone::kOutside) hits_.pushReserved(hitOf(place, zone));
  };
  if (index_.hasBuildings()) {
    const std::span<const Hit> candidates = hits_.span();
    hits_.clear();
    for (const Hit hit : candidates)
      units_.bodies[indexOf(hit)].isBuilding ? test(indexOf(hit)) : hits_.pushReserved(hit);
  }
  const float range = rangeOf(*query.shape) * 1.001F;
  for (const uint32_t place : changed_) {
    const Body& body = units_.bodies[place];
    const float reach = range + units_.extentOf(place) * 1.001F;
    if (lengthSquared(units_.motions[place].position - query.attacker.position) <= reach * reach &&
        !body.gone && place != query.filter.excludedIndex &&
        query.filter.passes(body.teamBit, flagsOf(body))) {
      test(place);
    }
  }
  return true;
}

template <class Accepts>
const Buffer<uint32_t>* UnitQuery::listIds(uint32_t limit, const Accepts& accepts) {
  if (!ids_.assign(1, 0) || !ids_.reserveMore(hits_.size())) return nullptr;
  for (const bool warned : {false, true}) {
    ids_[0] = ids_.size() - 1;
    for (const Hit hit : hits_) {
      if (isWarning(hit) == warned && ids_.size() - 1 - ids_[0] < limit && accepts(indexOf(hit)))
        ids_.pushReserved(units_.bodies[indexOf(hit)].id);
    }
  }
  return &ids_;
}

const Buffer<uint32_t>* UnitQuery::ask(const Query& query) {
  return findHits(query) ? listIds(UINT32_MAX, [](uint32_t /*place*/) { return true; }) : nullptr;
}

const Buffer<uint32_t>* UnitQuery::select(Query query, const Selection& selection) {
  const Vec2 eye = selection.lineOfSight ? clampToGrid(grid_, query.attacker.position) : Vec2{};
  CellBox ownCells = kNoCells;
  if (selection.lineOfSight && grid_.isCovered(cellOf(eye))) {
    if (!findHits({&index_.circleOver(0), {eye}, {}})) return nullptr;
    // Of several, the one that was added first.
    uint32_t own = kNoUnit;
    for (const Hit hit : hits_) {
      if (units_.cellsOf(indexOf(hit), grid_.layout()).contains(cellOf(eye)))
        own = std::min(own, indexOf(hit));
    }
    if (own != kNoUnit) ownCells = units_.cellsOf(own, grid_.layout());
  }
  query.filter.skippedFlags = flagsSkippedBy(selection.layers);
  if (!findHits(query) || !keys_.reserve(hits_.size())) return nullptr;
  // By place, and then by the halves of a score's bits, which are made to sort as it does.
  for (const int shift : {-1, 0, 32}) {
    sortStably(hits_.span(), keys_.data(), [&](Hit hit) {
      if (shift < 0) return indexOf(hit);
      const auto bits =
          std::bit_cast<int64_t>(scoreOf(units_, selection.priority, query.attacker.position, indexOf(hit)));
      return static_cast<uint32_t>((bits ^ (bits < 0 ? -1 : INT64_MIN)) >> shift);
    });
  }
  return listIds(selection.limit, [&](uint32_t place) {
    return !selection.lineOfSight ||
           sees(grid_, eye, units_.motions[place].position, ownCells, units_.cellsOf(place, grid_.layout()));
  });
}

}  // namespace gs
