#include "world/snapshot.hpp"

#include "world/archive.hpp"

namespace gs {
namespace {

constexpr int32_t kMaxCells = 1 << 24;

bool isCost(float cost) { return cost >= kMinCost && cost <= kMaxCost; }

// Cells in row order that are alike.
struct Run {
  uint32_t lengthAndOpacity = 0;
  float cost = 0;

  static constexpr uint32_t kOne = 4;
  uint32_t length() const { return lengthAndOpacity / kOne; }
  uint32_t opacity() const { return lengthAndOpacity % kOne; }
};

void writeGrid(Archive& archive, const Grid& grid) {
  CellLayout layout = grid.layout();
  archive(layout);
  Run run;
  for (int32_t y = 0; y < layout.height; ++y) {
    for (int32_t x = 0; x < layout.width; ++x) {
      const auto opacity = static_cast<uint32_t>(grid.opacity({x, y}));
      if (run.cost != grid.cost({x, y}) || run.opacity() != opacity) {
        if (run.length() > 0) archive(run);
        run = {opacity, grid.cost({x, y})};
      }
      run.lengthAndOpacity += Run::kOne;
    }
  }
  archive(run);
  archive.count(grid.links().all().size(), 1);
  for (Link link : grid.links().all()) archive(link.from, link.to, link.cost);
}

// Checks that the runs fill the grid exactly, before its memory is asked for.
bool runsFill(Archive archive, uint32_t cells) {
  for (Run run; cells > 0; cells -= run.length()) {
    archive(run);
    if (run.length() == 0 || run.length() > cells ||
        run.opacity() > static_cast<uint32_t>(Opacity::kOpaque) ||
        (run.cost != kBlocked && !isCost(run.cost))) {
      return false;
    }
  }
  return true;
}

std::unique_ptr<Grid> readGrid(Archive& archive) {
  CellLayout layout;
  archive(layout);
  if (!archive.require(layout.width >= 1 && layout.width <= kMaxSide && layout.height >= 1 &&
                       layout.height <= kMaxSide && layout.cellCount() <= kMaxCells &&
                       runsFill(archive, layout.cellCount()))) {
    return nullptr;
  }
  std::unique_ptr<Grid> grid = Grid::create(layout.width, layout.height);
  Buffer<float> row;
  if (!archive.allocate(grid && row.resize(layout.width))) return nullptr;
  Run run;
  for (int32_t y = 0; y < layout.height; ++y) {
    for (int32_t x = 0; x < layout.width; ++x, run.lengthAndOpacity -= Run::kOne) {
      if (run.length() == 0) archive(run);
      row[x] = run.cost;
      if (run.opacity() != 0) grid->setOpacity({x, y}, static_cast<Opacity>(run.opacity()));
    }
    grid->setCosts({{0, y}, {layout.width - 1, y}}, row.data());
  }
  const uint32_t links = archive.count(0, 5);
  archive.require(links <= Links::kMaxCount);
  for (uint32_t i = 0; i < links && archive.ok(); ++i) {
    Link link;
    archive(link.from, link.to, link.cost);
    if (archive.require(grid->contains(link.from) && grid->contains(link.to) &&
                        (link.cost == 0 || isCost(link.cost)))) {
      archive.allocate(grid->addLink(link, false) == Status::kOk);
    }
  }
  return grid;
}

uint64_t checksumIn(std::span<const uint32_t> words) { return words[3] | uint64_t{words[4]} << 32; }

}  // namespace

Status writeSnapshot(World& world, Buffer<uint32_t>& words) {
  if (!words.assign(kSnapshotHeaderWords, 0)) return Status::kOutOfMemory;
  Archive archive(words);
  writeGrid(archive, world.grid());
  world.transfer(archive);
  seal(words.span());
  return archive.status();
}

void seal(std::span<uint32_t> words) {
  const uint64_t checksum = checksumOf(words.subspan(kSnapshotHeaderWords));
  words[0] = kSnapshotMagic;
  words[1] = kSnapshotVersion;
  words[2] = words.size();
  words[3] = static_cast<uint32_t>(checksum);
  words[4] = checksum >> 32;
}

Status readSnapshot(std::span<const uint32_t> words, Restored& restored) {
  if (words.size() < kSnapshotHeaderWords || words[0] != kSnapshotMagic || words[1] != kSnapshotVersion ||
      words[2] != words.size() || checksumIn(words) != checksumOf(words.subspan(kSnapshotHeaderWords))) {
    return Status::kBadData;
  }
  Archive archive(words.subspan(kSnapshotHeaderWords));
  Restored read{readGrid(archive), nullptr};
  if (!archive.ok()) return archive.status();
  read.world = tryMake<World>(*read.grid, World::kSlowestTickRate);
  if (!read.world) return Status::kOutOfMemory;
  read.world->transfer(archive);
  if (archive.require(archive.wordsLeft() == 0)) restored = std::move(read);
  return archive.status();
}

}  // namespace gs
