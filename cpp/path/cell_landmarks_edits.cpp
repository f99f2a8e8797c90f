// How CellLandmarks follows edits.
#include "grid/grid.hpp"
#include "path/cell_landmarks.hpp"

namespace gs {

bool CellLandmarks::noteEdits() {
  const TileJournal& journal = ground_->journal();
  const uint64_t seen = std::exchange(editsSeen_, journal.stamp());
  const bool linksChanged = linksSeen_ != ground_->map().linksVersion();
  linksSeen_ = ground_->map().linksVersion();
  if (seen == editsSeen_ && !linksChanged) return true;
  // Units four times too coarse still keep rounding within 1e-4.
  if (units_.toCost(1) > CostUnits::coarsestFor(*ground_).toCost(4) ||
      (hasTolls_ && !ground_->links().empty()) ||
      journal.areaSince(seen) > layout_.cellCount() / 8 + 16 * TileJournal::kTileCells) {
    return false;
  }
  const auto lookAt = [this](const CellBox& box) {
    evenGround_.refresh(*ground_, box);
    forCellsIn(box, [this](Cell cell) { offerAround(cell, measured_); });
  };
  journal.forBoxesSince(seen, [&](const CellBox& box) {
    lookAt(box.grown(1, 1).clippedTo(layout_.bounds()));
    // A cell that has opened may have opened links too.
    if (hasTolls_) return;
    forCellsIn(box, [this](Cell cell) {
      forLinksAt(cell, [this](const Link& link) { offerAround(link.to, measured_); });
    });
  });
  if (!linksChanged) return true;
  for (const Link& link : ground_->links().all()) {
    lookAt(CellBox::of(link.from));
    offerAround(link.to, measured_);
  }
  return true;
}

// At the prices of the flood that measured the lanes.
void CellLandmarks::offerAround(Cell cell, uint32_t lanes) {
  const float cost = ground_->cost(cell);
  if (cost == kBlocked) return;
  const int32_t index = layout_.indexOf(cell);
  const int32_t* const row = rowOf(cell);
  const Steps legal = ground_->cells().steps(mover_.diagonals);
  uint32_t steps = legal.from(index) | legal.into(index);
  // A fall spreads in one lane. Neighbours that are no farther in it need no price, and are told without a
  // branch.
  if (std::has_single_bit(lanes) && steps == 0xFF) {
    const int lane = std::countr_zero(lanes);
#pragma GCC unroll 8
    for (int step = 0; step < 8; ++step)
      steps ^= uint32_t{rowOf(cell + kSteps[step])[lane] <= row[lane]} << step;
  }
  for (; steps != 0; steps &= steps - 1) {
    const int step = std::countr_zero(steps);
    const Cell next = cell + kSteps[step];
    const float nextCost = ground_->cost(next);
    const float cheaper = simd::min(cost, nextCost);
    auto price = static_cast<int64_t>(
        units_.of(cheaper * ((kStraightSteps >> step & 1) != 0 ? 1 : mover_.diagonalCost)));
    if (hasTolls_ && cost != nextCost)
      price += static_cast<int64_t>(units_.of(cost) - units_.of(cheaper)) + toll(nextCost) - toll(cost);
    offer(next, row, price, lanes);
  }
  if (hasTolls_) return;
  forLinksAt(cell, [&](const Link& link) {
    if (ground_->isOpen(link.to)) offer(link.to, row, static_cast<int64_t>(units_.of(link)), lanes);
  });
}

[[gnu::always_inline]] inline void CellLandmarks::offer(Cell to, const int32_t* from, int64_t price,
                                                        uint32_t lanes) {
  int32_t* const row = &table_[rowNumberOf(to) * lanes_];
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    if (from[lane] + price < row[lane]) lower(to, lane, row[lane] = static_cast<int32_t>(from[lane] + price));
  }
}

// A lane that has too much to do is faster measured anew.
[[gnu::noinline]] void CellLandmarks::lower(Cell cell, uint32_t lane, int32_t distance) {
  Buffer<Falls::Fall>& queue = falls_[lane].queue;
  const bool fits = std::cmp_less(queue.size(), layout_.cellCount() / 128 + 1024);
  if ((measured_ >> lane & 1) != 0 && fits && queue.push({packCell(cell), distance})) {
    falling_ |= 1U << lane;
  } else {
    measured_ &= ~(1U << lane);
    clearFalls(lane);
  }
}

// Lanes take turns, so that a long job does not hold up the short ones.
void CellLandmarks::spreadFalls(int64_t& credit) {
  constexpr int32_t kTurn = 32;
  for (uint32_t lane = 0; falling_ != 0 && credit > 0; lane = (lane + 1) % lanes_) {
    auto& [queue, next] = falls_[lane];
    for (int32_t left = kTurn; left > 0 && next < queue.size(); --left, --credit) {
      const auto [packed, distance] = queue[next++];
      if (rowOf(unpackCell(packed))[lane] == distance) offerAround(unpackCell(packed), 1U << lane);
    }
    if (next == queue.size()) {
      clearFalls(lane);
    } else if (2 * next > queue.size()) {
      std::copy(queue.begin() + next, queue.end(), queue.begin());
      queue.resizeReserved(queue.size() - std::exchange(next, 0));
    }
  }
}

void CellLandmarks::clearFalls(uint32_t lane) {
  falls_[lane].queue.clear();
  falls_[lane].next = 0;
  falling_ &= ~(1U << lane);
}

}  // namespace gs
