// A World's tick.
#include <bit>

#include "world/world.hpp"

namespace gs {
namespace {

constexpr uint32_t kUnitsInCache = 4096;
constexpr uint32_t kWarmedAtOnce = 32;

// Room that follows the units' own, so that a tick allocates only when they have grown.
template <class T>
bool backUp(Buffer<T>& copy, const Buffer<T>& original) {
  return copy.reserve(original.capacity()) && copy.copyFrom(original.span());
}

template <class T>
void restore(Buffer<T>& original, const Buffer<T>& copy) {
  std::copy(copy.begin(), copy.end(), original.begin());
}

}  // namespace

Status World::step() {
  indexIsCurrent_ = false;
  log_.events.clear();
  log_.complete = true;
  census_.forget();
  ordersBefore_.clear();
  if (!scratch_.reserve(units_.bodies.capacity()) || !census_.reserve(units_.places()) || !router_.work() ||
      !backUp(bodiesBefore_, units_.bodies) || !backUp(trackingsBefore_, units_.trackings)) {
    return Status::kOutOfMemory;
  }
  // How many pairs and events a tick makes is known only at its end, so one that finds no room is undone.
  if (!runTick()) {
    restore(units_.bodies, bodiesBefore_);
    restore(units_.orders, ordersBefore_);
    restore(units_.trackings, trackingsBefore_);
    log_.events.clear();
    return Status::kOutOfMemory;
  }
  std::swap(units_.pairs, sensing_.pairs);
  ++tick_;
  lastSensedId_ = lastId_;
  // Closing up moves every unit, so it waits until that is worth it.
  return allocated(units_.places() - count_ <= units_.places() / 32 || compact(0));
}

bool World::runTick() {
  if (!move() || !sensing_.sense(neighbours_)) return false;
  Battle battle(units_, sensing_, log_);
  battle.aim(anyDoomed_);
  battle.attack(tickRate_);
  const uint32_t deaths = battle.bury(reinterpret_cast<uint8_t*>(scratch_.data()));
  if (!log_.complete) return false;
  count_ -= deaths;
  for (uint32_t place = 0; deaths > 0 && place < units_.places(); ++place) {
    if (units_.bodies[place].gone) units_.orders[place] = {};
  }
  return true;
}

// Reads what the next few walkers are about to, so that the cache misses overlap. WebAssembly has no
// prefetch.
void World::warmGround(const Walkable& walkable, uint32_t first) const {
  const auto touch = [](const void* address) {
    static_cast<void>(*static_cast<const volatile uint8_t*>(address));
  };
  for (uint32_t place = first; place < std::min(first + kWarmedAtOnce, units_.places()); ++place) {
    const Cell cell = cellOf(units_.bodies[place].position);
    const int32_t index = grid_.layout().indexOf(cell);
    touch(grid_.costs() + index);
    touch(walkable.openNeighbours() + index);
    const Tracking& tracking = units_.trackings[place];
    touch(&bodiesBefore_[std::min(tracking.noticed, units_.places() - 1)].position);
    const FlowField& flow = router_.field(units_.orders[place].field).flow;
    if (flow.distance.empty()) continue;
    const int32_t at = flow.indexOf(cell);
    touch(&flow.direction[at]);
    touch(&flow.distance[at]);
    touch(&flow.distance[std::max(at - flow.width, 0)]);
    touch(&flow.distance[std::min<size_t>(at + flow.width, flow.distance.size() - 1)]);
  }
}

bool World::move() {
  const uint32_t places = units_.places();
  uint64_t sizes = 0;  // Bit 0 is for size 1, and for those that fly.
  bool anySolid = false;
  bool anyTurns = false;
  bool anyDoomed = false;
  const auto sizeOf = [](const Body& body) { return body.flying ? 1 : Footing::sizeFor(body.radius); };
  for (Body& body : units_.bodies) {
    body.previous = body.position;
    anyTurns |= body.turns;
    anyDoomed |= body.health <= 0 && !body.gone;
    if (!body.moves()) continue;
    sizes |= uint64_t{1} << (sizeOf(body) - 1);
    anySolid |= body.radius > 0;
  }
  anyDoomed_ = anyDoomed;
  if (sizes == 0 && !anyTurns) return true;

  const size_t room = units_.bodies.capacity();
  if (!backUp(ordersBefore_, units_.orders) || !news_.reserve(room) || !news_.assign(places, News::kNone)) {
    return false;
  }
  census_.forget();
  if (anySolid && !crowd_.feel(neighbours_)) return false;

  // One size at a time, because the grid keeps the layers of only a few.
  const auto seconds = static_cast<float>(1 / tickRate_);
  for (; sizes != 0; sizes &= sizes - 1) {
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
