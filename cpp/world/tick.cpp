// One tick of a World, from top to bottom. Each phase has a file that says what it reads and writes.
#include "world/fight/facing.hpp"
#include "world/world.hpp"

namespace gs {

Status World::step(Profile& profile) {
  query_.forget();
  log_.clear();
  units_.tidyWaypoints();
  // How much memory a tick takes is known only at its end, so one that finds no room is undone.
  const bool complete = runPhases(profile) && log_.complete && orderLog_.complete() && bodyLog_.complete() &&
                        extrasLog_.complete();
  complete ? commit() : undo();
  hasMoved_ = hasSensed_ = false;
  deaths_ = 0;
  razed_.clear();
  profile.end(Phase::kAttacks);
  return allocated(complete);
}

bool World::runPhases(Profile& profile) {
  const auto seconds = static_cast<float>(1 / tickRate());
  const bool hasRoutes = router_.map().exists();
  Census census;
  obstacles_.clear();
  if (!scratch_.reserve(units_.bodies.capacity()) || !grid_.refreshGrounds() ||
      !takeCensus(grid_, units_, tick(), seconds, census, hasRoutes ? &obstacles_ : nullptr)) {
    return false;
  }
  if (census.anyMotion && !beginMotions()) return false;
  if (hasRoutes && !route(census)) return false;
  profile.end(Phase::kRoutes);

  if (census.anyMotion) {
    // Neighbours, orders, wanted velocities and contacts.
    if (!movement_.run(census, motionsAtStart_.data(), tick(), seconds, profile)) return false;
    turnUnits(units_, census, movement_.courses());
    reportOrders(census);
    profile.end(Phase::kFacing);
  }
  if (!fog_.update()) return false;
  profile.end(Phase::kFog);
  return !census.anyFighting || fight(census, profile);
}

// Starts this tick's motions from the last one's, which stay as they are for every phase to read.
bool World::beginMotions() {
  if (!motionsAtStart_.reserve(units_.motions.capacity())) return false;
  std::swap(units_.motions, motionsAtStart_);
  hasMoved_ = true;
  units_.motions.resizeReserved(units_.places());
  // Each copy is a call out of WebAssembly, and a batch is still in the cache afterwards.
  constexpr uint32_t kBatch = 64;
  for (uint32_t first = 0; first < units_.places(); first += kBatch) {
    const uint32_t end = std::min(first + kBatch, units_.places());
    std::copy_n(&motionsAtStart_[first], end - first, &units_.motions[first]);
    for (uint32_t place = first; place < end; ++place) {
      Motion& motion = units_.motions[place];
      motion.previous = motion.position;
      motion.previousForward = motion.forward;
      if (!units_.bodies[place].moves()) motion.velocity = {};
    }
  }
  return true;
}

bool World::route(const Census& census) {
  const bool evicts = census.anyMayBeInWall;
  return (!evicts || (router_.map().refreshGrounds() &&
                      eviction_.stepOutOfNewWalls(router_.state().settings.routeBudget))) &&
         router_.followEdits(obstacles_.span()) && (!evicts || eviction_.stepOutAnywhere()) &&
         router_.work(tick(), tickRate());
}

// A chaser arrives by where both it and its quarry have got to.
void World::reportOrders(const Census& census) {
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Report report = movement_.reports()[place];
    if (report == Report::kNone && !census.anyChases) continue;
    const Body& body = units_.bodies[place];
    const Order& order = units_.orders[place];
    const bool chases = !units_.hasLostQuarry(place);
    // One that cannot move has no Walker to end its chase.
    if (!chases && order.command.kind == OrderKind::kChase && !body.moves())
      endOrder(grid_, units_, Activity::kIdle, orderLog_.edit(place), units_.motions[place]);
    if (report == Report::kArrived) log_.add(EventType::kArrive, body.id);
    if (report == Report::kBlocked)
      log_.add(EventType::kBlocked, body.id, chases ? order.command.quarryId : 0);
    if (report != Report::kNone || !chases || order.reportedArrival || !body.moves() ||
        !isInRange(grid_, units_, place, order.quarry))
      continue;
    orderLog_.edit(place).reportedArrival = true;
    log_.add(EventType::kArrive, body.id, order.command.quarryId);
  }
}

bool World::fight(const Census& census, Profile& profile) {
  if (!sensing_.sense(index_)) return false;
  hasSensed_ = true;
  profile.end(Phase::kSensing);
  blows_.start();
  if (!flights_.fly(blows_)) return false;
  profile.end(Phase::kProjectiles);

  Battle battle(units_, census, bodyLog_, sensing_, log_, scratch_.data());
  battle.aim();
  dealDamageOverTime(units_, tickRate(), blows_);
  if (!battle.attack(tickRate(), flights_, blows_) || !blows_.land(bodyLog_, log_) ||
      !renewEffects(units_, tickRate(), blows_, nextEffects_, keys_)) {
    return false;
  }
  if (!blows_.anyKilled() && !census.anyDoomed) return true;
  for (uint32_t place = 0; place < units_.extras.size(); ++place) {
    const Body& body = units_.bodies[place];
    if (!body.isBuilding || body.health > 0 || body.gone) continue;
    if (!razed_.push(place)) return false;
    grid_.cover(cellsOf(place), -1);
  }
  deaths_ = battle.bury(blows_);
  return fog_.update();
}

void World::commit() {
  orderLog_.commit();
  bodyLog_.commit();
  extrasLog_.commit();
  fog_.commit();
  router_.commit();
  if (hasSensed_) {
    std::swap(units_.pairs, sensing_.pairs);
    std::swap(units_.trackings, sensing_.trackings);
    flights_.commit();
    swapEffects(units_, nextEffects_);
  }
  for (uint32_t place = 0; deaths_ > 0 && place < units_.places(); ++place) {
    if (scratch_.data()[place] != 0) units_.orders[place] = {};
  }
  count_ -= deaths_;
  ++timeline_.tick;
  timeline_.lastSensedId = lastId();
  goneUnseen_ = 0;
  // Closing up moves every unit, so it waits until that is worth it.
  if (units_.places() - count_ > units_.places() / 32) compact(0);
}

void World::undo() {
  orderLog_.undo();
  bodyLog_.undo();
  extrasLog_.undo();
  fog_.undo();
  for (const uint32_t place : razed_) grid_.cover(cellsOf(place), 1);
  router_.undo();
  if (hasMoved_) std::swap(units_.motions, motionsAtStart_);
  log_.clear();
}

}  // namespace gs
