#include "grid/grid.hpp"

namespace gs {

std::unique_ptr<MoverGround> MoverGround::create(const Grid& map, uint32_t mover) {
  auto ground = tryMake<MoverGround>();
  if (!ground || !ground->allocate(map, map.links(), map.layout(), map.lattice())) return nullptr;
  ground->mover_ = mover;
  ground->clearance_.layersKept = map.layersKept();
  return ground;
}

bool MoverGround::catchUp() {
  const TileJournal& edits = map().journal();
  if (seen_ == edits.stamp() && legendSeen_ == map().legendVersion()) return true;
  const MoverRule rule = legendSeen_ == map().legendVersion() ? rule_ : map().legend().ruleOf(mover_);
  const bool hasBars =
      map().has(Plane::kEdges) || (map().has(Plane::kHeights) && rule.limits != ClimbLimits{});
  if (hasBars && !bars_.allocate(layout())) return false;
  const bool isSameRule = std::exchange(rule_, rule) == rule;
  edits.forTilesSince(isSameRule ? std::optional(seen_) : std::nullopt,
                      [this](uint32_t tile) { copyTile(tile); });
  seen_ = edits.stamp();
  legendSeen_ = map().legendVersion();
  return true;
}

void MoverGround::copyTile(uint32_t tile) {
  const CellBox box = journal().boxOf(tile);
  std::array<float, TileJournal::kTileCells> costs;
  float* next = costs.data();
  forCellsIn(box, [&](Cell cell) {
    const float cost = map().cost(cell);
    const float factor = rule_.factors[map().detail(Plane::kTerrain, cell)];
    *next++ =
        cost == kBlocked || factor == kBlocked ? kBlocked : std::clamp(cost * factor, kMinCost, kMaxCost);
  });
  writeCosts(box, costs.data(), 1, box.max.x - box.min.x + 1);
  refreshBars(box, rule_.limits);
}

}  // namespace gs
