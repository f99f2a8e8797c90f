#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "grid/bit_board.hpp"
#include "grid/cell.hpp"

namespace gs {

// Labels the connected areas of open cells. Each 32 × 32 tile is labelled alone and the tiles' pieces are
// then joined along their borders, so an edit relabels one tile instead of flooding the map.
class Regions {
 public:
  // With `cornersJoin`, cells that touch only at a corner are connected.
  explicit Regions(bool cornersJoin) : cornersJoin_(cornersJoin) {}

  // Notes that a cell with this set of open neighbours has opened or closed.
  void noteFlip(Cell cell, bool nowOpen, uint32_t openNeighbours);
  [[nodiscard]] bool repair(CellLayout layout, const BitBoard& rows, const BitBoard& columns);

  // For an open cell. Labels are below labelLimit(), and hold until the next edit.
  uint32_t regionOf(Cell cell) const { return roots_[firstPiece_[tileOf(cell)] + pieces_[pairOf(cell)]]; }
  uint32_t labelLimit() const { return roots_.size(); }

 private:
  static constexpr int32_t kTileBits = 5;
  static constexpr int32_t kTileSide = 1 << kTileBits;
  static constexpr uint16_t kStale = UINT16_MAX;

  int32_t tileOf(Cell cell) const { return (cell.y >> kTileBits) * tilesAcross_ + (cell.x >> kTileBits); }
  // Two open cells side by side are connected, so one label serves both.
  int32_t pairOf(Cell cell) const { return cell.y * tilesAcross_ * (kTileSide / 2) + (cell.x >> 1); }

  bool absorbFlip(Cell cell, bool nowOpen, uint32_t openNeighbours);
  uint16_t labelTile(Cell corner, int32_t rowCount, const BitBoard& rows);
  void joinAcross(const BitBoard& board, int32_t length, int32_t line, bool transposed);

  bool cornersJoin_;
  bool current_ = false;
  int32_t tilesAcross_ = 0;
  Buffer<uint16_t> pieces_;       // for each pair of cells, its piece within the tile
  Buffer<uint16_t> pieceCounts_;  // for each tile, or kStale
  Buffer<uint32_t> firstPiece_;   // for each tile, where its pieces start in roots_
  Buffer<uint32_t> roots_;
};

}  // namespace gs
