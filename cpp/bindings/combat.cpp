#include <emscripten/bind.h>

#include "bindings/records.hpp"
#include "combat/target_index.hpp"
#include "combat/zone.hpp"

namespace gs::bindings {
namespace {

int32_t zoneOfStaged(Address address, bool in3D) {
  const auto& [spec, attacker, target, radius, halfHeight] = *pointerAt<ZoneQuestion>(address);
  Shape shape(spec);
  shape.halfHeight = halfHeight;
  const Pose flat{{attacker.position.x, attacker.position.y}, {attacker.forward.x, attacker.forward.y}};
  return static_cast<int32_t>(in3D ? zoneOf3D(shape, attacker, target, radius)
                                   : zoneOf(shape, flat, {target.x, target.y}, radius));
}

TargetIndex* createTargetIndex() { return tryMake<TargetIndex>().release(); }

int32_t update(TargetIndex& index, uint32_t count, Address points, bool in3D, Address radii,
               Address teamBits) {
  return codeOf(
      index.update({count, pointerAt<Vec2>(points), pointerAt<float>(radii), pointerAt<uint32_t>(teamBits)},
                   in3D ? pointerAt<Vec3>(points) : nullptr));
}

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
