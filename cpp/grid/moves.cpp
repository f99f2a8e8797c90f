#include "grid/moves.hpp"

namespace gs {
namespace {

constexpr uint8_t legalSteps(Diagonals diagonals, uint32_t open) {
  uint32_t legal = open & kStraightSteps;
  if (diagonals == Diagonals::kNever) return legal;
  const int sidesNeeded = static_cast<int>(Diagonals::kAlways) - static_cast<int>(diagonals);
  for (const int dy : {-1, 1}) {
    for (const int dx : {-1, 1}) {
      const int sidesOpen = int{(open & stepBit(dx, 0)) != 0} + int{(open & stepBit(0, dy)) != 0};
      if (sidesOpen >= sidesNeeded) legal |= open & stepBit(dx, dy);
    }
  }
  return legal;
}

constexpr auto kTables = [] {
  std::array<std::array<uint8_t, 256>, 4> tables{};
  for (uint32_t rule = 0; rule < 4; ++rule) {
    for (uint32_t open = 0; open < 256; ++open)
      tables[rule][open] = legalSteps(static_cast<Diagonals>(rule), open);
  }
  return tables;
}();

}  // namespace

const uint8_t* legalStepTable(Diagonals diagonals) { return kTables[static_cast<int>(diagonals)].data(); }

}  // namespace gs
