#pragma once

#include "world/fight/unit_index.hpp"

namespace gs {

// How `select` narrows and orders the hits of a query.
struct Selection {
  Layers layers = Layers::kAll;
  Priority priority = Priority::kNearest;
  uint32_t limit = 0;  // For each zone.
  bool lineOfSight = false;
};

// Answers questions about the units in a shape between ticks. The few that have changed since it built its
// index are tested one by one, so a game may ask and change by turns.
class UnitQuery final : UnitIndex::Listener {
 public:
  UnitQuery(const Grid& grid, const Units& units, UnitIndex& index)
      : grid_(grid), units_(units), index_(index) {}

  // For when a unit has come, gone, moved, or changed its size, team or layer.
  void noteChange(uint32_t place);
  // For when the index has been used for something else, or any unit may have changed.
  void forget() { isCurrent_ = false; }

  // The ids, after one word that says how many are in the attack zone, which come first. Null when out of
  // memory.
  const Buffer<uint32_t>* ask(const Query& query);
  // With sight, the attacker must be on the grid.
  const Buffer<uint32_t>* select(Query query, const Selection& selection);

 private:
  bool found(uint32_t asker, Hit* first, uint32_t hitCount) override;
  [[nodiscard]] bool findHits(const Query& query);
  template <class Accepts>
  const Buffer<uint32_t>* listIds(uint32_t limit, const Accepts& accepts);

  const Grid& grid_;
  const Units& units_;
  UnitIndex& index_;
  bool isCurrent_ = false;
  Buffer<uint32_t> changed_;  // Places, in order.
  Buffer<Hit> hits_;
  Buffer<uint32_t> ids_;
  Buffer<uint64_t> keys_;
};

}  // namespace gs
