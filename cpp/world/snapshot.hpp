// A world and its grid as words. docs/snapshots.md defines the format.
#pragma once

#include "world/world.hpp"

namespace gs {

inline constexpr uint32_t kSnapshotMagic = 0x53575347;  // "GSWS"
inline constexpr uint32_t kSnapshotVersion = 1;
// The magic, the version, the length in words, and two for the checksum of all that follows.
inline constexpr size_t kSnapshotHeaderWords = 5;

Status writeSnapshot(World& world, Buffer<uint32_t>& words);

// Fills in the header.
void seal(std::span<uint32_t> words);

struct Restored {
  std::unique_ptr<Grid> grid;
  std::unique_ptr<World> world;
};

// kBadData for anything but a whole, sound snapshot.
Status readSnapshot(std::span<const uint32_t> words, Restored& restored);

}  // namespace gs
