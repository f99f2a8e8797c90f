#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <optional>

#include "core/vec2.hpp"
#include "grid/grid.hpp"

namespace gs {

// A unit that routes go around.
struct Obstacle {
  uint32_t id;
  Vec2 position;
  float radius;

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

// What a cell held in one plane.
struct CellContents {
  uint32_t cell;  // packed
  Plane plane;
  uint32_t value;
};

// Boxes that cover some cells. There are few enough to test every route against them.
class BoxList {
 public:
  void clear() { count_ = 0; }
  void add(const CellBox& box);
  std::span<const CellBox> all() const { return std::span(boxes_).first(count_); }
  bool empty() const { return count_ == 0; }

 private:
  std::array<CellBox, 64> boxes_;
  size_t count_ = 0;
};

// What catching up with the grid found.
struct MapChanges {
  bool any() const { return !worse.empty() || !better.empty() || sight; }

  BoxList worse;   // Routes through these may no longer work, or be the best.
  BoxList better;  // These may offer a better route.
  bool sight = false;
};

// The map as the router last saw it: a copy of the grid, and another with the obstacles as walls. They stay
// as they are while a search runs, so no edit makes a search start again, and a snapshot needs only the
// search's question, its steps so far and the cells in which the copy lags.
class RouteMap {
 public:
  // How the copy differs from the grid.
  struct Lag {
    Buffer<CellContents> cells;
    bool hasLinks = false;  // Whether the copy is to get `links`.
    Links links;
    bool hasLegend = false;  // The same for `legend`.
    Legend legend;
    Buffer<Obstacle> obstacles;
  };

  explicit RouteMap(Grid& grid) : grid_(grid) {}

  // All that return a bool return false when out of memory.
  [[nodiscard]] bool create();
  void release();
  bool exists() const { return plain_ != nullptr; }
  // These do between ticks what takes time in proportion to the map. What finds no room is left to a tick.
  void expectMover(uint32_t mover);
  void expectWalker(int32_t size, uint32_t mover);
  void expectObstacles();

  Grid& plain() const { return *plain_; }
  // These two are for a mover that is expected, after refreshGrounds() or paintObstacles() in the same tick.
  Ground& plain(uint32_t mover) const { return plain_->groundOf(mover); }
  // The one that a body of this radius plans on.
  Ground& forBody(float radius, uint32_t mover) const {
    return (radius > 0 && !obstacles_.empty() ? obstructed_ : plain_)->groundOf(mover);
  }
  [[nodiscard]] bool refreshGrounds() { return refreshGrounds(*plain_); }
  std::span<const Obstacle> obstacles() const { return obstacles_.span(); }

  // At most once a tick. The obstacles are in order of id.
  [[nodiscard]] bool catchUp(std::span<const Obstacle> obstacles, MapChanges& changes);
  // Must come before forBody() in every tick.
  [[nodiscard]] bool paintObstacles();
  // One of these ends every tick.
  void commit();
  void undo();

  // In order of tile, then of plane, and then of cell.
  [[nodiscard]] bool findLaggingCells(Buffer<CellContents>& cells) const;
  bool linksLag() const;
  bool legendLags() const;
  // Makes the copy the grid but for these cells. Its own links and legend stay unless others are given. It
  // must have the planes that they need.
  void adopt(Lag& lag);

 private:
  void prepare();
  [[nodiscard]] bool createObstructed();
  [[nodiscard]] bool refreshGrounds(Grid& copy);
  [[nodiscard]] bool repaintTiles();
  [[nodiscard]] bool copyLegend(MapChanges& changes);
  [[nodiscard]] bool listSuspectTiles() const;
  [[nodiscard]] bool listLaggingCells(const CellBox& box, Buffer<CellContents>& cells) const;
  [[nodiscard]] bool copyTile(uint32_t tile, MapChanges& changes);
  [[nodiscard]] bool copyLinks(MapChanges& changes);
  void put(Lag& lag);
  void paintTile(uint32_t tile, std::span<const uint64_t> tileAndObstacle);

  Grid& grid_;
  std::unique_ptr<Grid> plain_;
  Buffer<Obstacle> obstacles_;
  // The two grids may differ only in tiles that one of them has changed since these stamps.
  struct Seen {
    uint64_t grid = 0;
    uint64_t copy = 0;
    uint64_t links = 0;
    uint64_t legend = 0;
  } seen_;

  std::bitset<kMaxMovers + 1> movers_;
  uint32_t lastMover_ = 0;
  std::array<uint64_t, kMaxMovers + 1> expectedSizes_{};  // A bit each, for each mover.
  bool expectsObstacles_ = false;

  // Follows from plain_ and obstacles_.
  std::unique_ptr<Grid> obstructed_;
  Buffer<Obstacle> painted_;
  Seen paintedFrom_;

  // For undo().
  bool caughtUp_ = false;
  bool swappedObstacles_ = false;
  Seen seenBefore_;
  Lag before_;

  mutable Buffer<uint64_t> keys_;
};

// Calls visit(item) for the items that are in only one of two lists, with whether that is the later. Both are
// sorted by `comesBefore`, and an item that has changed counts as in both.
template <class T, class Less, class Visit>
void forDifferences(std::span<const T> before, std::span<const T> now, const Less& comesBefore,
                    const Visit& visit) {
  for (size_t b = 0, n = 0; b < before.size() || n < now.size();) {
    const bool takesOld = n == now.size() || (b < before.size() && !comesBefore(now[n], before[b]));
    const bool takesNew = b == before.size() || (n < now.size() && !comesBefore(before[b], now[n]));
    if (!takesOld || !takesNew || !(before[b] == now[n])) {
      if (takesOld) visit(before[b], false);
      if (takesNew) visit(now[n], true);
    }
    b += takesOld;
    n += takesNew;
  }
}

// The cells that an obstacle may close.
CellBox boxOf(const Obstacle& obstacle, CellLayout layout);
inline bool hasLowerId(const Obstacle& a, const Obstacle& b) { return a.id < b.id; }

}  // namespace gs
