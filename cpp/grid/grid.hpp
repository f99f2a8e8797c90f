#pragma once

#include <cstdint>
#include <memory>

#include "core/status.hpp"
#include "grid/mover_ground.hpp"

namespace gs {

inline constexpr float kMaxHeight = 1e7;

enum class Opacity : int32_t { kFollowsWall, kClear, kOpaque };

// What a cell holds, a word for each. The last three, its details, are 0 at first and take no memory until
// they are not. The word of edges has the steps that may not be taken from the cell and, above them, the last
// four steps that sight may not take either way. kCosts reads a wall where a building stands, and
// kCostsBeneath what the user set. Writing either sets that.
enum class Plane : int32_t { kCostsBeneath = -1, kCosts, kOpacities, kTerrain, kEdges, kHeights };
inline constexpr std::array<Plane, 2> kBasicPlanes{Plane::kCostsBeneath, Plane::kOpacities};
inline constexpr std::array<Plane, 3> kDetailPlanes{Plane::kTerrain, Plane::kEdges, Plane::kHeights};
inline constexpr std::array<Plane, 5> kPlanes{Plane::kCosts, Plane::kOpacities, Plane::kTerrain,
                                              Plane::kEdges, Plane::kHeights};

// Room for one plane of one tile of the journal.
using TileValues = std::array<uint32_t, TileJournal::kTileCells>;

// What stands between two cells that share a side.
struct Edge {
  Cell from;
  Cell to;
  bool stopsForth = false;
  bool stopsBack = false;
  bool opaque = false;
};

// The map, which is also the ground of whatever names no mover. Callers check their arguments.
class Grid final : public Ground {
 public:
  // Every cell costs 1. Both are null when out of memory.
  static std::unique_ptr<Grid> create(int32_t width, int32_t height, Topology topology = Topology::kSquare);
  std::unique_ptr<Grid> clone() const;

  // Rises whenever anything changes that a route may depend on.
  uint64_t version() const { return stepsVersion() + linksVersion_ + legendVersion_ + detailsVersion_; }

  void fill(const CellBox& box, float cost) { writeBeneath(box, &cost, 0, 0); }
  // `costs` is the box's cells in row order.
  void setCosts(const CellBox& box, const float* costs) {
    writeBeneath(box, costs, 1, box.max.x - box.min.x + 1);
  }

  // cover.cpp. A cell is a wall while any building covers it. A box may be empty.
  [[nodiscard]] bool reserveCover(const CellBox& box);
  // One more building, or with -1 one fewer, on a box that has been reserved.
  void cover(const CellBox& box, int32_t change);
  bool isCovered(Cell cell) const { return coverAt(cell) != nullptr && coverAt(cell)->buildings > 0; }
  float costBeneath(Cell cell) const { return isCovered(cell) ? coverAt(cell)->cost : cost(cell); }

  // It also takes cells one step off the grid, which are opaque.
  bool isOpaque(Cell cell) const {
    return isOpen(cell) ? opaque_.test(cell.x, cell.y) : !clear_.test(cell.x, cell.y);
  }
  // The same for the 64 cells of a word of a BitBoard's row.
  uint64_t opaqueWord(int32_t word, int32_t y) const {
    const uint64_t open = cells().rows().open().words(y)[word];
    return (open & opaque_.words(y)[word]) | ~(open | clear_.words(y)[word]);
  }
  // And for at least 57 cells of a row, from one that may be up to 64 off the grid.
  uint64_t opaqueWindow(Cell first) const {
    const uint64_t open = cells().rows().open().window(first.x, first.y);
    return (open & opaque_.window(first.x, first.y)) | ~(open | clear_.window(first.x, first.y));
  }
  Opacity opacity(Cell cell) const;
  // Of 32 cells in a row: which are set to opaque, and above those, which are set to clear.
  uint64_t opacitiesFrom(Cell cell) const {
    return static_cast<uint32_t>(opaque_.window(cell.x, cell.y)) | clear_.window(cell.x, cell.y) << 32;
  }
  void setOpacity(Cell cell, Opacity opacity);

  Status addLink(const Link& link, bool bothWays);
  bool removeLink(Cell from, Cell to);
  // Exchanges all of the links for others.
  void swapLinks(Links& links);
  // Rises whenever a link changes.
  uint64_t linksVersion() const { return linksVersion_; }

