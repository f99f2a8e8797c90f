// Dijkstra's algorithm over a whole map. Its buckets are no wider than the cheapest step, so the cells in one
// cannot improve each other and need no sorting (Dinitz, 1978). Far buckets are merged, as in a radix heap.
#pragma once

#include <span>

#include "path/cost_units.hpp"
#include "path/request.hpp"

namespace gs {

// A cell's cost so far, then the rank of the step that led to it, then whether it is queued. Ranks settle
// ties, so labels end the same whatever the order of the work.
struct FloodLabel {
  static constexpr int32_t kCostShift = 4;
  static constexpr int64_t kQueued = 1;
  static constexpr int64_t kUnreached = INT64_MAX - kQueued;
  // Diagonal steps tend to be offered first, so letting them win spares a second offer.
  static constexpr std::array<uint8_t, 8> kRankOfStep{0, 4, 1, 5, 6, 2, 7, 3};
  static constexpr std::array<uint8_t, 8> kStepOfRank{0, 2, 5, 7, 1, 3, 4, 6};

  bool isReached() const { return bits != kUnreached; }
  // Reached, and no source.
  bool hasParent() const { return isReached() && units() != 0; }
  int64_t units() const { return bits >> kCostShift; }
  uint32_t rank() const { return bits >> 1 & 7; }

  int64_t bits = kUnreached;
};

class Flood {
 public:
  enum class Pricing : int32_t {
    // What it costs to walk to a source.
    kToSources,
    // Any move may be made either way, at the price of the cheaper cell.
    kEitherWay,
    // The same, plus what the cell that the flood leaves costs more than that. See CellLandmarks::hasTolls.
    kEitherWayWithTolls
  };

  static constexpr int32_t kBlockBits = 6;

  // Both arrays go by CellLayout index. `touched` gets a 1 for each block in which a label falls.
  struct State {
    [[nodiscard]] bool allocate(CellLayout layout);
    void forget();

    Buffer<FloodLabel> labels;
    Buffer<uint8_t> touched;
  };

  Flood(Ground& ground, const Walkable& walkable, const Mover& mover, CostUnits units, Pricing pricing,
        State& state);

  // Closed cells are left out.
  void addSource(Cell cell) { offer(cell, 0); }
  // Has a cell that has been reached make its offers again.
  void requeue(int32_t index);
  // Lowers labels until no move can. False when out of memory.
  [[nodiscard]] bool run();

 private:
  static constexpr uint32_t kBatch = 32;
  static constexpr uint32_t kNearBuckets = 32;
  static constexpr uint32_t kBuckets = 64;

  void offer(Cell cell, int64_t units);
  void push(int32_t index);
  void pushOne(int32_t index);
  void spreadFarBucket();
  void settle(std::span<const int32_t> batch);
  void offerLinks(int32_t index);

  const Ground& ground_;
  const Walkable& walkable_;
  Steps steps_;
  double diagonalCost_;
  CostUnits units_;
  Pricing pricing_;
  FloodLabel* labels_;
  uint8_t* touched_;
  int32_t bucketBits_;
  bool complete_ = true;
  uint64_t cursor_ =
      0;  // A key of the near buckets. A far one holds those that first differ from it in one bit.
  uint64_t used_ = 0;  // A bit for each bucket.
  std::array<Buffer<int32_t>, kBuckets> buckets_;
  Buffer<int32_t> taken_;
};

}  // namespace gs
