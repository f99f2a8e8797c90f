#include "grid/packed_tiles.hpp"

namespace gs {
namespace {

constexpr uint32_t kLargestPalette = 16;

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

}  // namespace

bool packTile(const Grid& grid, uint32_t tile, Planes planes, Buffer<uint32_t>& words) {
  const CellBox box = grid.journal().boxOf(tile);
  TileValues values;
  if (!words.reserveMore(planes.size() * wordsOfPlane(0, values.size()))) return false;
  for (const Plane plane : planes) {
    grid.read(plane, box, values.data());
    packPlane(std::span(values).first(box.area()), words);
  }
  return true;
}

size_t measureTile(const Grid& grid, uint32_t tile, Planes planes, std::span<const uint32_t> words) {
  size_t count = 0;
  for (size_t left = planes.size(); left > 0; --left) {
    if (count >= words.size() || words[count] > kLargestPalette) return 0;
    count += wordsOfPlane(words[count], grid.journal().boxOf(tile).area());
  }
  return count <= words.size() ? count : 0;
}

Status admitTile(Grid& grid, uint32_t tile, Planes planes, const uint32_t* words) {
  TileValues all;
  const std::span<uint32_t> values = std::span(all).first(grid.journal().boxOf(tile).area());
  for (const Plane plane : planes) {
    words = unpackPlane(words, values);
    if (!grid.isSound(plane, values)) return Status::kBadData;
    if (!grid.reserveFor(plane, values)) return Status::kOutOfMemory;
  }
  return Status::kOk;
}

const uint32_t* unpackTile(Grid& grid, uint32_t tile, Planes planes, const uint32_t* words) {
  const CellBox box = grid.journal().boxOf(tile);
  TileValues values;
  for (const Plane plane : planes) {
    words = unpackPlane(words, std::span(values).first(box.area()));
    grid.write(plane, box, values.data());
  }
  return words;
}

}  // namespace gs
