// A World's tick.
#include <bit>

#include "world/world.hpp"

namespace gs {
namespace {

constexpr uint32_t kUnitsInCache = 4096;
constexpr uint32_t kWarmedAtOnce = 32;

void touch(const void* address) { static_cast<void>(*static_cast<const volatile uint8_t*>(address)); }

int32_t sizeOf(const Body& body) { return body.flying ? 1 : Footing::sizeFor(body.radius); }

}  // namespace

Status World::step() {
  indexIsCurrent_ = false;
  log_.events.clear();
  log_.complete = true;
  census_.forget();
  bodiesBefore_.forget();
  ordersBefore_.forget();
  trackingsBefore_.forget();
  units_.tidyWaypoints();
  // How much memory a tick takes is known only at its end, so one that finds no room is undone.
  if (!runTick()) {
    router_.undo();
    bodiesBefore_.restore();
    ordersBefore_.restore();
    trackingsBefore_.restore();
    log_.events.clear();
    return Status::kOutOfMemory;
  }
  router_.commit();
  std::swap(units_.pairs, sensing_.pairs);
  ++tick_;
  lastSensedId_ = lastId_;
  goneUnseen_ = 0;
  // Closing up moves every unit, so it waits until that is worth it.
  if (units_.places() - count_ > units_.places() / 32) compact(0);
  return Status::kOk;
}

World::Roll World::callRoll() const {
  Roll roll;
  for (const Body& body : units_.bodies) {
    roll.anyArmed |= body.armed;
    roll.anyTurns |= body.turns;
    roll.anyDoomed |= body.health <= 0 && !body.gone;
    roll.anyMoved |= std::bit_cast<uint64_t>(body.previous) != std::bit_cast<uint64_t>(body.position);
    if (!body.moves()) continue;
    roll.sizes |= uint64_t{1} << (sizeOf(body) - 1);
    roll.anySolid |= body.radius > 0;
  }
  return roll;
}

bool World::runTick() {
  if (!scratch_.reserve(units_.bodies.capacity()) || !census_.reserve(units_.places())) return false;
  const Roll roll = callRoll();
  if ((roll.sizes != 0 || !router_.idle()) && (!ordersBefore_.keep() || !router_.work(tick_))) return false;
  if ((roll.sizes != 0 || roll.anyTurns || roll.anyMoved) && (!bodiesBefore_.keep() || !move(roll)))
    return false;
  if (!roll.anyArmed && !roll.anyDoomed && units_.pairs.empty()) {
    sensing_.pairs.clear();
    return log_.complete;
  }
  return trackingsBefore_.keep() && sensing_.sense(neighbours_) && fight(roll.anyDoomed);
}

bool World::fight(bool anyDoomed) {
  Battle battle(units_, sensing_, log_, scratch_.data());
  const bool anyAttacks = battle.aim(anyDoomed);
  if (!anyAttacks && !anyDoomed) return log_.complete;
  if (!bodiesBefore_.keep()) return false;
  const bool anyKilled = battle.attack(tickRate_);
  const uint32_t deaths = anyKilled || anyDoomed ? battle.bury() : 0;
  if (!log_.complete) return false;
  count_ -= deaths;
  for (uint32_t place = 0; deaths > 0 && place < units_.places(); ++place) {
    if (units_.bodies[place].gone) units_.orders[place] = {};
  }
  return true;
}

// These read what the next few units are about to, so that the cache misses overlap. WebAssembly has no
// prefetch.
void World::warmFoes(uint32_t first) const {
  for (uint32_t place = first; place < std::min(first + kWarmedAtOnce, units_.places()); ++place) {
    const uint32_t target = units_.trackings[place].target;
    const Body& foe = units_.bodies[target != kNoUnit ? target : place];
    touch(&foe.position);
    touch(&foe.gone);
  }
}

void World::warmGround(const Walkable& walkable, uint32_t first) const {
  for (uint32_t place = first; place < std::min(first + kWarmedAtOnce, units_.places()); ++place) {
    const Cell cell = cellOf(units_.bodies[place].position);
    const int32_t index = grid_.layout().indexOf(cell);
    touch(grid_.costs() + index);
    touch(walkable.openNeighbours() + index);
    const Tracking& tracking = units_.trackings[place];
    const Body& noticed = bodiesBefore_.data()[std::min(tracking.noticed, units_.places() - 1)];
    touch(&noticed.position);
    touch(&noticed.gone);
    const FlowField& flow = router_.field(units_.orders[place].field).flow;
    if (flow.distance.empty()) continue;
    // One that is busy with a foe has no use for its field.
    const bool fights = units_.orders[place].kind == OrderKind::kAttackMove && tracking.hasChoice();
    const int32_t at = fights ? 0 : flow.indexOf(cell);
    touch(&flow.direction[at]);
    touch(&flow.distance[at]);
    touch(&flow.distance[std::max(at - flow.width, 0)]);
    touch(&flow.distance[std::min<size_t>(at + flow.width, flow.distance.size() - 1)]);
  }
}

bool World::move(const Roll& roll) {
  const uint32_t places = units_.places();
  for (Body& body : units_.bodies) body.previous = body.position;
  if (!news_.reserve(units_.bodies.capacity()) || !news_.assign(places, News::kNone)) return false;
  census_.forget();
  if (roll.anySolid && !crowd_.feel(neighbours_)) return false;

  // One size at a time, because the grid keeps the layers of only a few.
  const auto seconds = static_cast<float>(1 / tickRate_);
  for (uint64_t sizes = roll.sizes; sizes != 0; sizes &= sizes - 1) {
    const int32_t size = std::countr_zero(sizes) + 1;
    const Walkable* walkable = grid_.walkable(size);
    if (walkable == nullptr) return false;
    for (uint32_t place = 0; place < places; ++place) {
      if (size == 1 && places > kUnitsInCache && place % kWarmedAtOnce == 0) warmGround(*walkable, place);
      const Body& body = units_.bodies[place];
      if (!body.moves() || sizeOf(body) != size) continue;
      const Footing footing(grid_, body.flying ? nullptr : walkable, body.radius);
      const Contact contact = body.radius > 0 ? crowd_.contactOf(place) : Contact{};
      news_[place] = Walker(units_, bodiesBefore_.data(), router_, footing, place, contact).walk(seconds);
    }
  }

  for (uint32_t place = 0; place < places; ++place) {
    if (places > kUnitsInCache && place % kWarmedAtOnce == 0) warmFoes(place);
    const Body& body = units_.bodies[place];
    if (body.moves() || (body.turns && !body.gone)) turn(units_, place);
    if (news_[place] == News::kNone) continue;
    const uint32_t quarry = units_.orders[place].quarry;
    log_.add(news_[place] == News::kArrived ? EventType::kArrive : EventType::kBlocked, body.id,
             quarry != kNoUnit ? units_.bodies[quarry].id : 0);
  }
  return true;
}

}  // namespace gs
