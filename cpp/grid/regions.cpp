#include "grid/regions.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "grid/walkable.hpp"

namespace gs {
namespace {

uint32_t findRoot(uint32_t* parents, uint32_t item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

uint32_t runStarts(uint32_t bits) { return bits & ~(bits << 1); }

// Calls touch(place in a, place in b) at least once for each two runs of adjacent lines that touch.
template <class Touch>
void forEachContact(uint64_t a, uint64_t b, bool cornersJoin, const Touch& touch) {
  const auto each = [&](uint32_t places, int32_t shiftA, int32_t shiftB) {
    for (; places != 0; places &= places - 1) {
      const int32_t place = std::countr_zero(places);
      touch(place + shiftA, place + shiftB);
    }
  };
  each(runStarts(a & b), 0, 0);
  if (!cornersJoin) return;
  each(a & ~b & b >> 1, 0, 1);
  each(b & ~a & a >> 1, 1, 0);
}

// Whether a cell's open neighbours are connected around it, so that they do not depend on it.
bool neighboursHoldTogether(uint32_t open) {
  const uint32_t bridges = legalStepTable(Diagonals::kNoCorners)[open] & ~kStraightSteps;
  return std::popcount(open & kStraightSteps) - std::popcount(bridges) <= 1;
}

}  // namespace

// The lower root wins, so a parent never comes after its child and one pass in order flattens the forest.
void Regions::unite(uint32_t* parents, uint32_t a, uint32_t b) {
  a = findRoot(parents, a);
  b = findRoot(parents, b);
  parents[std::max(a, b)] = std::min(a, b);
}

void Regions::noteFlip(Cell cell, bool nowOpen, uint32_t openNeighbours) {
  if (pieceCounts_.empty()) return;
  pieceCounts_[tileOf(cell)] = kStale;
  current_ = current_ && absorbFlip(cell, nowOpen, openNeighbours);
}

void Regions::noteBars(const CellBox& box) {
  if (!isBarred_ || pieceCounts_.empty()) return;
  forCellsIn(
      {{box.min.x >> kTileBits, box.min.y >> kTileBits}, {box.max.x >> kTileBits, box.max.y >> kTileBits}},
      [this](Cell tile) { pieceCounts_[tile.y * tilesAcross_ + tile.x] = kStale; });
  current_ = false;
}

// Most edits neither split nor join anything, and then the labels can stand.
bool Regions::absorbFlip(Cell cell, bool nowOpen, uint32_t openNeighbours) {
  if (cornersJoin_ || isBarred_ || !neighboursHoldTogether(openNeighbours)) return false;
  if (!nowOpen) return true;
  for (const Cell step :
       {Cell{1 - 2 * (cell.x & 1), 0}, Cell{2 * (cell.x & 1) - 1, 0}, Cell{0, -1}, Cell{0, 1}}) {
    if ((openNeighbours & stepBit(step.x, step.y)) != 0 && tileOf(cell + step) == tileOf(cell)) {
      pieces_[pairOf(cell)] = pieces_[pairOf(cell + step)];
      return true;
    }
  }
  return false;
}

bool Regions::repair(const Walkable& walkable, bool isBarred) {
  if (isBarred != isBarred_) {
    *this = Regions(cornersJoin_);
    isBarred_ = isBarred;
  }
  if (current_) return true;
  const CellLayout layout = walkable.layout();
  const BitBoard& rows = walkable.rows().open();
  if (pieceCounts_.empty()) {
    tilesAcross_ = (layout.width + kTileSide - 1) / kTileSide;
    const int32_t tiles = tilesAcross_ * ((layout.height + kTileSide - 1) / kTileSide);
    if (!pieces_.resize(pairOf({0, layout.height})) || !firstPiece_.resize(tiles) ||
        (isBarred_ && (!contactCounts_.assign(tiles, 0) || !relabelled_.resize(tiles))) ||
        !pieceCounts_.assign(tiles, kStale)) {
      return false;
    }
  }

  uint32_t total = 0;
  for (int32_t y = 0, tile = 0; y < layout.height; y += kTileSide) {
    for (int32_t x = 0; x < layout.width; x += kTileSide, ++tile) {
      if (pieceCounts_[tile] == kStale) {
        const CellBox box = CellBox::of({x, y}).grown(0, kTileSide - 1).clippedTo(layout.bounds());
        pieceCounts_[tile] =
            isBarred_ ? labelBarredTile(walkable, box) : labelTile(box.min, box.max.y - y + 1, rows);
      }
      firstPiece_[tile] = total;
      total += pieceCounts_[tile];
    }
  }
  roots_.clear();
  if (!roots_.reserveMore(total)) return false;
  roots_.resizeReserved(total);
  std::iota(roots_.begin(), roots_.end(), 0);

  if (isBarred_) return current_ = refreshContacts(walkable) && joinContacts();

  for (int32_t y = kTileSide; y < layout.height; y += kTileSide) joinAcross(rows, layout.width, y, false);
  for (int32_t x = kTileSide; x < layout.width; x += kTileSide)
    joinAcross(walkable.columns().open(), layout.height, x, true);
  for (uint32_t& root : roots_) root = roots_[root];
  current_ = true;
  return true;
}

uint16_t Regions::labelTile(Cell corner, int32_t rowCount, const BitBoard& rows) {
  std::array<uint32_t, kTileSide * kTileSide / 2> runs;
  uint32_t runCount = 0;
  uint32_t above = 0;
  for (int32_t row = 0; row < rowCount; ++row) {
    const auto bits = static_cast<uint32_t>(rows.window(corner.x, corner.y + row));
    const uint32_t first = runCount;
    const uint32_t firstAbove = first - std::popcount(runStarts(above));
    for (int32_t left = std::popcount(runStarts(bits)); left > 0; --left, ++runCount)
      runs[runCount] = runCount;
    const auto runAt = [](uint32_t line, int32_t place) {
      return std::popcount(runStarts(line) << (31 - place)) - 1;
    };
    forEachContact(above, bits, cornersJoin_, [&](int32_t upper, int32_t lower) {
      unite(runs.data(), firstAbove + runAt(above, upper), first + runAt(bits, lower));
    });
    above = bits;
  }

  uint16_t pieceCount = 0;
  for (uint32_t run = 0; run < runCount; ++run) runs[run] = runs[run] == run ? pieceCount++ : runs[runs[run]];

  const uint32_t* piece = runs.data();
  for (int32_t row = 0; row < rowCount; ++row) {
    uint16_t* pairs = &pieces_[pairOf({corner.x, corner.y + row})];
    // Each run is painted to the end of the row, and the next one paints over it.
    for (uint32_t starts = runStarts(rows.window(corner.x, corner.y + row)); starts != 0;
         starts &= starts - 1) {
      std::fill(pairs + std::countr_zero(starts) / 2, pairs + kTileSide / 2, *piece++);
    }
  }
  return pieceCount;
}

void Regions::joinAcross(const BitBoard& board, int32_t length, int32_t line, bool transposed) {
  const auto pieceAt = [&](int32_t place, int32_t inLine) {
    return regionOf(transposed ? Cell{inLine, place} : Cell{place, inLine});
  };
  for (int32_t start = 0; start < length; start += kTileSide) {
    forEachContact(board.window(start, line - 1), board.window(start, line), cornersJoin_,
                   [&](int32_t a, int32_t b) {
                     unite(roots_.data(), pieceAt(start + a, line - 1), pieceAt(start + b, line));
                   });
  }
}

}  // namespace gs
