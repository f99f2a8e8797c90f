#pragma once

#include "world/crowd/contacts.hpp"
#include "world/crowd/neighbours.hpp"
#include "world/crowd/walker.hpp"
#include "world/profile.hpp"

namespace gs {

// The phases of a tick that move units, in as many substeps as the crowd's speed calls for.
class Movement {
 public:
  Movement(const Grid& grid, Units& units, UndoLog<Order>& orders, UndoLog<Extras>& extras,
           const Router& router)
      : grid_(grid), units_(units), orders_(orders), extras_(extras), router_(router) {}

  // `start` is the motions as the tick began. False when out of memory.
  [[nodiscard]] bool run(const Census& census, const Motion* start, uint64_t tick, float seconds,
                         Profile& profile);

  // By place, for the tick that has just run. A course is the way that a unit walked, or zero.
  std::span<const Report> reports() const { return reports_.span(); }
  std::span<const Vec2> courses() const { return courses_.span(); }

 private:
  [[nodiscard]] bool followOrders(const Substep& substep, Profile& profile);
  [[nodiscard]] bool steer(const Pace& pace, Profile& profile);

  const Grid& grid_;
  Units& units_;
  UndoLog<Order>& orders_;
  UndoLog<Extras>& extras_;
  const Router& router_;
  Agents agents_;
  Neighbours neighbours_;
  Gatherings gatherings_;
  Sieges sieges_;
  Contacts contacts_;
  Buffer<Report> reports_;
  Buffer<Vec2> courses_;
};

}  // namespace gs
