#pragma once

#include <array>
#include <limits>
#include <span>

#include "core/buffer.hpp"

namespace gs {

inline constexpr uint32_t kMaxTerrains = 255;
inline constexpr uint32_t kMaxMovers = 255;
inline constexpr uint32_t kMaxNameLength = 256;

struct ClimbLimits {
  friend bool operator==(const ClimbLimits&, const ClimbLimits&) = default;

  float up = std::numeric_limits<float>::infinity();
  float down = std::numeric_limits<float>::infinity();
};

// What a kind of unit makes of terrain and heights.
struct MoverRule {
  friend bool operator==(const MoverRule&, const MoverRule&) = default;

  ClimbLimits limits;
  std::array<float, kMaxTerrains + 1> factors{};  // By terrain, where 0 is none.
};

// A grid's terrains and movers, each numbered from 1, as the words that docs/snapshots.md defines. TypeScript
// writes them and reads the names. A grid with neither has no words.
class Legend {
 public:
  static bool isSound(std::span<const uint32_t> words);

  // The words must be sound. False when out of memory.
  [[nodiscard]] bool assign(std::span<const uint32_t> words) { return words_.copyFrom(words); }
  std::span<const uint32_t> words() const { return words_.span(); }
  bool equals(std::span<const uint32_t> others) const { return std::ranges::equal(words_, others); }

  // One that is not defined pays no heed to terrain and heights.
  MoverRule ruleOf(uint32_t mover) const;

 private:
  Buffer<uint32_t> words_;
};

}  // namespace gs
