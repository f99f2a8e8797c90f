// Loads snapshots under libFuzzer. docs/development.md has the commands.
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "world/routes/trace.hpp"
#include "world/scene.hpp"

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace

// With GRIDSTRIKE_SEEDS set to a folder, fills that with snapshots of a battle to start from.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* folder = std::getenv("GRIDSTRIKE_SEEDS");
  for (uint32_t seed = 0; folder != nullptr && seed < 48; ++seed) {
    const gs::Restored scene = gs::makeScene(1 + seed % 3 * 2);
    for (uint32_t tick = 0; tick < seed * seed / 24; ++tick) require(scene.world->step() == gs::Status::kOk);
    if (seed % 5 == 0) scene.grid->fill({{8, 7}, {8, 9}}, gs::kBlocked);
    gs::Buffer<uint32_t> words;
    require(scene.world->save(words) == gs::Status::kOk);
    std::ofstream(std::string(folder) + "/seed-" + std::to_string(seed), std::ios::binary)
        .write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size() * 4));
  }
  return 0;
}

// Whatever opens must run, and must save as something that opens and goes on in the same way.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace gs;
  if (size < 4 * (kSnapshotHeaderWords + 2)) return 0;
  std::vector<uint32_t> words(size / 4);
  std::memcpy(words.data(), bytes, words.size() * 4);
  // Chance would never get past the checksum, and large grids are only slow.
  seal(words, words[offsetof(SnapshotHeader, version) / 4]);
  if (const auto layout = layoutOfSnapshot(words); layout && layout->cellCount() > 1 << 14) return 0;

  Restored first;
  if (readSnapshot(words, first) != Status::kOk) return 0;
  World& world = *first.world;
  Buffer<Vec2> route;
  for (uint32_t place = 0; place < world.units().places(); ++place) {
    require(traceRoute(world.units(), world.router(), world.grid(), place, route));
  }
  for (int tick = 0; tick < 3; ++tick) require(world.step() == Status::kOk);
  const Cell edited{static_cast<int32_t>(words[3] % first.grid->width()),
                    static_cast<int32_t>(words[4] % first.grid->height())};
  if (words[3] % 3 == 0) first.grid->fill(CellBox::of(edited), kBlocked);

  Buffer<uint32_t> ours;
  Buffer<uint32_t> theirs;
  Restored second;
  require(world.save(ours) == Status::kOk);
  require(readSnapshot(ours.span(), second) == Status::kOk);
  require(world.step() == Status::kOk && second.world->step() == Status::kOk);
  require(world.save(ours) == Status::kOk && second.world->save(theirs) == Status::kOk);
  require(std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end()));
  return 0;
}
