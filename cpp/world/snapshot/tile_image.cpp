#include "world/snapshot/tile_image.hpp"

namespace gs {
namespace {

// A palette of one value for each plane.
constexpr std::array<uint32_t, 6> kBlankTile{1, 0, 1, 0, 1, 0};

}  // namespace

bool TileImage::isFilled(const Tile& tile) const {
  return tile.count > 0 &&
         !std::ranges::equal(wordsOf(tile), std::span(kBlankTile).first(2 * planes_.size()));
}

bool TileImage::pack(uint32_t number) {
  const auto first = static_cast<uint32_t>(words_.size());
  if (!packTile(grid_, number, planes_, words_)) return false;
  Tile& tile = tiles_[number];
  wordsInUse_ -= tile.count;
  filledTiles_ -= uint32_t{isFilled(tile)};
  sum_ -= tile.checksum;
  tile = {first, static_cast<uint32_t>(words_.size() - first)};
  tile.checksum = checksumOf(wordsOf(tile), (number + uint64_t{1}) << 32);
  wordsInUse_ += tile.count;
  filledTiles_ += uint32_t{isFilled(tile)};
  sum_ += tile.checksum;
  return true;
}

bool TileImage::refresh() {
  const TileJournal& journal = grid_.journal();
  if (tiles_.empty() && !tiles_.assign(journal.tileCount(), {})) return false;
  bool complete = true;
  journal.forTilesSince(seen_, [&](uint32_t tile) { complete = complete && pack(tile); });
  if (!complete) return false;
  seen_ = journal.stamp();

  // With no room to drop the old words, they stay.
  Buffer<uint32_t> kept;
  if (words_.size() < 2 * (wordsInUse_ + TileJournal::kTileCells) || !kept.reserve(wordsInUse_)) return true;
  for (Tile& tile : tiles_) {
    for (const uint32_t word : wordsOf(tile)) kept.pushReserved(word);
    tile.first = kept.size() - tile.count;
  }
  words_ = std::move(kept);
  return true;
}

void TileImage::write(Archive& archive) const {
  std::optional<uint64_t> sum = sum_;
  archive.summarised(sum, [&] {
    for (const Tile& tile : tiles_) archive.write(wordsOf(tile).data(), tile.count * sizeof(uint32_t));
  });
}

void TileImage::read(Archive& archive, Buffer<Patch>& patches) {
  for (uint32_t number = 0; number < tiles_.size() && archive.ok(); ++number) {
    const std::span<const uint32_t> rest = archive.rest();
    const size_t count = measureTile(grid_, number, planes_, rest);
    if (!archive.require(count > 0) || !archive.skip(count)) return;
    if (std::ranges::equal(rest.first(count), wordsOf(tiles_[number]))) continue;
    const Status status = admitTile(grid_, number, planes_, rest.data());
    if (archive.require(status != Status::kBadData))
      archive.allocate(status == Status::kOk && patches.push({number, rest.data()}));
  }
}

bool TileImage::readBlank(Buffer<Patch>& patches) const {
  for (uint32_t number = 0; !isBlank() && number < tiles_.size(); ++number) {
    if (isFilled(tiles_[number]) && !patches.push({number, kBlankTile.data()})) return false;
  }
  return true;
}

void TileImage::apply(std::span<const Patch> patches) {
  for (const Patch& patch : patches) unpackTile(grid_, patch.tile, planes_, patch.words);
}

}  // namespace gs
