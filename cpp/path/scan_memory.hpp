#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "path/waypoints.hpp"

namespace gs {

// Remembers a search's recent straight scans. A sweep that comes to a cell which one of them reached as
// cheaply has nothing new to find, and stops. Otherwise every lone wall on open ground would start sweeps
// right across it. The problem is the one that Zhao, Harabor and Stuckey describe in "Reducing Redundant Work
// in Jump Point Search" (2023).
class ScanMemory {
 public:
  void forget() {
    if (++search_ == 0) scans_.fill({});
    credit_ = -kFirstRest;
  }

  // Asked once for each jump point. In rooms and mazes few scans repeat, so the memory is tried now and then,
  // and stays in use only while it stops sweeps.
  bool isWorthUsing() {
    if (credit_ < 0) {
      if (++credit_ < 0) return false;
      credit_ = kTrial;
    }
    if (--credit_ == 0) credit_ = -kRest;
    return true;
  }

  // Records a scan of `length` cells along a line, and says whether its first cell is news.
  bool isNews(int32_t line, int32_t stop, uint32_t direction, uint32_t length, uint32_t costAtStop) {
    const uint32_t key =
        direction << 28 | static_cast<uint32_t>(line << 14) | static_cast<uint32_t>(stop + 1);
    Scan& known = scans_[(line + (stop >> 4) * 67 + direction * (kCount / 4)) % kCount];
    if (((known.key ^ key) | (known.search ^ search_)) == 0 && known.costAtStop <= costAtStop) {
      // If that scan began further on, walking back from there may still be cheaper.
      if (known.length >= length ||
          costAtStop - known.costAtStop > 2 * kStraightUnits * (length - known.length)) {
        credit_ = std::min(std::max(credit_, 0) + kEarned, kRest);
        return false;
      }
      if (known.costAtStop < costAtStop) return true;
    }
    known = {key, search_, length, costAtStop};
    return true;
  }

 private:
  static constexpr uint32_t kCount = 4096;
  // These count jump points.
  static constexpr int32_t kFirstRest = 4;
  static constexpr int32_t kRest = 128;
  static constexpr int32_t kTrial = 32;
  static constexpr int32_t kEarned = 12;

  struct Scan {
    uint32_t key;
    uint32_t search;
    uint32_t length;
    uint32_t costAtStop;
  };

  std::array<Scan, kCount> scans_{};
  uint32_t search_ = 0;
  int32_t credit_ = 0;  // jump points left in use or, if negative, at rest
};

}  // namespace gs
