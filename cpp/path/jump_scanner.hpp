// Finds the successors of a jump point by scanning bitboards, with the turning points on diagonals left out
// (Harabor and Grastien, "Improving Jump Point Search", 2014). Without diagonals, vertical sweeps take their
// place.
#pragma once

#include <span>

#include "grid/walkable.hpp"
#include "path/scan_memory.hpp"

namespace gs {

class JumpScanner {
 public:
  struct Successor {
    uint32_t cell;  // packed
    uint32_t cost;  // from the start, in the units of waypoints.hpp
  };

  // Room for the successors of any one cell. False when out of memory.
  [[nodiscard]] static bool makeRoom(CellLayout layout, Buffer<Successor>& room) {
    return room.resize(4 * layout.height + 16);
  }

  JumpScanner(const Walkable& walkable, bool diagonals, Buffer<Successor>& room)
      : walkable_(walkable), room_(room.data()), diagonals_(diagonals) {}

  // Makes sweeps end or pause when they are of no use in getting to the goal. FinalLeg finds the goal itself.
  void aimAt(Cell goal, ScanMemory& memory);

  // `travelled` is the offset from the jump point before, which is zero at the start.
  std::span<const Successor> expand(Cell cell, Cell travelled, uint32_t cost) {
    return {room_, expand(packCell(cell), travelled.x, travelled.y, cost)};
  }
  // How many cells the sweeps have crossed since this was last asked.
  uint32_t takeSweptCount() { return std::exchange(swept_, 0); }

 private:
  template <int kDx, int kDy>
  struct Track;

  bool aimed() const { return memory_ != nullptr; }
  // WebAssembly passes structs through memory, so the calls that are not inlined take packed cells.
  Successor* expand(uint32_t cell, int32_t travelledX, int32_t travelledY, uint32_t cost);
  // Each of these appends at `next`.
  template <class AnyTrack>
  bool jump(const AnyTrack& track, Cell from, uint32_t cost, uint32_t shortestChecked,
            Successor*& next) const;
  template <int kDx, int kDy>
  Successor* run(uint32_t from, uint32_t cost, Successor* next) const;
  template <int kDx, int kDy>
  Successor* sweep(uint32_t from, uint32_t cost, Successor* next) const;
  template <int kDx, int kDy>
  Successor* afterStraight(uint32_t from, uint32_t cost, Successor* next) const;
  Successor* fanOut(uint32_t from, Cell travelled, uint32_t cost, Successor* next) const;

  const Walkable& walkable_;
  Successor* room_;
  bool diagonals_;
  Cell goal_;
  ScanMemory* memory_ = nullptr;
  mutable uint32_t swept_ = 0;
  uint32_t shortestInSweeps_ = UINT32_MAX;
  uint32_t shortestFromPoint_ = UINT32_MAX;
};

}  // namespace gs
