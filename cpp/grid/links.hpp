#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/buffer.hpp"
#include "core/status.hpp"
#include "grid/bit_board.hpp"
#include "grid/cell.hpp"

namespace gs {

// A move between any two cells. It costs `cost` in all, and works while both cells are open.
struct Link {
  Cell from;
  Cell to;
  float cost = 0;

  friend bool operator==(const Link&, const Link&) = default;
};

// Bounds on some links: the cells that they start and end in, and their least cost.
struct LinkBundle {
  CellBox from;
  CellBox to;
  float cheapest;
};

class Links {
 public:
  static constexpr size_t kMaxCount = 65536;

  // Adds the link, and with `bothWays` its reverse. One that exists already takes the new cost.
  Status add(CellLayout layout, const Link& link, bool bothWays);
  bool remove(Cell from, Cell to);
  // Fills an empty set. The links must be in the order of all(), with no repeats. False when out of memory.
  [[nodiscard]] bool assign(CellLayout layout, std::span<const Link> links);
  static bool comesBefore(const Link& a, const Link& b);

  bool empty() const { return forward_.empty(); }
  // In row order of `from`, then of `to`.
  std::span<const Link> all() const { return forward_.span(); }
  std::span<const Link> leaving(Cell cell) const {
    return touches(cell) ? startingAt(forward_, cell) : Span{};
  }
  // These are reversed: `from` is the given cell, and `to` is where the link starts.
  std::span<const Link> arriving(Cell cell) const {
    return touches(cell) ? startingAt(reversed_, cell) : Span{};
  }
  // A few bundles that hold all of the links, so that starting a search need not look at each.
  std::span<const LinkBundle> bundles() const;

 private:
  static constexpr size_t kMostBundles = 32;

  using Span = std::span<const Link>;

  bool touches(Cell cell) const { return !empty() && ends_.test(cell.x, cell.y); }
  static Span startingAt(const Buffer<Link>& links, Cell cell);

  Buffer<Link> forward_;
  Buffer<Link> reversed_;
  BitBoard ends_;  // cells that have had a link, which spares the rest a binary search
  mutable std::array<LinkBundle, kMostBundles> bundles_{};
  mutable bool bundled_ = false;
};

}  // namespace gs
