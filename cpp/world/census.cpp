#include "world/census.hpp"

#include <bit>

#include "world/footing.hpp"

namespace gs {

uint32_t Census::sizeFor(uint32_t places) { return std::bit_ceil(places + places / 4 + 2); }

Census::Entry& Census::entryFor(const Units& units, uint32_t place) {
  const Order& order = units.orders[place];
  const Body& body = units.bodies[place];
  // Two goals that share a key by chance only make a crowd seem larger than it is.
  constexpr uint32_t kMix = 0x9E3779B9;
  const uint32_t goal = order.kind == OrderKind::kChase ? ~order.quarry : packCell(cellOf(order.goal));
  const uint32_t key = (goal * kMix + (body.flying ? 0 : Footing::sizeFor(body.radius))) * kMix;
  const uint32_t mask = entries_.size() - 1;
  uint32_t slot = key >> std::countl_zero(mask);
  while (entries_[slot].key != key && entries_[slot].key != 0) slot = (slot + 1) & mask;
  entries_[slot].key = key;
  return entries_[slot];
}

const Census::Entry& Census::of(const Units& units, uint32_t place) {
  if (entries_.empty()) {
    entries_.resizeReserved(sizeFor(units.places()));
    std::fill(entries_.begin(), entries_.end(), Entry{});
    for (uint32_t other = 0; other < units.places(); ++other) {
      const Order& order = units.orders[other];
      const Body& body = units.bodies[other];
      if (!body.moves()) continue;
      if (order.kind != OrderKind::kNone) ++entryFor(units, other).travellers;
      if (order.activity == Activity::kArrived)
        entryFor(units, other).arrivedArea += body.radius * body.radius;
    }
  }
  return entryFor(units, place);
}

}  // namespace gs
