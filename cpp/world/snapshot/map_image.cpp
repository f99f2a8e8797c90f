#include "world/snapshot/map_image.hpp"

#include <array>

namespace gs {
namespace {

// One word for each cell of a tile, in row order. It is stored as a palette and an index for each cell or,
// with more values than a palette holds, as it is.
using Plane = std::array<uint32_t, TileJournal::kTileCells>;
constexpr uint32_t kLargestPalette = 16;
constexpr size_t kMostTileWords = 2 * (TileJournal::kTileCells + kLargestPalette + 1);

uint32_t bitsPerCell(uint32_t paletteSize) {
  return paletteSize == 0 ? 32 : paletteSize > 4 ? 4 : std::bit_width(paletteSize - 1);
}
size_t wordsOfPlane(uint32_t paletteSize, size_t cells) {
  return 1 + paletteSize + (cells * bitsPerCell(paletteSize) + 31) / 32;
}

void packPlane(std::span<const uint32_t> values, Buffer<uint32_t>& words) {
  std::array<uint32_t, kLargestPalette + 1> palette;
  std::array<uint8_t, TileJournal::kTileCells> indices;
  uint32_t size = 0;
  uint32_t differences = 0;
  for (const uint32_t value : values) differences |= value ^ values[0];
  for (size_t cell = 0; cell < (differences != 0 ? values.size() : 1) && size <= kLargestPalette; ++cell) {
    palette[size] = values[cell];
    indices[cell] = std::find(palette.begin(), palette.end(), values[cell]) - palette.begin();
    size += indices[cell] == size;
  }
  if (size > kLargestPalette) size = 0;
  words.pushReserved(size);
  for (const uint32_t value : size > 0 ? std::span<const uint32_t>(palette).first(size) : values)
    words.pushReserved(value);
  const uint32_t bits = bitsPerCell(size);
  for (size_t cell = 0; size > 1 && cell < values.size(); ++cell) {
    if (cell * bits % 32 == 0) words.pushReserved(0);
    words.back() |= uint32_t{indices[cell]} << cell * bits % 32;
  }
}

// Returns where the plane's words end. An index beyond the palette gives a value that no plane allows.
const uint32_t* unpackPlane(const uint32_t* words, std::span<uint32_t> values) {
  const uint32_t size = words[0];
  const uint32_t bits = bitsPerCell(size);
  const uint32_t* const packed = words + 1 + size;
  if (size == 0) std::copy_n(packed, values.size(), values.begin());
  if (size == 1) std::ranges::fill(values, words[1]);
  for (size_t cell = 0; size > 1 && cell < values.size(); ++cell) {
    const uint32_t index = packed[cell * bits / 32] >> cell * bits % 32 & ((1U << bits) - 1);
    values[cell] = index < size ? words[1 + index] : UINT32_MAX;
  }
  return words + wordsOfPlane(size, values.size());
}

struct TileCells {
  TileCells(const uint32_t* words, size_t count) {
    unpackPlane(unpackPlane(words, std::span(costs).first(count)), std::span(opacities).first(count));
  }

  Plane costs;
  Plane opacities;
};

}  // namespace

bool MapImage::pack(uint32_t number) {
  if (!words_.reserveMore(kMostTileWords)) return false;
  const CellBox box = grid_.journal().boxOf(number);
  const int32_t width = box.max.x - box.min.x + 1;
  const auto first = static_cast<uint32_t>(words_.size());
  Plane plane;
  const std::span<uint32_t> values = std::span(plane).first(box.area());
  for (int32_t y = box.min.y; y <= box.max.y; ++y)
    std::memcpy(&plane[(y - box.min.y) * width], grid_.costs() + grid_.layout().indexOf({box.min.x, y}),
                width * sizeof(float));
  packPlane(values, words_);
  std::ranges::fill(values, 0);
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    for (int32_t x = 0; x < width && grid_.opacitiesFrom({box.min.x, y}) != 0; ++x)
      plane[(y - box.min.y) * width + x] = static_cast<uint32_t>(grid_.opacity({box.min.x + x, y}));
  }
  packPlane(values, words_);

