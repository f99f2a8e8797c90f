#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "grid/bit_board.hpp"
#include "grid/cell.hpp"

namespace gs {

class Walkable;

// Labels the connected areas of open cells. Each 32 × 32 tile is labelled alone and the tiles' pieces are
// then joined along their borders, so an edit relabels one tile instead of flooding the map. Among bars, only
// steps that go both ways connect, and those that go one way are listed as exits from region to region.
class Regions {
 public:
  // With `cornersJoin`, cells that touch only at a corner are connected.
  explicit Regions(bool cornersJoin) : cornersJoin_(cornersJoin) {}

  // Notes that a cell with this set of open neighbours has opened or closed.
  void noteFlip(Cell cell, bool nowOpen, uint32_t openNeighbours);
  void noteBars(const CellBox& box);
  [[nodiscard]] bool repair(const Walkable& walkable, bool isBarred);

  // For an open cell. Labels are below labelLimit(), and hold until the next edit.
  uint32_t regionOf(Cell cell) const { return roots_[firstPiece_[tileOf(cell)] + pieces_[pairOf(cell)]]; }
  uint32_t labelLimit() const { return roots_.size(); }

  size_t exitCount() const { return exits_.size(); }
  // Calls visit(region) for each region that one step leads to from this one.
  template <class Visit>
  void forExitsOf(uint32_t region, const Visit& visit) const {
    for (uint32_t exit = exits_.empty() ? kNoExit : firstExit_[region]; exit != kNoExit;
         exit = exits_[exit].next)
      visit(exits_[exit].to);
  }
  // For each label, one that it shares with all that exits join it to, either way. False when out of memory.
  [[nodiscard]] bool joinByExits(Buffer<uint32_t>& labels) const;

 private:
  static constexpr int32_t kTileBits = 5;
  static constexpr int32_t kTileSide = 1 << kTileBits;
  static constexpr uint16_t kStale = UINT16_MAX;
  static constexpr uint32_t kNoExit = UINT32_MAX;

  struct Exit {
    uint32_t to;
    uint32_t next;
  };

  static void unite(uint32_t* parents, uint32_t a, uint32_t b);

  int32_t tileOf(Cell cell) const { return (cell.y >> kTileBits) * tilesAcross_ + (cell.x >> kTileBits); }
  // With no bars, two open cells side by side are connected, so one label serves both.
  int32_t pairOf(Cell cell) const { return (cell.y * tilesAcross_ * kTileSide + cell.x) >> int{!isBarred_}; }

  bool absorbFlip(Cell cell, bool nowOpen, uint32_t openNeighbours);
  uint16_t labelTile(Cell corner, int32_t rowCount, const BitBoard& rows);
  void joinAcross(const BitBoard& board, int32_t length, int32_t line, bool transposed);

  // barred_regions.cpp
  uint16_t labelBarredTile(const Walkable& walkable, const CellBox& tile);
  [[nodiscard]] bool listContacts(const Walkable& walkable, const CellBox& tile,
                                  Buffer<uint64_t>& contacts) const;
  [[nodiscard]] bool refreshContacts(const Walkable& walkable);
  [[nodiscard]] bool joinContacts();

  bool cornersJoin_;
  bool isBarred_ = false;
  bool current_ = false;
  int32_t tilesAcross_ = 0;
  Buffer<uint16_t> pieces_;       // for each pair of cells, its piece within the tile
  Buffer<uint16_t> pieceCounts_;  // for each tile, or kStale
  Buffer<uint32_t> firstPiece_;   // for each tile, where its pieces start in roots_
  Buffer<uint32_t> roots_;

  // Only among bars.
  Buffer<uint64_t> contacts_;       // from piece to piece, tile after tile
  Buffer<uint32_t> contactCounts_;  // for each tile
  Buffer<uint8_t> relabelled_;      // for each tile, whether its pieces are newer than the contacts
  Buffer<uint32_t> firstExit_;      // for each label
  Buffer<Exit> exits_;
};

}  // namespace gs