  // planes.cpp. Values are a box's cells in row order.
  bool has(Plane plane) const { return plane < Plane::kTerrain || !bytesOf(plane).empty(); }
  bool hasDetails() const { return has(Plane::kTerrain) || has(Plane::kEdges) || has(Plane::kHeights); }
  uint32_t detail(Plane plane, Cell cell) const {
    uint32_t word = 0;
    if (has(plane)) std::memcpy(&word, &bytesOf(plane)[layout().indexOf(cell) * widthOf(plane)], sizeof word);
    return word & ~0U >> (32 - 8 * widthOf(plane));
  }
  void read(Plane plane, const CellBox& box, uint32_t* values) const;
  bool isSound(Plane plane, std::span<const uint32_t> values) const;
  // These are false when out of memory. The second reserves the plane unless all of the values are 0, and the
  // third those that another grid has.
  [[nodiscard]] bool reserve(Plane plane);
  [[nodiscard]] bool reserveFor(Plane plane, std::span<const uint32_t> values);
  [[nodiscard]] bool reserveLike(const Grid& source);
  // Unless the plane is reserved, all must be 0. Only details may be written for more than a tile, or with
  // `repeats`, where one value serves every cell.
  void write(Plane plane, const CellBox& box, const uint32_t* values, bool repeats = false);
  // From a grid of the same size, whose planes have been reserved here.
  void copyTile(uint32_t tile, std::span<const Plane> planes, const Grid& source);

  using Ground::height;
  float height(Cell cell) const { return std::bit_cast<float>(detail(Plane::kHeights, cell)); }
  bool isShut(Cell from, uint32_t step) const { return (detail(Plane::kEdges, from) >> step & 1) != 0; }
  bool hasOpaqueEdges() const { return opaqueEdgeCells_ > 0; }
  // Between two cells that share a side. One may be off the grid.
  bool isOpaqueBetween(Cell a, Cell b) const {
    const uint32_t step = stepNumber(b - a);
    return (detail(Plane::kEdges, step < 4 ? b : a) >> (step < 4 ? 15 - step : 8 + step) & 1) != 0;
  }
  Edge edge(Cell from, Cell to) const;
  Status setEdge(const Edge& edge);
  // Those with a cell in the box, in row order. False when out of memory.
  [[nodiscard]] bool listEdges(const CellBox& box, Buffer<Edge>& edges) const;

  const Legend& legend() const { return legend_; }
  // Exchanges it for another.
  void swapLegend(Legend& legend);
  // The words must be sound. False when out of memory.
  [[nodiscard]] bool setLegend(std::span<const uint32_t> words);
  uint64_t legendVersion() const { return legendVersion_; }

  // A mover's ground, made or brought up to date. Mover 0 is none. Null when out of memory.
  Ground* groundFor(uint32_t mover) { return mover == 0 ? this : moverGround(mover); }
  // Brings those that have been made up to date. False when out of memory.
  [[nodiscard]] bool refreshGrounds();
  // One that has been made, and is up to date.
  const Ground& groundOf(uint32_t mover) const {
    return mover == 0 ? static_cast<const Ground&>(*this) : *grounds_->byMover[mover];
  }
  Ground& groundOf(uint32_t mover) {
    return mover == 0 ? static_cast<Ground&>(*this) : *grounds_->byMover[mover];
  }
  // Keeps the layer of every size that a world has, however many take turns.
  void keepAllLayers() { clearance_.layersKept = Clearance::kMostLayers; }
  size_t layersKept() const { return clearance_.layersKept; }

 private:
  struct MoverGrounds : HeapObject {
    std::array<std::unique_ptr<MoverGround>, kMaxMovers + 1> byMover;
    uint32_t last = 0;
  };

  struct Cover {
    uint32_t buildings;
    float cost;
  };

  Cover* coverAt(Cell cell) const;
  void writeBeneath(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride);

  static size_t numberOf(Plane plane) {
    return static_cast<size_t>(plane) - static_cast<size_t>(Plane::kTerrain);
  }
  static size_t widthOf(Plane plane) { return size_t{1} << numberOf(plane); }
  const Buffer<uint8_t>& bytesOf(Plane plane) const { return details_[numberOf(plane)]; }
  void writeDetails(Plane plane, const CellBox& box, const uint32_t* values, bool repeats);
  Ground* moverGround(uint32_t mover);

  BitBoard opaque_;
  BitBoard clear_;
  Links ownLinks_;
  std::array<Buffer<uint8_t>, kDetailPlanes.size()> details_;  // by CellLayout index
  int32_t opaqueEdgeCells_ = 0;
  Buffer<uint32_t> coverEnds_;  // For each tile, where its cells end in covers_, or 0.
  mutable Buffer<Cover> covers_;
  Legend legend_;
  std::unique_ptr<MoverGrounds> grounds_;
  uint64_t linksVersion_ = 0;
  uint64_t legendVersion_ = 0;
  uint64_t detailsVersion_ = 0;
};

}  // namespace gs
