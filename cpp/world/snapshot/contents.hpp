// What a snapshot holds besides its grid. Reading one fills these in and changes no world.
#pragma once

#include "world/fight/fog.hpp"
#include "world/routes/router.hpp"
#include "world/snapshot/archive.hpp"

namespace gs {

struct Timeline {
  static constexpr double kSlowestTickRate = 1;
  static constexpr double kFastestTickRate = 1000;

  uint64_t tickInASecond() const { return tick + static_cast<uint32_t>(tickRate + 0.999); }

  double tickRate = kSlowestTickRate;
  uint64_t tick = 0;
  uint32_t lastId = 0;
  uint32_t lastSensedId = 0;  // Later units have seen no tick, so nobody is owed their exits.
};

// The router's part.
struct Routing {
  bool hasMap = false;
  Buffer<CellContents> laggingCells;
  bool linksLag = false;
  Buffer<Link> laggingLinks;
  bool legendLags = false;
  Buffer<uint32_t> laggingLegend;
  Buffer<Obstacle> obstacles;
};

struct UserData {
  static constexpr uint32_t kMostBytes = 1 << 26;

  Buffer<uint8_t> bytes;
  std::optional<uint64_t> checksum;
};

struct Contents : HeapObject {
  Timeline timeline;
  Units units;
  RouterState router;
  Routing routing;
  Fog::Teams fog;
  UserData userData;
};

// Each of these writes or reads some fields, with the checks that make it safe to run a tick on them. The
// grid gives only its size.

// durable.cpp: what a user set or was promised.
void transferTimeline(Archive& archive, Timeline& timeline);
void transferSettings(Archive& archive, RouterSettings& settings);
void transferLinks(Archive& archive, const Grid& grid, Buffer<Link>& links);
void transferLegend(Archive& archive, Buffer<uint32_t>& words);
void transferBodies(Archive& archive, const Grid& grid, const Timeline& timeline, Units& units);
void transferMovers(Archive& archive, Units& units);
void transferWeapons(Archive& archive, const Timeline& timeline, Units& units);
void transferOrders(Archive& archive, const Grid& grid, Units& units);

// fighting.cpp: whole sections, each of which is left out if it has nothing to say.
void transferExtras(Archive& archive, const Grid& grid, Units& units);
void transferCombat(Archive& archive, const Grid& grid, const Timeline& timeline, Units& units);
void transferFog(Archive& archive, const Grid& grid, Fog::Teams& teams);
void transferUserData(Archive& archive, UserData& data);

// Parts of those, which version 1 shares.
bool isSound(const Grid& grid, const Timeline& timeline, const Units& units, uint32_t place);
void transferWeapon(Archive& archive, const Timeline& timeline, Units& units, uint32_t place);
// Says whether it has read one, for which there is then room.
bool transferWeaponSpec(Archive& archive, Units& units, WeaponSpec& weapon, WeaponOptions& options);
void transferOptions(Archive& archive, std::span<double> values);
void transferTracking(Archive& archive, Units& units, uint32_t place, uint32_t places);
void transferWaypoints(Archive& archive, const Grid& grid, Units& units, Slice& slice);
// Checks an order that has been read, and has it plan its route anew.
void resumeOrder(Archive& archive, const Grid& grid, Units& units, uint32_t place);

// working.cpp: routes, fields and how far the solvers have got.
void transferSteering(Archive& archive, const Grid& grid, Units& units);
void transferRouter(Archive& archive, const Grid& grid, const Units& units, RouterState& router,
                    Routing& routing);

// version_1.cpp. The grid's cells are checked, and then skipped until applyVersion1Cells.
void readVersion1(Archive& archive, const Grid& grid, Buffer<Link>& links, Contents& contents);
void applyVersion1Cells(Archive archive, Grid& grid);

inline bool isSize(float value) { return value >= 0 && value <= kMaxCoordinate; }
inline bool isBoxOf(const Grid& grid, const CellBox& box) {
  return box == kNoCells || (grid.contains(box.min) && grid.contains(box.max) && !box.empty());
}
inline bool isUnitOrNone(uint32_t place, uint32_t places) { return place < places || place == kNoUnit; }

}  // namespace gs
