#include "world/routes/fast_march.hpp"

#include "core/sort_keys.hpp"
#include "world/unit.hpp"

namespace gs {
namespace {

enum Side { kLeft, kRight, kUp, kDown };

// A cell's state. The four lowest bits are the sides that it was first reached from, at most one on each
// axis.
constexpr uint8_t kFromAcross = 1 << kLeft | 1 << kRight;
constexpr uint8_t kFromAlong = 1 << kUp | 1 << kDown;
constexpr uint8_t kSettled = 16;
constexpr uint8_t kEndsPassage = 32;
constexpr uint8_t kTakesPassage = 64;

// Keys to the cheapest cell's cost. Cells with one key settle in any order, which turns a heading by 4° at
// most.
constexpr float kKeysPerCell = 16;

}  // namespace

template <int kSide>
[[gnu::always_inline]] inline uint32_t FastMarch::beside(uint32_t index) const {
  constexpr uint32_t kStride = kSide < kUp ? 1 : FieldTiles::kSide;
  constexpr uint32_t kAxis = kStride * (FieldTiles::kSide - 1);
  constexpr bool kRises = kSide == kRight || kSide == kDown;
  const uint32_t across =
      tilesBeside_.data()[index / FieldTiles::kCells][kSide] + (index % FieldTiles::kCells ^ kAxis);
  return (index & kAxis) == (kRises ? kAxis : 0) ? across : kRises ? index + kStride : index - kStride;
}

bool FastMarch::start(const FieldProblem& problem) {
  const uint32_t cells = problem.tiles.arrayLength();
  problem_ = &problem;
  field_ = tryMake<CrowdField>();
  if (!field_ || !field_->tiles.assign(problem.tiles.all()) || !field_->wayLeft.assign(cells, kEndless) ||
      !field_->headings.assign(cells, {}) || !values_.assign(cells, kEndless) || !states_.resize(cells) ||
      !tilesBeside_.resize(cells / FieldTiles::kCells)) {
    return false;
  }
  field_->goal = problem.goal;
  field_->column = problem.column;
  field_->avoidsJams = problem.hasJams;
  uint32_t number = 0;
  for (const uint32_t packed : problem.tiles.all()) {
    const auto first = [&](Cell step) { return problem.tiles.firstIndexOf(unpackCell(packed) + step); };
    tilesBeside_[++number] = {first({-1, 0}), first({1, 0}), first({0, -1}), first({0, 1})};
  }
  // As unsigned bits, costs keep their order, and a wall's is the highest.
  uint32_t cheapest = std::bit_cast<uint32_t>(kMaxCost);
  const float* const costs = problem.costs.data();
  uint8_t* const states = states_.data();
  for (uint32_t index = 0; index < cells; ++index) {
    states[index] = costs[index] > 0 ? 0 : kSettled;
    cheapest = std::min(cheapest, std::bit_cast<uint32_t>(costs[index]));
  }
  keysPerCost_ = kKeysPerCell / std::bit_cast<float>(cheapest);
  for (const FieldProblem::Passage& passage : problem.passages) states[passage.to] |= kEndsPassage;
  open_.restart(0, 0);
  offerPassages(0, 0);
  return !open_.overflowed();
}

[[gnu::always_inline]] inline void FastMarch::offer(uint32_t index, float value) {
  // Adding 2^52 leaves the rounded integer in the low bits, without the range checks of a conversion.
  constexpr double kShift = 0x1p52;
  values_.data()[index] = value;
  open_.push(std::bit_cast<uint64_t>(double{value * keysPerCost_} + kShift) - std::bit_cast<uint64_t>(kShift),
             index);
}

void FastMarch::offerPassages(uint32_t to, float value) {
  const Buffer<FieldProblem::Passage>& all = problem_->passages;
  const auto endsEarlier = [to](const FieldProblem::Passage& passage) { return passage.to < to; };
  for (const auto* passage = std::partition_point(all.begin(), all.end(), endsEarlier);
       passage != all.end() && passage->to == to; ++passage) {
    if ((states_[passage->from] & kSettled) != 0 || value + passage->cost >= values_[passage->from]) continue;
    states_[passage->from] |= kTakesPassage;
    // Until the cell is settled, this holds the number of its passage.
    field_->wayLeft[passage->from] = static_cast<float>(passage - all.begin());
    offer(passage->from, value + passage->cost);
  }
}

// Cells settle in order of value, so the first to reach a cell on an axis is the lower of the two there.
template <int kSide>
[[gnu::always_inline]] inline void FastMarch::offerStep(uint32_t from, float value) {
  constexpr bool kIsAcross = kSide < kUp;
  constexpr int kOtherSide = kIsAcross ? kUp : kLeft;
  const uint32_t index = beside<kSide>(from);
  uint8_t& state = states_.data()[index];
  if ((state & (kSettled | (kIsAcross ? kFromAcross : kFromAlong))) != 0) return;
  constexpr uint32_t kStepBack =
      std::array{stepBit(1, 0), stepBit(-1, 0), stepBit(0, 1), stepBit(0, -1)}[kSide];
  if (!problem_->bars.empty() && (problem_->bars.data()[index] & kStepBack) != 0) return;
  state |= 1 << (kSide ^ 1);
  const float cost = problem_->costs.data()[index] *
                     (1 + FieldProblem::kJamUnit * static_cast<float>(problem_->jams.data()[index]));
  float offered = value + cost;
  if ((state & (kIsAcross ? kFromAlong : kFromAcross)) != 0) {
    const float other = values_.data()[(state >> kOtherSide & 1) != 0 ? beside<kOtherSide>(index)
                                                                      : beside<kOtherSide + 1>(index)];
    const float difference = value - other;
    if (std::abs(difference) < cost)
      offered = other + (difference + std::sqrt(2 * cost * cost - difference * difference)) / 2;
  }
  if (offered >= values_.data()[index]) return;
  state &= ~kTakesPassage;
  offer(index, offered);
}

// Gives a settled cell its heading, and the cost of the way from it as if there were no jams.
[[gnu::always_inline]] inline bool FastMarch::describe(uint32_t index) {
  float* const wayLeft = field_->wayLeft.data();
  const uint8_t state = states_.data()[index];
  if ((state & kTakesPassage) != 0) [[unlikely]] {
    const FieldProblem::Passage& passage = problem_->passages[static_cast<uint32_t>(wayLeft[index])];
    wayLeft[index] = passage.cost + (passage.to != 0 ? wayLeft[passage.to] : 0);
    const bool byLink = passage.linkExit != FieldProblem::kNoExit;
    field_->headings[index] = byLink ? Heading{Heading::kByLink, 0} : Heading::toward(passage.direction);
    return !byLink || field_->linkExits.push(uint64_t{index} << 32 | passage.linkExit);
  }
  const bool isLeft = (state >> kLeft & 1) != 0;
  const bool isUp = (state >> kUp & 1) != 0;
  const bool hasAcross = (state & kFromAcross) != 0;
  const bool hasAlong = (state & kFromAlong) != 0;
  const uint32_t oneAcross = isLeft ? beside<kLeft>(index) : beside<kRight>(index);
  const uint32_t oneAlong = isUp ? beside<kUp>(index) : beside<kDown>(index);
  const uint32_t across = hasAcross ? oneAcross : oneAlong;
  const uint32_t along = hasAlong ? oneAlong : oneAcross;
  // Where rounding has swallowed the cost, the way still leads to the cells that reached this one.
  constexpr float kLeastSlope = 1e-6F;
  const float* const values = values_.data();
  Vec2 slope{hasAcross ? std::max(values[index] - values[across], kLeastSlope) : 0,
             hasAlong ? std::max(values[index] - values[along], kLeastSlope) : 0};
  slope = slope * (1 / length(slope));
  wayLeft[index] = (problem_->costs.data()[index] + slope.x * wayLeft[across] + slope.y * wayLeft[along]) /
                   (slope.x + slope.y);
  const Cell rounded = cellOf(slope * 127 + Vec2{0.5F, 0.5F});
  field_->headings.data()[index] = {static_cast<int8_t>(isLeft ? -rounded.x : rounded.x),
                                    static_cast<int8_t>(isUp ? -rounded.y : rounded.y)};
  return true;
}

bool FastMarch::advance(int64_t& steps) {
  int64_t left = steps;
  while (left > 0 && !open_.empty()) {
    const uint32_t index = open_.pop();
    uint8_t& state = states_.data()[index];
    if ((state & kSettled) != 0) continue;
    state |= kSettled;
    --left;
    if (!describe(index)) return false;
    const float value = values_.data()[index];
    offerStep<kLeft>(index, value);
    offerStep<kRight>(index, value);
    offerStep<kUp>(index, value);
    offerStep<kDown>(index, value);
    if ((state & kEndsPassage) != 0) offerPassages(index, value);
  }
  steps = left;
  return !open_.overflowed();
}

std::unique_ptr<CrowdField> FastMarch::takeField() {
  sortKeys(field_->linkExits.span());
  return std::move(field_);
}

void FastMarch::release() {
  field_.reset();
  values_.reset();
  states_.reset();
}

}  // namespace gs
