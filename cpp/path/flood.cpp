#include "path/flood.hpp"

#include "core/simd.hpp"

namespace gs {
namespace {

using simd::F64x2;
using simd::I64x2;

// For each set of steps, its members, one a byte.
constexpr auto kStepLists = [] {
  std::array<uint64_t, 256> lists{};
  for (uint32_t set = 1; set < 256; ++set) lists[set] = lists[set & (set - 1)] << 8 | std::countr_zero(set);
  return lists;
}();

// A value for each of the eight steps, in pairs.
using Around = std::array<I64x2, 4>;

template <int kPair>
I64x2 labelsAfter(I64x2 units) {
  constexpr auto kLow = [](int step) { return FloodLabel::kRankOfStep[step] << 1 | FloodLabel::kQueued; };
  return units << FloodLabel::kCostShift | I64x2{kLow(2 * kPair), kLow(2 * kPair + 1)};
}

// Negative where `offered` is lower. It wraps, since what is offered to a wall is no true price.
I64x2 minus(I64x2 offered, I64x2 known) {
  return reinterpret_cast<I64x2>(reinterpret_cast<simd::U64x2>(offered) -
                                 reinterpret_cast<simd::U64x2>(known));
}

uint32_t negativeLanes(I64x2 a, I64x2 b) {
  using simd::I32x4;
  return simd::bitmask(
      I32x4{__builtin_shufflevector(reinterpret_cast<I32x4>(a), reinterpret_cast<I32x4>(b), 1, 3, 5, 7)});
}

}  // namespace

bool Flood::State::allocate(CellLayout layout) {
  return labels.resize(layout.paddedCount()) && touched.resize((layout.paddedCount() >> kBlockBits) + 1);
}

void Flood::State::forget() {
  std::ranges::fill(labels, FloodLabel{});
  std::ranges::fill(touched, 1);
}

Flood::Flood(Ground& ground, const Walkable& walkable, const Mover& mover, CostUnits units, Pricing pricing,
             State& state)
    : ground_(ground),
      walkable_(walkable),
      steps_(walkable.steps(mover.diagonals)),
      diagonalCost_(mover.diagonalCost),
      units_(units),
      pricing_(pricing),
      labels_(state.labels.data()),
      touched_(state.touched.data()),
      bucketBits_(static_cast<int32_t>(std::bit_width(units.of(ground.costSummary().cheapest))) - 1 +
                  FloodLabel::kCostShift) {}

[[gnu::always_inline]] inline void Flood::push(int32_t index) {
  const uint64_t key = labels_[index].bits >> bucketBits_;
  const uint64_t difference = key ^ cursor_;
  const uint32_t far = std::bit_width(difference / kNearBuckets) + kNearBuckets - 1;
  const uint32_t number = far < kNearBuckets ? key % kNearBuckets : std::min(far, kBuckets - 1);
  if (!buckets_[number].push(index)) complete_ = false;
  used_ |= uint64_t{1} << number;
}

[[gnu::noinline]] void Flood::pushOne(int32_t index) { push(index); }

[[gnu::noinline]] void Flood::offer(Cell cell, int64_t units) {
  const int32_t index = ground_.layout().indexOf(cell);
  const int64_t label = units << FloodLabel::kCostShift | FloodLabel::kQueued;
  if (!walkable_.isOpen(cell) || label >= labels_[index].bits) return;
  labels_[index].bits = label;
  pushOne(index);
}

void Flood::requeue(int32_t index) {
  FloodLabel& label = labels_[index];
  if (!label.isReached() || (label.bits & FloodLabel::kQueued) != 0) return;
  label.bits |= FloodLabel::kQueued;
  pushOne(index);
}

bool Flood::run() {
  while (used_ != 0 && complete_) {
    const uint32_t number = std::countr_zero(used_);
    used_ &= used_ - 1;
    taken_.clear();
    std::swap(taken_, buckets_[number]);
    if (number >= kNearBuckets) {
      spreadFarBucket();
      continue;
    }
    for (size_t first = 0; first < taken_.size(); first += kBatch)
      settle(taken_.span().subspan(first, std::min<size_t>(kBatch, taken_.size() - first)));
  }
  return complete_;
}

// Cells that a lower label has queued again may have been settled since.
void Flood::spreadFarBucket() {
  const auto isQueued = [this](int32_t index) { return (labels_[index].bits & FloodLabel::kQueued) != 0; };
  int64_t least = INT64_MAX;
  for (const int32_t index : taken_) least = std::min(least, isQueued(index) ? labels_[index].bits : least);
  if (least == INT64_MAX) return;
  cursor_ = least >> bucketBits_;
  for (const int32_t index : taken_) {
    if (isQueued(index)) pushOne(index);
  }
}

// Works in passes that have no branches to mispredict, so that the processor waits for many cache misses at
// once.
void Flood::settle(std::span<const int32_t> batch) {
  const int32_t stride = ground_.layout().stride();
  const std::array<int32_t, 8> offsets = stepOffsets(ground_.layout());
  const Steps legal = steps_;
  const CostUnits units = units_;
  const Pricing pricing = pricing_;
  const F64x2 diagonalFirst{diagonalCost_, 1};
  const F64x2 straightFirst{1, diagonalCost_};
  const float* const costs = ground_.costs();
  FloodLabel* const labels = labels_;
  uint8_t* const touched = touched_;

  std::array<Around, kBatch> offered;
  std::array<uint8_t, kBatch * 8> offers;  // 8 × the place in the batch, plus the step
  uint32_t offerCount = 0;
  for (uint32_t place = 0; place < batch.size(); ++place) {
    const int32_t index = batch[place];
    FloodLabel* const here = labels + index;
    const I64x2 soFar = I64x2{} + here->units();
    const F64x2 cost{costs[index], costs[index]};
    uint32_t steps = legal.into(index);
    Around prices;
    if (pricing == Pricing::kToSources) {
      // The flood runs against the direction of travel, so every step from here pays for this cell.
      prices[0] = prices[1] = units.of(cost * diagonalFirst);
      prices[2] = prices[3] = __builtin_shufflevector(prices[0], prices[0], 1, 0);
    } else {
      steps |= legal.from(index);
      const I64x2 tolled = I64x2{} - int64_t{pricing == Pricing::kEitherWayWithTolls};
      const auto price = [&](int32_t first, int32_t second, F64x2 lengths) {
        const F64x2 cheaper = simd::min(cost, F64x2{costs[index + first], costs[index + second]});
        return units.of(cheaper * lengths) + ((units.of(cost) - units.of(cheaper)) & tolled);
      };
      prices = {price(-stride - 1, -stride, diagonalFirst), price(1 - stride, -1, diagonalFirst),
                price(1, stride - 1, straightFirst), price(stride, stride + 1, straightFirst)};
    }
    const Around made{labelsAfter<0>(soFar + prices[0]), labelsAfter<1>(soFar + prices[1]),
                      labelsAfter<2>(soFar + prices[2]), labelsAfter<3>(soFar + prices[3])};
    steps &= negativeLanes(minus(made[0], simd::load<I64x2>(here - stride - 1)),
                           minus(made[1], I64x2{here[1 - stride].bits, here[-1].bits})) |
             negativeLanes(minus(made[2], I64x2{here[1].bits, here[stride - 1].bits}),
                           minus(made[3], simd::load<I64x2>(here + stride)))
                 << 4;
    offered[place][0] = made[0];
    offered[place][1] = made[1];
    offered[place][2] = made[2];
    offered[place][3] = made[3];
    simd::store(&offers[offerCount], kStepLists[steps] + place * uint64_t{0x0808080808080808});
    offerCount += std::popcount(steps);
  }
  for (const int32_t index : batch) {
    labels[index].bits &= ~FloodLabel::kQueued;
    touched[index >> kBlockBits] = 1;
  }

  // Several cells of the batch may have made an offer to the same neighbour. One that is queued under the
  // right key already stays there.
  const int64_t placeInQueue = -(int64_t{1} << bucketBits_) | FloodLabel::kQueued;
  std::array<int32_t, kBatch * 8> moved;
  uint32_t movedCount = 0;
  for (const uint8_t offer : std::span(offers).first(offerCount)) {
    const int32_t index = batch[offer / 8] + offsets[offer % 8];
    const int64_t known = labels[index].bits;
    const int64_t label =
        std::min(known, simd::load<int64_t>(reinterpret_cast<char*>(offered.data()) + 8 * offer));
    labels[index].bits = label;
    moved[movedCount] = index;
    movedCount += uint32_t{((known ^ label) & placeInQueue) != 0};
  }
  for (const int32_t index : std::span(moved).first(movedCount)) push(index);
  if (ground_.links().empty()) return;
  for (const int32_t index : batch) offerLinks(index);
}

// A link may be cheaper than a bucket is wide. The cell that it improves is then settled again.
[[gnu::noinline]] void Flood::offerLinks(int32_t index) {
  const Cell cell = ground_.layout().cellAt(index);
  const Links& links = ground_.links();
  for (const auto side : {links.arriving(cell),
                          pricing_ == Pricing::kToSources ? std::span<const Link>() : links.leaving(cell)}) {
    for (const Link& link : side)
      offer(link.to, labels_[index].units() + static_cast<int64_t>(units_.of(link)));
  }
}

}  // namespace gs
