#include "world/crowd.hpp"

#include "world/footing.hpp"

namespace gs {
namespace {

// As parts of a body's radius: how far ahead it looks, and the overlap that is left alone so that crowds
// rest.
constexpr float kLookahead = 0.6F;
constexpr float kSlack = 0.02F;
// In a heap of units a sample of the neighbours serves as well as all.
constexpr uint32_t kMostNeighbours = 24;
// How much of a disc its crowd's bodies cover.
constexpr float kPacking = 0.7F;
constexpr float kSlowestPace = 0.1F;

// How hard a unit is to push.
float weightOf(Activity activity) {
  if (activity == Activity::kHolding) return 16;
  return activity == Activity::kMoving ? 3 : 1;
}

// A direction for two units on one point, the opposite one for each.
Vec2 partingOf(uint32_t id, uint32_t otherId) {
  const uint32_t mixed = (std::min(id, otherId) * 0x9E3779B9U ^ std::max(id, otherId)) * 0x85EBCA6BU;
  const Vec2 direction{static_cast<float>(mixed >> 22) - 511.5F,
                       static_cast<float>(mixed >> 12 & 1023) - 511.5F};
  return normalized(direction) * (id < otherId ? 1.0F : -1.0F);
}

class Feeler final : public Neighbours::Listener {
 public:
  Feeler(const Units& units, Census& census, Contact* contacts)
      : units_(units), census_(census), contacts_(contacts) {}

  bool found(uint32_t place, std::span<Hit> hits) override {
    Contact contact;
    float shares = 0;
    const uint32_t stride = hits.size() / kMostNeighbours + 1;
    for (uint32_t k = stride > 1 ? units_.bodies[place].id % stride : 0; k < hits.size(); k += stride) {
      shares += feel(place, indexOf(hits[k]), contact);
    }
    // Pushes that are all taken in full overshoot, and the crowd shivers.
    if (shares > 1) contact.push = contact.push * (1 / shares);
    contact.swerve = std::clamp(contact.swerve, -1.5F, 1.5F);
    contacts_[place] = contact;
    return true;
  }

 private:
  // Returns the share of their overlap that the unit takes.
  float feel(uint32_t place, uint32_t otherPlace, Contact& contact) {
    const Body& body = units_.bodies[place];
    const Body& other = units_.bodies[otherPlace];
    const Vec2 offset = other.position - body.position;
    const float distance = length(offset);
    const float gap = distance - body.radius - other.radius;
    const float lookahead = kLookahead * body.radius;
    if (gap >= lookahead) return 0;

    const Order& order = units_.orders[place];
    const Order& theirs = units_.orders[otherPlace];
    const Vec2 toward = distance > 1e-6F ? offset * (1 / distance) : partingOf(body.id, other.id);
    const bool fixed = !other.moves();
    const Vec2 theirHeading = fixed ? Vec2{} : theirs.heading;
    const float agreement = dot(order.heading, theirHeading);
    const float ahead = dot(order.heading, toward);
    const float smaller = std::min(body.radius, other.radius);
    contact.touched = true;

    if (order.kind != OrderKind::kNone && theirHeading == Vec2{} && gap < lookahead / 2) {
      contact.atGoal = contact.atGoal || barsGoal(place, otherPlace);
    }
    // A walker that is stuck shoulders through: past those it meets, and ahead of those with higher ids.
    const bool firm = fixed || theirs.activity == Activity::kHolding;
    const bool shoulders =
        order.strain > kStuckStrain && !firm &&
        (agreement < -0.5F ||
         (agreement > 0 && body.id < other.id && dot(toward, order.heading + theirHeading) < 0.5F) ||
         theirHeading == Vec2{});
    if (shoulders && order.activity == Activity::kMoving) return 0;

    if (ahead > 0) {
      const float nearness = std::min(1 - gap / lookahead, 1.0F) * ahead;
      const float aside = cross(order.heading, toward);
      if (agreement <= 0.3F) {
        contact.swerve += (aside > (agreement < -0.3F ? 0.6F : 0) ? -1.5F : 1.5F) * nearness;
      } else if (dot(toward, order.heading + theirHeading) > 0) {
        if (other.speed < body.speed) contact.swerve += (aside > 0 ? -1.0F : 1.0F) * nearness;
        contact.pace = std::min(contact.pace, std::max(1 + 4 * ahead * gap / smaller, kSlowestPace));
      }
    }

    const float overlap = -gap - kSlack * smaller;
    if (overlap <= 0) return 0;
    const float theirWeight = weightOf(theirs.activity) * other.radius;
    const float share = fixed ? 1 : theirWeight / (theirWeight + weightOf(order.activity) * body.radius);
    contact.push += toward * (-overlap * share);
    return share * 0.75F;
  }

  // Whether a standing neighbour covers the unit's goal, or is the rim of a crowd that has gathered there.
  bool barsGoal(uint32_t place, uint32_t otherPlace) {
    const Body& body = units_.bodies[place];
    const Body& other = units_.bodies[otherPlace];
    const Order& order = units_.orders[place];
    const Order& theirs = units_.orders[otherPlace];
    if (order.kind == OrderKind::kChase) return false;
    const float distance = length(order.goal - body.position);
    if (!other.moves()) return length(order.goal - other.position) < body.radius + other.radius;
    if (theirs.activity != Activity::kArrived || cellOf(theirs.goal) != cellOf(order.goal)) return false;
    const float crowdRadius = std::sqrt(census_.of(units_, place).arrivedArea / kPacking);
    return order.strain > kStuckStrain / 2 || distance <= crowdRadius + body.radius;
  }

  const Units& units_;
  Census& census_;
  Contact* contacts_;
};

}  // namespace

bool feelContacts(const Units& units, Neighbours& neighbours, Census& census, Contact* contacts) {
  if (!neighbours.update(units, true)) return false;
  Feeler feeler(units, census, contacts);
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    if (!body.moves() || body.radius == 0) continue;
    const TargetFilter filter{.excludedIndex = place,
                              .skippedFlags = body.flying ? Neighbours::kGround : Neighbours::kFlying};
    const Shape& around = neighbours.circleOver(body.radius * (1 + kLookahead));
    if (!neighbours.ask({&around, {body.position}, filter}, feeler)) return false;
  }
  return neighbours.finish(feeler);
}

}  // namespace gs
