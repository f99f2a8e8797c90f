#pragma once

#include <memory>
#include <optional>

#include "grid/ground.hpp"

namespace gs {

// The ground of one of a map's movers. It catches up from the map's journal when it is next asked for.
class MoverGround final : public Ground {
 public:
  // Null when out of memory.
  static std::unique_ptr<MoverGround> create(const Grid& map, uint32_t mover);
  // False, with nothing changed, when out of memory.
  [[nodiscard]] bool catchUp();

 private:
  void copyTile(uint32_t tile);

  uint32_t mover_ = 0;
  MoverRule rule_;  // No rule has its factors of 0, so the first call copies every tile.
  uint64_t seen_ = 0;
  std::optional<uint64_t> legendSeen_;
};

}  // namespace gs
