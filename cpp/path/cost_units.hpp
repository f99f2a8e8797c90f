#pragma once

#include <bit>
#include <cstdint>

#include "core/simd.hpp"
#include "grid/ground.hpp"

namespace gs {

// Searches add costs as integers, so that equal routes tie exactly and long ones lose no precision. The
// cheapest move is at least 2^16 units, which keeps rounding within 1e-5, and the dearest possible route is
// below 2^61.
class CostUnits {
 public:
  // 2^23 units to a cost of 1, which suits any grid.
  static CostUnits finest() { return CostUnits(kMinCost); }

  // The same, but up to 16 times coarser on maps so large that a FloodLabel could overflow. Rounding stays
  // within 1e-4.
  static CostUnits finestForFlood(CellLayout layout) {
    return CostUnits(kMinCost * static_cast<float>(std::bit_ceil(((layout.cellCount() - 1U) >> 22) + 1)));
  }

  // The largest units that suit this grid, which lets landmark distances fit in 32 bits.
  static CostUnits coarsestFor(Ground& ground) {
    float cheapest = ground.costSummary().cheapest;
    for (const LinkBundle& bundle : ground.links().bundles()) cheapest = std::min(cheapest, bundle.cheapest);
    return CostUnits(std::max(cheapest, kMinCost));
  }

  CostUnits() = default;

  uint64_t of(double cost) const {
    return std::bit_cast<uint64_t>(cost * perCost_ + kShift) - std::bit_cast<uint64_t>(kShift);
  }
  simd::I64x2 of(simd::F64x2 costs) const {
    return reinterpret_cast<simd::I64x2>(costs * perCost_ + kShift) - std::bit_cast<int64_t>(kShift);
  }
  // Even a free link takes a unit, so that labels rise along every route and tracing one back must end.
  uint64_t of(const Link& link) const { return std::max(of(link.cost), uint64_t{1}); }
  double toCost(uint64_t units) const {
    return static_cast<double>(static_cast<int64_t>(units)) * costPerUnit_;
  }

 private:
  // Adding 2^52 leaves the rounded integer in the low bits, without the range checks of a conversion.
  static constexpr double kShift = 0x1p52;

  explicit CostUnits(float cheapest) {
    const auto powerOfTwoBelow = std::bit_cast<float>(std::bit_cast<uint32_t>(cheapest) & 0x7F800000U);
    perCost_ = 0x1p16 / powerOfTwoBelow;
    costPerUnit_ = 1 / perCost_;
  }

  double perCost_ = 1;
  double costPerUnit_ = 1;
};

}  // namespace gs
