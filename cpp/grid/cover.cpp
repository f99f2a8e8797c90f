// How a Grid lays buildings over its ground. Only tiles that have had one take memory.
#include "grid/grid.hpp"

namespace gs {

Grid::Cover* Grid::coverAt(Cell cell) const {
  constexpr int32_t kSide = TileJournal::kTileSide;
  const uint32_t end = coverEnds_.empty() ? 0 : coverEnds_[journal_.tileOf(cell)];
  return end > 0 ? &covers_[end - 1 - cell.y % kSide * kSide - cell.x % kSide] : nullptr;
}

bool Grid::reserveCover(const CellBox& box) {
  if (box.empty()) return true;
  bool complete = !coverEnds_.empty() || coverEnds_.assign(journal_.tileCount(), 0);
  journal_.forTilesIn(box, [&](uint32_t tile) {
    if (!complete || coverEnds_[tile] > 0 || !(complete = covers_.reserveMore(TileJournal::kTileCells)))
      return;
    for (int32_t cell = 0; cell < TileJournal::kTileCells; ++cell) covers_.pushReserved({});
    coverEnds_[tile] = covers_.size();
  });
  return complete;
}

void Grid::cover(const CellBox& box, int32_t change) {
  if (box.empty()) return;
  journal_.forTilesIn(box, [&](uint32_t tile) {
    const CellBox part = box.clippedTo(journal_.boxOf(tile));
    std::array<float, TileJournal::kTileCells> costs;
    float* next = costs.data();
    forCellsIn(part, [&](Cell cell) {
      Cover& cover = *coverAt(cell);
      cover = {cover.buildings + change, costBeneath(cell)};
      *next++ = cover.buildings > 0 ? kBlocked : cover.cost;
    });
    writeCosts(part, costs.data(), 1, part.max.x - part.min.x + 1);
  });
}

void Grid::writeBeneath(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride) {
  if (covers_.empty()) return writeCosts(box, source, cellStride, rowStride);
  journal_.forTilesIn(box, [&](uint32_t tile) {
    const CellBox part = box.clippedTo(journal_.boxOf(tile));
    std::array<float, TileJournal::kTileCells> costs;
    float* next = costs.data();
    forCellsIn(part, [&](Cell cell) {
      const float cost = source[(cell.y - box.min.y) * rowStride + (cell.x - box.min.x) * cellStride];
      *next++ = isCovered(cell) ? kBlocked : cost;
      if (isCovered(cell) && std::exchange(coverAt(cell)->cost, cost) != cost)
        journal_.note(CellBox::of(cell));
    });
    writeCosts(part, costs.data(), 1, part.max.x - part.min.x + 1);
  });
}

}  // namespace gs
