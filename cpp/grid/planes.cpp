// How a Grid's cells are read and written as planes of words, and its edges within those.
#include <cmath>

#include "grid/grid.hpp"

namespace gs {

void Grid::read(Plane plane, const CellBox& box, uint32_t* values) const {
  const int32_t count = box.max.x - box.min.x + 1;
  for (Cell first = box.min; first.y <= box.max.y; ++first.y, values += count) {
    if (plane <= Plane::kCosts) {
      std::memcpy(values, costs() + layout().indexOf(first), count * sizeof(float));
      for (int32_t x = 0; plane == Plane::kCostsBeneath && !covers_.empty() && x < count; ++x)
        values[x] = std::bit_cast<uint32_t>(costBeneath(first + Cell{x, 0}));
    } else if (!has(plane) || (plane == Plane::kOpacities && count <= 32 && opacitiesFrom(first) == 0)) {
      std::fill_n(values, count, 0);
    } else {
      for (int32_t x = 0; x < count; ++x) {
        const Cell cell = first + Cell{x, 0};
        values[x] = plane == Plane::kOpacities ? static_cast<uint32_t>(opacity(cell)) : detail(plane, cell);
      }
    }
  }
}

bool Grid::isSound(Plane plane, std::span<const uint32_t> values) const {
  const uint32_t steps = lattice().isHex() ? 0xFF : kStraightSteps;
  return std::ranges::all_of(values, [plane, steps](uint32_t value) {
    switch (plane) {
      case Plane::kCostsBeneath:
      case Plane::kCosts:
        return isCostOrWall(std::bit_cast<float>(value));
      case Plane::kOpacities:
        return value <= static_cast<uint32_t>(Opacity::kOpaque);
      case Plane::kTerrain:
        return value <= kMaxTerrains;
      case Plane::kEdges:
        return (value & ~(steps | (steps & 0xF0) << 8)) == 0;
      default:
        return std::abs(std::bit_cast<float>(value)) <= kMaxHeight;
    }
  });
}

bool Grid::reserve(Plane plane) {
  // detail() reads a whole word.
  return has(plane) || ((plane != Plane::kEdges || bars_.allocate(layout())) &&
                        details_[numberOf(plane)].assign(layout().paddedCount() * widthOf(plane) + 3, 0));
}

bool Grid::reserveFor(Plane plane, std::span<const uint32_t> values) {
  return has(plane) || std::ranges::all_of(values, [](uint32_t value) { return value == 0; }) ||
         reserve(plane);
}

bool Grid::reserveLike(const Grid& source) {
  return std::ranges::all_of(kDetailPlanes,
                             [&](Plane plane) { return !source.has(plane) || reserve(plane); });
}

void Grid::copyTile(uint32_t tile, std::span<const Plane> planes, const Grid& source) {
  const CellBox box = journal_.boxOf(tile);
  TileValues values;
  for (const Plane plane : planes) {
    if (!has(plane)) continue;
    source.read(plane, box, values.data());
    write(plane, box, values.data());
  }
}

void Grid::write(Plane plane, const CellBox& box, const uint32_t* values, bool repeats) {
  if (plane <= Plane::kCosts) {
    std::array<float, TileJournal::kTileCells> costs;
    std::memcpy(costs.data(), values, box.area() * sizeof(float));
    setCosts(box, costs.data());
  } else if (plane == Plane::kOpacities) {
    TileValues before;
    read(plane, box, before.data());
    if (std::equal(values, values + box.area(), before.begin())) return;
    forCellsIn(box, [&](Cell cell) { setOpacity(cell, static_cast<Opacity>(*values++)); });
  } else if (has(plane)) {
    writeDetails(plane, box, values, repeats);
  }
}

void Grid::writeDetails(Plane plane, const CellBox& box, const uint32_t* values, bool repeats) {
  CellBox changed{box.max, box.min};
  uint32_t differences = 0;
  forCellsIn(box, [&](Cell cell) {
    const uint32_t before = detail(plane, cell);
    const uint32_t after = repeats ? *values : *values++;
    if (before == after) return;
    differences |= before ^ after;
    changed = changed.joinedWith(CellBox::of(cell));
    uint8_t* const bytes = &details_[numberOf(plane)][layout().indexOf(cell) * widthOf(plane)];
    for (size_t byte = 0; byte < widthOf(plane); ++byte) bytes[byte] = after >> 8 * byte;
    if (plane == Plane::kEdges) opaqueEdgeCells_ += int{after > 0xFF} - int{before > 0xFF};
  });
  if (differences == 0) return;
  journal_.note(changed);
  plane == Plane::kEdges ? refreshBars(changed, {}) : void(++detailsVersion_);
}

Edge Grid::edge(Cell from, Cell to) const {
  return {from, to, isShut(from, stepNumber(to - from)), isShut(to, stepNumber(from - to)),
          isOpaqueBetween(from, to)};
}

Status Grid::setEdge(const Edge& edge) {
  if ((edge.stopsForth || edge.stopsBack || edge.opaque) && !reserve(Plane::kEdges))
    return Status::kOutOfMemory;
  const auto setSide = [&](Cell cell, Cell other, bool isShut) {
    const uint32_t step = stepNumber(other - cell);
    const uint32_t bits = uint32_t{isShut} | uint32_t{edge.opaque && step >= 4} << 8;
    const uint32_t word = (detail(Plane::kEdges, cell) & ~(0x101U << step)) | bits << step;
    write(Plane::kEdges, CellBox::of(cell), &word);
  };
  setSide(edge.from, edge.to, edge.stopsForth);
  setSide(edge.to, edge.from, edge.stopsBack);
  return Status::kOk;
}

bool Grid::listEdges(const CellBox& box, Buffer<Edge>& edges) const {
  bool complete = true;
  edges.clear();
  if (!has(Plane::kEdges)) return true;
  forCellsIn(box.grown(1, 1).clippedTo(layout().bounds()), [&](Cell cell) {
    for (uint32_t later = lattice().sidesOf(cell) & 0xF0; later != 0; later &= later - 1) {
      const Cell other = cell + kSteps[std::countr_zero(later)];
      if (!contains(other) || !(box.contains(cell) || box.contains(other))) continue;
      if (const Edge found = edge(cell, other); found.stopsForth || found.stopsBack || found.opaque)
        complete = complete && edges.push(found);
    }
  });
  return complete;
}

}  // namespace gs
