// Reads version 1 of the snapshot, whose routes are dropped and planned again.
#include "world/snapshot/contents.hpp"

namespace gs {
namespace {

constexpr size_t kLeastWordsPerUnit = 16;

// Cells in row order that are alike.
struct Run {
  uint32_t lengthAndOpacity = 0;
  float cost = 0;

  static constexpr uint32_t kOne = 4;
  uint32_t length() const { return lengthAndOpacity / kOne; }
  uint32_t opacity() const { return lengthAndOpacity % kOne; }
};

void skipCells(Archive& archive, const Grid& grid) {
  CellLayout layout;
  archive(layout);
  archive.require(layout.width == grid.width() && layout.height == grid.height());
  Run run;
  for (uint32_t cells = grid.layout().cellCount(); cells > 0 && archive.ok(); cells -= run.length()) {
    archive(run);
    archive.require(run.length() > 0 && run.length() <= cells &&
                    run.opacity() <= static_cast<uint32_t>(Opacity::kOpaque) &&
                    (run.cost == kBlocked || isCost(run.cost)));
  }
}

void readOrder(Archive& archive, const Grid& grid, Units& units, uint32_t place) {
  Order& order = units.orders[place];
  Command& command = order.command;
  Motion& motion = units.motions[place];
  uint32_t word = 0;
  Vec2 point;
  bool flag = false;
  archive.choice(command.kind, OrderKind::kChase);
  archive.choice(motion.activity, Activity::kArrived);
  archive(word, word, word);
  archive.flags(
      {&command.loops, &flag, &order.reportedBlocked, &order.reportedArrival, &flag, &flag, &flag, &flag});
  archive(order.quarry, order.goal, order.nextStop, point, motion.wayLeft, word, word, motion.linkPaid);
  Slice path;
  transferWaypoints(archive, grid, units, command.stops);
  transferWaypoints(archive, grid, units, path);
  archive.require(command.stops.count > 0 || !command.loops);
  if (command.kind != OrderKind::kChase && command.stops.count == 0) command.point = order.goal;
  order.sentAgain = command.travels() && motion.activity == Activity::kArrived;
  // Version 1 had no need to tell a crowd that walls had kept from being round.
  motion.packed = order.sentAgain;
}

}  // namespace

void readVersion1(Archive& archive, const Grid& grid, Buffer<Link>& links, Contents& contents) {
  skipCells(archive, grid);
  transferLinks(archive, grid, links);
  transferTimeline(archive, contents.timeline);
  Units& units = contents.units;
  const uint32_t places = archive.count(0, kLeastWordsPerUnit);
  if (!archive.require(places <= Units::kMaxPlaces) || !archive.allocate(units.reserve(places))) return;
  for (uint32_t place = 0; place < places && archive.ok(); ++place) {
    units.append({});
    Body& body = units.bodies[place];
    Motion& motion = units.motions[place];
    archive(body.id, body.teamBit, motion.position, motion.previous, motion.forward, body.radius, body.speed,
            body.health);
    archive.flags({&body.flying, &body.armed, &body.gone});
    motion.previousForward = motion.forward;
    units.firstHealths[place] = body.health;
    if (!archive.require(isSound(grid, contents.timeline, units, place))) return;
    motion.velocity = (motion.position - motion.previous) * static_cast<float>(contents.timeline.tickRate);
    if (body.armed) transferWeapon(archive, contents.timeline, units, place);
    transferTracking(archive, units, place, places);
    readOrder(archive, grid, units, place);
  }
  for (uint32_t place = 0; place < places && archive.ok(); ++place) {
    Order& order = units.orders[place];
    if (order.quarry < places) order.command.quarryId = units.bodies[order.quarry].id;
    resumeOrder(archive, grid, units, place);
  }
  // The router's fields and search follow.
  transferSettings(archive, contents.router.settings);
}

void applyVersion1Cells(Archive archive, Grid& grid) {
  CellLayout layout;
  archive(layout);
  Run run;
  std::array<float, kMaxSide> row;
  for (int32_t y = 0; y < layout.height; ++y) {
    for (int32_t x = 0; x < layout.width; ++x, run.lengthAndOpacity -= Run::kOne) {
      if (run.length() == 0) archive(run);
      row[x] = run.cost;
      grid.setOpacity({x, y}, static_cast<Opacity>(run.opacity()));
    }
    grid.setCosts({{0, y}, {layout.width - 1, y}}, row.data());
  }
}

}  // namespace gs
