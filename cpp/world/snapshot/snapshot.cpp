#include "world/snapshot/snapshot.hpp"

namespace gs {
namespace {

constexpr int32_t kMaxCells = 1 << 24;

void transferUnits(Archive& archive, const Grid& grid, Timeline& timeline, RouterSettings& settings,
                   Units& units) {
  archive.section(tagOf("TIME"), [&] {
    transferTimeline(archive, timeline);
    transferSettings(archive, settings);
  });
  archive.section(tagOf("BODY"), [&] { transferBodies(archive, grid, timeline, units); });
  const bool anyMover = std::ranges::any_of(units.bodies, [](const Body& body) { return body.mover != 0; });
  archive.optionalSection(tagOf("MOVR"), anyMover, [&] { transferMovers(archive, units); });
  transferExtras(archive, grid, units);
  archive.section(tagOf("ARMS"), [&] { transferWeapons(archive, timeline, units); });
  archive.section(tagOf("ORDR"), [&] { transferOrders(archive, grid, units); });
  transferCombat(archive, grid, timeline, units);
}

void transferWork(Archive& archive, const Grid& grid, Units& units, RouterState& router, Routing& routing) {
  archive.section(tagOf("WORK"), [&] {
    uint32_t mark = kWorkingMark;
    archive(mark);
    if (mark != kWorkingMark) {
      archive.skip(archive.rest().size());
      return;
    }
    transferSteering(archive, grid, units);
    transferRouter(archive, grid, units, router, routing);
  });
}

// Makes the router's map, if there is none, and all that it needs to adopt. False when out of memory.
bool makeLag(const Grid& grid, RouteMap& map, const MapImage::Changes& changes, Routing& routing,
             RouteMap::Lag& lag) {
  const std::span<const Link> links = (routing.linksLag ? routing.laggingLinks : changes.links).span();
  const std::span<const uint32_t> legend =
      (routing.legendLags ? routing.laggingLegend : changes.legend).span();
  const Grid& seen = map.exists() ? map.plain() : grid;
  lag.cells = std::move(routing.laggingCells);
  lag.obstacles = std::move(routing.obstacles);
  lag.hasLinks = !std::ranges::equal(links, seen.links().all());
  lag.hasLegend = !seen.legend().equals(legend);
  if ((lag.hasLinks && !lag.links.assign(grid.layout(), links)) ||
      (lag.hasLegend && !lag.legend.assign(legend)))
    return false;
  const bool existed = map.exists();
  const auto reserve = [&map](const CellContents& was) { return map.plain().reserve(was.plane); };
  if (map.create() && map.plain().reserveLike(grid) && std::ranges::all_of(lag.cells, reserve)) return true;
  if (!existed) map.release();
  return false;
}

}  // namespace

void seal(std::span<uint32_t> words, uint32_t version) {
  const uint64_t checksum = checksumOf(words.subspan(kSnapshotHeaderWords));
  const SnapshotHeader header{kSnapshotMagic, version, static_cast<uint32_t>(words.size()),
                              static_cast<uint32_t>(checksum), static_cast<uint32_t>(checksum >> 32)};
  std::memcpy(words.data(), &header, sizeof header);
}

std::optional<CellLayout> layoutOfSnapshot(std::span<const uint32_t> words) {
  Archive archive(words);
  SnapshotHeader header{};
  archive.bytes(&header, sizeof header);
  archive.require(header.magic == kSnapshotMagic && header.version >= 1 &&
                  header.version <= kSnapshotVersion && header.words == words.size() &&
                  (header.checksumLow | uint64_t{header.checksumHigh} << 32) == checksumOf(archive.rest()));
  // The first section's tag and length.
  if (header.version > 1) archive.skip(2);
  CellLayout layout;
  archive(layout);
  const bool isSound = archive.ok() && layout.width >= 1 && layout.width <= kMaxSide && layout.height >= 1 &&
                       layout.height <= kMaxSide && layout.cellCount() <= kMaxCells;
  return isSound ? std::optional(layout) : std::nullopt;
}

Status World::write(Archive& archive) {
  image_.write(archive);
  RouterState& router = router_.stateToSave();
  transferUnits(archive, grid_, timeline_, router.settings, units_);
  transferFog(archive, grid_, fog_.teams());
  transferUserData(archive, userData_);
  const RouteMap& map = router_.map();
  Routing routing;
  routing.hasMap = map.exists();
  routing.linksLag = map.exists() && map.linksLag();
  routing.legendLags = map.exists() && map.legendLags();
  archive.allocate(!map.exists() ||
                   (map.findLaggingCells(routing.laggingCells) &&
                    routing.obstacles.copyFrom(map.obstacles()) &&
                    (!routing.linksLag || routing.laggingLinks.copyFrom(map.plain().links().all())) &&
                    (!routing.legendLags || routing.laggingLegend.copyFrom(map.plain().legend().words()))));
  transferWork(archive, grid_, units_, router, routing);
  return archive.status();
}

Status World::save(Buffer<uint32_t>& words) {
  if (!words.assign(kSnapshotHeaderWords, 0)) return Status::kOutOfMemory;
  Archive archive(words, Archive::kWhole);
  const Status status = write(archive);
  seal(words.span());
  return status;
}

Status World::hash(Buffer<uint32_t>& words, uint64_t& hash) {
  words.clear();
  Archive archive(words, Archive::kSummary);
  const Status status = write(archive);
  hash = checksumOf(words.span());
  return status;
}

Status World::load(std::span<const uint32_t> words) {
  if (!layoutOfSnapshot(words)) return Status::kBadData;
  const bool isVersion1 = words[offsetof(SnapshotHeader, version) / 4] == 1;
  const Archive start(words.subspan(kSnapshotHeaderWords));
  Archive archive = start;
  const auto contents = tryMake<Contents>();
  if (!contents) return Status::kOutOfMemory;
  auto& [timeline, units, router, routing, fog, userData] = *contents;
  MapImage::Changes changes;
  if (isVersion1) {
    readVersion1(archive, grid_, changes.links, *contents);
    image_.readNoDetails(archive, changes);
  } else {
    image_.read(archive, changes);
    transferUnits(archive, grid_, timeline, router.settings, units);
    transferFog(archive, grid_, fog);
    transferUserData(archive, userData);
    transferWork(archive, grid_, units, router, routing);
    archive.require(archive.rest().empty());
  }
  const auto count = static_cast<uint32_t>(std::ranges::count(units.bodies, false, &Body::gone));
  if (!archive.require(count <= kMaxTargets)) return archive.status();

  // All that can fail comes before the first change.
  for (uint32_t place = 0; place < units.extras.size(); ++place) {
    if (!grid_.reserveCover(units.cellsOf(place, grid_.layout()))) return Status::kOutOfMemory;
  }
  RouteMap& map = router_.map();
  const bool hasMap = routing.hasMap || std::ranges::any_of(units.bodies, &Body::walksOnGround);
  const bool changesLinks = !std::ranges::equal(changes.links, grid_.links().all());
  const bool changesLegend = !grid_.legend().equals(changes.legend.span());
  Links links;
  Legend legend;
  RouteMap::Lag lag;
  if ((changesLinks && !links.assign(grid_.layout(), changes.links.span())) ||
      (changesLegend && !legend.assign(changes.legend.span())) ||
      !std::ranges::all_of(units.bodies,
                           [this](const Body& body) { return grid_.groundFor(body.mover) != nullptr; }) ||
      (hasMap && !makeLag(grid_, map, changes, routing, lag))) {
    return Status::kOutOfMemory;
  }

  if (isVersion1) applyVersion1Cells(start, grid_);
  image_.applyTiles(changes);
  if (changesLinks) grid_.swapLinks(links);
  if (changesLegend) grid_.swapLegend(legend);
  cover(units, 1);
  cover(units_, -1);
  fog_.adopt(fog);
  userData_ = std::move(userData);
  hasMap ? map.adopt(lag) : map.release();
  router_.adopt(std::move(router));
  timeline_ = timeline;
  units_ = std::move(units);
  count_ = count;
  goneUnseen_ = std::ranges::count_if(
      units_.bodies, [this](const Body& body) { return body.gone && body.id > timeline_.lastSensedId; });
  for (uint32_t place = 0; place < units_.places(); ++place) prepareMapFor(place);
  query_.forget();
  log_.clear();
  return Status::kOk;
}

Status readSnapshot(std::span<const uint32_t> words, Restored& restored) {
  const std::optional<CellLayout> layout = layoutOfSnapshot(words);
  if (!layout) return Status::kBadData;
  Restored read{Grid::create(layout->width, layout->height), nullptr};
  if (read.grid) read.world = tryMake<World>(*read.grid, World::kSlowestTickRate);
  const Status status = read.world ? read.world->load(words) : Status::kOutOfMemory;
  if (status == Status::kOk) restored = std::move(read);
  return status;
}

}  // namespace gs
