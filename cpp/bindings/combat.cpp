#include <emscripten/bind.h>

#include "bindings/transfer.hpp"
#include "combat/target_index.hpp"
#include "combat/zone.hpp"

namespace gs::bindings {
namespace {

// Laid out by web/lib/combat/zone.ts.
struct ZoneQuestion {
  ShapeSpec shape;
  Pose3D attacker;
  Vec3 target;
  float radius;
};

int32_t zoneOfStaged(Address address, bool in3D) {
  const auto& [spec, attacker, target, radius] = *pointerAt<ZoneQuestion>(address);
  const Shape shape(spec);
  const Pose flat{{attacker.position.x, attacker.position.y}, {attacker.forward.x, attacker.forward.y}};
  return static_cast<int32_t>(in3D ? zoneOf3D(shape, attacker, target)
                                   : zoneOf(shape, flat, {target.x, target.y}, radius));
}

TargetIndex* createTargetIndex() { return tryMake<TargetIndex>().release(); }

int32_t update(TargetIndex& index, uint32_t count, Address xy, Address radii, Address teamBits) {
  return codeOf(
      index.update({count, pointerAt<Vec2>(xy), pointerAt<float>(radii), pointerAt<uint32_t>(teamBits)}));
}

// Laid out by web/lib/combat/attackers.ts. The last three are written here.
struct Batch {
  Attackers attackers;
  const ShapeSpec* shapes;
  uint32_t shapeCount;
  const uint32_t* offsets;
  const Hit* targets;
  const uint8_t* warnings;
};
static_assert(sizeof(Batch) == 48);

int32_t queryAll(TargetIndex& index, Address address) {
  Batch& batch = *pointerAt<Batch>(address);
  Status status = index.queryAll({batch.shapes, batch.shapeCount}, batch.attackers);
  if (status == Status::kOk) status = index.splitWarnings();
  batch.offsets = index.offsets().data();
  batch.targets = index.hits().data();
  batch.warnings = index.warnings().data();
  return codeOf(status);
}

}  // namespace

EMSCRIPTEN_BINDINGS(combat) {
  emscripten::function("zoneOf", &zoneOfStaged);
  emscripten::class_<TargetIndex>("TargetIndex").function("update", &update).function("queryAll", &queryAll);
  emscripten::function("createTargetIndex", &createTargetIndex, emscripten::allow_raw_pointers());
}

}  // namespace gs::bindings