  Tile& tile = tiles_[number];
  wordsInUse_ -= tile.count;
  sum_ -= tile.checksum;
  tile = {first, static_cast<uint32_t>(words_.size() - first)};
  tile.checksum = checksumOf(wordsOf(tile), (number + uint64_t{1}) << 32);
  wordsInUse_ += tile.count;
  sum_ += tile.checksum;
  return true;
}

bool MapImage::refresh() {
  const TileJournal& journal = grid_.journal();
  if (tiles_.empty() && !tiles_.assign(journal.tileCount(), {})) return false;
  bool complete = true;
  if (seen_) {
    journal.forTilesSince(*seen_, [&](uint32_t tile) { complete = complete && pack(tile); });
  } else {
    for (uint32_t tile = 0; tile < journal.tileCount(); ++tile) complete = complete && pack(tile);
  }
  if (!complete) return false;
  seen_ = journal.stamp();

  // With no room to drop the old words, they stay.
  Buffer<uint32_t> kept;
  if (words_.size() < 2 * wordsInUse_ + kMostTileWords || !kept.reserve(wordsInUse_)) return true;
  for (Tile& tile : tiles_) {
    for (const uint32_t word : wordsOf(tile)) kept.pushReserved(word);
    tile.first = kept.size() - tile.count;
  }
  words_ = std::move(kept);
  return true;
}

void MapImage::writeCells(Archive& archive) {
  CellLayout layout = grid_.layout();
  archive(layout);
  if (!archive.allocate(refresh())) return;
  std::optional<uint64_t> sum = sum_;
  archive.summarised(sum, [&] {
    for (const Tile& tile : tiles_) archive.write(wordsOf(tile).data(), tile.count * sizeof(uint32_t));
  });
}

void MapImage::writeLinks(Archive& archive) {
  if (std::exchange(linksSeen_, grid_.linksVersion()) != grid_.linksVersion()) linksChecksum_.reset();
  archive.summarised(linksChecksum_, [&] { archive.constantList(grid_.links().all()); });
}

void MapImage::readCells(Archive& archive, Buffer<Patch>& patches) {
  CellLayout layout;
  archive(layout);
  if (!archive.require(layout.width == grid_.width() && layout.height == grid_.height()) ||
      !archive.allocate(refresh()))
    return;
  for (uint32_t number = 0; number < tiles_.size(); ++number) {
    const size_t cells = grid_.journal().boxOf(number).area();
    const std::span<const uint32_t> rest = archive.rest();
    size_t count = 0;
    for (int plane = 0; plane < 2; ++plane) {
      if (!archive.require(count < rest.size() && rest[count] <= kLargestPalette)) return;
      count += wordsOfPlane(rest[count], cells);
    }
    if (!archive.skip(count)) return;
    if (std::ranges::equal(rest.first(count), wordsOf(tiles_[number]))) continue;
    const TileCells tile(rest.data(), cells);
    uint32_t faults = 0;
    for (size_t cell = 0; cell < cells; ++cell) {
      const auto cost = std::bit_cast<float>(tile.costs[cell]);
      faults += !(cost == kBlocked || isCost(cost)) ||
                tile.opacities[cell] > static_cast<uint32_t>(Opacity::kOpaque);
    }
    if (!archive.require(faults == 0) || !archive.allocate(patches.push({number, rest.data()}))) return;
  }
}

void MapImage::apply(std::span<const Patch> patches) {
  for (const Patch& patch : patches) {
    const CellBox box = grid_.journal().boxOf(patch.tile);
    const TileCells tile(patch.words, box.area());
    grid_.setCosts(box, std::bit_cast<std::array<float, TileJournal::kTileCells>>(tile.costs).data());
    const uint32_t* opacity = tile.opacities.data();
    for (int32_t y = box.min.y; y <= box.max.y; ++y) {
      for (int32_t x = box.min.x; x <= box.max.x; ++x)
        grid_.setOpacity({x, y}, static_cast<Opacity>(*opacity++));
    }
  }
}

}  // namespace gs
