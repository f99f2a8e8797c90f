// The words are the links, the legend and then tiles, each after its number. The first two come after their
// lengths, or are kUnchanged.
#include "grid/changes.hpp"

#include "grid/packed_tiles.hpp"

namespace gs {
namespace {

constexpr uint32_t kUnchanged = UINT32_MAX;

bool appendList(bool hasChanged, std::span<const std::byte> bytes, Buffer<uint32_t>& words) {
  const size_t count = hasChanged ? bytes.size() / 4 : 0;
  if (!words.reserveMore(count + 1)) return false;
  words.pushReserved(hasChanged ? count : kUnchanged);
  std::copy_n(bytes.data(), count * 4, reinterpret_cast<std::byte*>(words.end()));
  words.resizeReserved(words.size() + count);
  return true;
}

std::optional<std::span<const uint32_t>> takeList(const uint32_t*& next) {
  const uint32_t count = *next++;
  if (count == kUnchanged) return std::nullopt;
  return std::span(std::exchange(next, next + count), count);
}

}  // namespace

bool ChangeFeed::take(const Grid& grid, Buffer<uint32_t>& words) {
  const Versions now{grid.journal().stamp(), grid.linksVersion(), grid.legendVersion()};
  words.clear();
  if (sent_ == now) return true;
  bool complete =
      appendList(!sent_ || sent_->links != now.links, std::as_bytes(grid.links().all()), words) &&
      appendList(!sent_ || sent_->legend != now.legend, std::as_bytes(grid.legend().words()), words);
  grid.journal().forTilesSince(sent_ ? std::optional(sent_->cells) : std::nullopt, [&](uint32_t tile) {
    complete = complete && words.push(tile) && packTile(grid, tile, kPlanes, words);
  });
  if (complete) sent_ = now;
  return complete;
}

bool applyChanges(Grid& copy, std::span<const uint32_t> words) {
  const uint32_t* next = words.data();
  if (const auto list = takeList(next)) {
    Links links;
    if (!links.assign(copy.layout(),
                      {reinterpret_cast<const Link*>(list->data()), list->size_bytes() / sizeof(Link)}))
      return false;
    copy.swapLinks(links);
  }
  if (const auto list = takeList(next); list && !copy.setLegend(*list)) return false;
  while (next != words.data() + words.size()) {
    const uint32_t tile = *next++;
    if (admitTile(copy, tile, kPlanes, next) != Status::kOk) return false;
    next = unpackTile(copy, tile, kPlanes, next);
  }
  return true;
}

}  // namespace gs
