// A world and its grid as words. docs/snapshots.md defines the format.
#pragma once

#include "world/world.hpp"

namespace gs {

inline constexpr uint32_t kSnapshotMagic = 0x53575347;  // "GSWS"
inline constexpr uint32_t kSnapshotVersion = 2;
// Names this release's way of planning and steering. Any other drops the working section that bears it.
inline constexpr uint32_t kWorkingMark = 5;

struct SnapshotHeader {
  uint32_t magic;
  uint32_t version;
  uint32_t words;
  // Of all that follows.
  uint32_t checksumLow;
  uint32_t checksumHigh;
};
inline constexpr size_t kSnapshotHeaderWords = sizeof(SnapshotHeader) / 4;

// Fills in the header.
void seal(std::span<uint32_t> words, uint32_t version = kSnapshotVersion);

// The size of its grid. Nothing if the header or the checksum is wrong, or no grid has that size.
std::optional<CellLayout> layoutOfSnapshot(std::span<const uint32_t> words);

struct Restored {
  std::unique_ptr<Grid> grid;
  std::unique_ptr<World> world;
};

// kBadData for anything but a whole, sound snapshot.
Status readSnapshot(std::span<const uint32_t> words, Restored& restored);

}  // namespace gs
