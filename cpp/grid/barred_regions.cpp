// How Regions are found among bars, where touching is not enough and each step has to be asked about.
#include <numeric>

#include "core/sort_keys.hpp"
#include "grid/walkable.hpp"

namespace gs {
namespace {

// A step from a piece of one tile to another piece.
struct Contact {
  uint64_t toPiece : 16;
  uint64_t toTile : 16;
  uint64_t fromPiece : 16;
  uint64_t bothWays : 16;
};

}  // namespace

uint16_t Regions::labelBarredTile(const Walkable& walkable, const CellBox& tile) {
  const Steps steps = walkable.steps(cornersJoin_ ? Diagonals::kAlways : Diagonals::kNever);
  relabelled_[tileOf(tile.min)] = 1;
  forCellsIn(tile, [this](Cell cell) { pieces_[pairOf(cell)] = kStale; });
  std::array<uint32_t, kTileSide * kTileSide> stack;
  size_t height = 0;
  uint16_t count = 0;
  const auto visit = [&](Cell cell) {
    if (!tile.contains(cell) || pieces_[pairOf(cell)] != kStale) return;
    pieces_[pairOf(cell)] = count;
    stack[height++] = packCell(cell);
  };
  forCellsIn(tile, [&](Cell seed) {
    if (!walkable.isOpen(seed) || pieces_[pairOf(seed)] != kStale) return;
    for (visit(seed); height > 0;) {
      const Cell cell = unpackCell(stack[--height]);
      const int32_t index = walkable.layout().indexOf(cell);
      for (uint32_t left = steps.from(index) & steps.into(index); left != 0; left &= left - 1)
        visit(cell + kSteps[std::countr_zero(left)]);
    }
    ++count;
  });
  return count;
}

bool Regions::listContacts(const Walkable& walkable, const CellBox& tile, Buffer<uint64_t>& contacts) const {
  const Steps steps = walkable.steps(cornersJoin_ ? Diagonals::kAlways : Diagonals::kNever);
  const CellBox inside = tile.grown(-1, -1);
  const size_t first = contacts.size();
  bool complete = true;
  forCellsIn(tile, [&](Cell cell) {
    if (!walkable.isOpen(cell)) return;
    const int32_t index = walkable.layout().indexOf(cell);
    const uint32_t back = steps.into(index);
    for (uint32_t left = steps.from(index) & (inside.contains(cell) ? ~back : 0xFF); left != 0;
         left &= left - 1) {
      const int step = std::countr_zero(left);
      const Cell next = cell + kSteps[step];
      const Contact contact{pieces_[pairOf(next)], static_cast<uint16_t>(tileOf(next)), pieces_[pairOf(cell)],
                            back >> step & 1};
      const auto key = std::bit_cast<uint64_t>(contact);
      const bool isWithinPiece = tile.contains(next) && contact.toPiece == contact.fromPiece;
      if (!isWithinPiece && (contacts.size() == first || contacts.back() != key))
        complete &= contacts.push(key);
    }
  });
  sortKeys(contacts.span().subspan(first));
  contacts.resizeReserved(std::unique(contacts.begin() + first, contacts.end()) - contacts.begin());
  return complete;
}

// A tile's contacts name the pieces of its neighbours too.
bool Regions::refreshContacts(const Walkable& walkable) {
  const CellBox bounds = walkable.layout().bounds();
  const CellBox tiles{{0, 0}, {tilesAcross_ - 1, bounds.max.y >> kTileBits}};
  Buffer<uint64_t> contacts;
  Buffer<uint32_t> counts;
  if (!contacts.reserve(contacts_.size()) || !counts.reserve(contactCounts_.size())) return false;
  const uint64_t* old = contacts_.data();
  bool complete = true;
  forCellsIn(tiles, [&](Cell tile) {
    bool isStale = false;
    forCellsIn(CellBox::of(tile).grown(1, 1).clippedTo(tiles),
               [&](Cell near) { isStale |= relabelled_[near.y * tilesAcross_ + near.x] != 0; });
    const size_t first = contacts.size();
    const std::span<const uint64_t> kept(old, contactCounts_[counts.size()]);
    old += kept.size();
    const CellBox cells = CellBox::of({tile.x * kTileSide, tile.y * kTileSide}).grown(0, kTileSide - 1);
    if (isStale) complete &= listContacts(walkable, cells.clippedTo(bounds), contacts);
    for (const uint64_t key : kept.first(isStale ? 0 : kept.size())) complete &= contacts.push(key);
    counts.pushReserved(contacts.size() - first);
  });
  if (!complete) return false;
  contacts_ = std::move(contacts);
  contactCounts_ = std::move(counts);
  std::ranges::fill(relabelled_, 0);
  return true;
}

bool Regions::joinContacts() {
  const auto forContacts = [this](bool bothWays, const auto& visit) {
    const uint64_t* key = contacts_.data();
    for (size_t tile = 0; tile < contactCounts_.size(); ++tile) {
      for (const uint64_t* end = key + contactCounts_[tile]; key != end; ++key) {
        const auto contact = std::bit_cast<Contact>(*key);
        if (contact.bothWays == bothWays)
          visit(firstPiece_[tile] + contact.fromPiece, firstPiece_[contact.toTile] + contact.toPiece);
      }
    }
  };
  forContacts(true, [this](uint32_t from, uint32_t to) { unite(roots_.data(), from, to); });
  for (uint32_t& root : roots_) root = roots_[root];

  exits_.clear();
  bool complete = firstExit_.assign(roots_.size(), kNoExit);
  forContacts(false, [&](uint32_t from, uint32_t to) {
    if (!complete || roots_[from] == roots_[to]) return;
    complete = exits_.push({roots_[to], firstExit_[roots_[from]]});
    firstExit_[roots_[from]] = exits_.size() - 1;
  });
  return complete;
}

bool Regions::joinByExits(Buffer<uint32_t>& labels) const {
  if (!labels.resize(labelLimit())) return false;
  std::iota(labels.begin(), labels.end(), 0);
  for (uint32_t from = 0; from < labelLimit(); ++from)
    forExitsOf(from, [&](uint32_t to) { unite(labels.data(), from, to); });
  for (uint32_t& label : labels) label = labels[label];
  return true;
}

}  // namespace gs
