#include "grid/field_of_view.hpp"

#include <cmath>

namespace gs {

// Marks the cells that are seen in one wedge. Equal fractions give equal doubles, so slopes compare exactly.
template <bool kIsHex>
class FieldOfView::Caster {
 public:
  Caster(FieldOfView& view, const Sight& sight, Cell eye, size_t number)
      : view_(view), sight_(sight), grid_(sight.grid), eye_(eye), wedge_(grid_.lattice(), eye, number) {}

  // Returns how many rings had light, or -1 when out of memory.
  int32_t run(double radius) {
    Buffer<Slopes>& lit = view_.lit_;
    lit.clear();
    if (!lit.push({kIsHex ? 0 : -1, 1})) return -1;
    auto widest = static_cast<int32_t>(radius);
    for (ring_ = 1; ring_ <= radius && !lit.empty(); ++ring_) {
      // The root, not the squared radius, as for `within`.
      while (!kIsHex && std::sqrt(ring_ * ring_ + widest * widest) > radius) --widest;
      if (grid_.hasOpaqueEdges() && !pass([this](Slopes& light) { crossInnerEdges(light); })) return -1;
      if (!pass([&](Slopes& light) { crossRing(light, widest); })) return -1;
    }
    return ring_ - 1;
  }

 private:
  // Far more than rounding, and far less than any true gap between a slope and a cell's centre.
  static constexpr double kHair = 1e-8;

  // Each shadow hands on the light below it, and `cross` leaves in `light` what is above the last.
  template <class Cross>
  bool pass(const Cross& cross) {
    Buffer<Slopes>& next = view_.nextLit_;
    next.clear();
    for (Slopes light : view_.lit_) {
      first_ = floorOf(light.low * ring_ + kHair);
      last_ = -floorOf(kHair - light.high * ring_);
      if (!next.reserveMore(2 * (last_ - first_) + 3)) return false;
      cross(light);
      if (light.low <= light.high) next.pushReserved(light);
    }
    std::swap(view_.lit_, next);
    return true;
  }
  static int32_t floorOf(double value) { return static_cast<int32_t>(value + 2 * kMaxSide) - 2 * kMaxSide; }

  // Shadows must come in the order of their low ends.
  void cast(Slopes& light, Slopes shadow) {
    if (shadow.low >= light.high || shadow.high <= light.low || light.low > light.high) return;
    if (shadow.low >= light.low) view_.nextLit_.pushReserved({light.low, shadow.low});
    light.low = shadow.high;
  }
  // Of a corner of a cell of this ring, in halves of a square or thirds of a hex from its centre.
  double slopeOf(int32_t place, int32_t out, int32_t aside) const {
    constexpr int32_t kParts = kIsHex ? 3 : 2;
    return static_cast<double>(kParts * place + aside) / (kParts * ring_ + out);
  }
  // Of the side between a cell of this ring and the one before it.
  Slopes sideBefore(int32_t place) const {
    const double inner = slopeOf(place, -1, kIsHex ? -2 : -1);
    const double outer = slopeOf(place, 1, -1);
    return inner < outer ? Slopes{inner, outer} : Slopes{outer, inner};
  }
  Cell cellAt(int32_t ring, int32_t place) const {
    if constexpr (kIsHex) return wedge_.cellAt(ring, place);
    return {eye_.x + ring * wedge_.out.x + place * wedge_.aside.x,
            eye_.y + ring * wedge_.out.y + place * wedge_.aside.y};
  }
  bool hasEdge(Cell cell, int32_t ring, int32_t place) const {
    return grid_.contains(cell) && grid_.isOpaqueBetween(cell, cellAt(ring, place));
  }

  // Into a cell on a diagonal. One way round that corner lies in the next wedge.
  bool passesCorner(int32_t place) const {
    const int32_t inward = place < 0 ? place + 1 : place - 1;
    return (!grid_.hasOpaqueEdges() && !sight_.isOpaque(cellAt(ring_, inward))) ||
           hasLineOfSight(sight_, cellAt(ring_ - 1, inward), cellAt(ring_, place));
  }

  void crossInnerEdges(Slopes& light) {
    for (int32_t place = first_; place <= last_; ++place) {
      const Cell cell = cellAt(ring_, place);
      if (kIsHex && hasEdge(cell, ring_ - 1, place - 1))
        cast(light, {slopeOf(place, -1, -2), slopeOf(place, -2, -1)});
      if (hasEdge(cell, ring_ - 1, place))
        cast(light, {slopeOf(place, kIsHex ? -2 : -1, -1), slopeOf(place, -1, 1)});
    }
  }

  void crossRing(Slopes& light, int32_t widest) {
    const int32_t firstLit = std::max(-floorOf(kHair - light.low * ring_), -widest);
    const int32_t lastLit = std::min(floorOf(light.high * ring_ + kHair), widest);
    // A single ray runs between two shadows, which may have sealed a corner between them.
    const bool isSealed =
        light.low == light.high && firstLit == lastLit &&
        !(grid_.contains(cellAt(ring_, firstLit)) && hasLineOfSight(sight_, eye_, cellAt(ring_, firstLit)));
    if (isSealed || first_ > widest || last_ < -widest) {
      light = {1, 0};
      return;
    }
    const bool hasEdges = grid_.hasOpaqueEdges();
    for (int32_t place = std::max(first_, -widest - 1); place <= std::min(last_, widest + 1); ++place) {
      const Cell cell = cellAt(ring_, place);
      if (!grid_.contains(cell) || sight_.isOpaque(cell)) {
        cast(light, {sideBefore(place).low, sideBefore(place + 1).high});
        continue;
      }
      if (hasEdges && hasEdge(cell, ring_, place - 1)) cast(light, sideBefore(place));
      if (place >= firstLit && place <= lastLit && (kIsHex || std::abs(place) < ring_ || passesCorner(place)))
        view_.seen_.set(cell.x, cell.y);
    }
  }

  FieldOfView& view_;
  const Sight& sight_;
  const Grid& grid_;
  Cell eye_;
  Wedge wedge_;
  int32_t ring_ = 0;
  // The places in this ring that the light in hand falls on.
  int32_t first_ = 0;
  int32_t last_ = 0;
};

int32_t FieldOfView::cast(const Sight& sight, Cell eye, double radius) {
  const Grid& grid = sight.grid;
  if (seen_.bytesHeld() == 0 && !seen_.allocate(grid.width(), grid.height(), false)) return -1;
  radius = std::min(radius, 2.0 * kMaxSide);
  if (!sight.isOpaque(eye)) seen_.set(eye.x, eye.y);
  const bool isHex = grid.lattice().isHex();
  int32_t reach = 0;
  for (size_t number = 0; number < (isHex ? 6 : 4); ++number) {
    const int32_t rings = isHex ? Caster<true>(*this, sight, eye, number).run(radius)
                                : Caster<false>(*this, sight, eye, number).run(radius);
    if (rings < 0) {
      seen_ = {};
      return -1;
    }
    reach = std::max(reach, rings + 1);
  }
  return reach;
}

// The cells of a word of a row that have a neighbour which is seen.
uint64_t FieldOfView::besideSeen(Lattice lattice, int32_t word, int32_t y) const {
  uint64_t near = 0;
  for (int32_t dy = -1; dy <= 1; ++dy) {
    const uint64_t* row = seen_.words(y + dy) + word;
    uint64_t left = row[0] << 1 | row[-1] >> 63;
    uint64_t right = row[0] >> 1 | row[1] << 63;
    if (dy != 0 && lattice.shiftsColumns()) {
      const uint64_t columns = uint64_t{0x5555555555555555} << (lattice.shiftOf(1) == (dy > 0));
      left &= columns;
      right &= columns;
    } else if (dy != 0 && lattice.isHex()) {
      (lattice.shiftOf(y) != 0 ? left : right) = 0;
    }
    near |= left | row[0] | right;
  }
  return near;
}

bool FieldOfView::find(const Sight& sight, Cell eye, double radius) {
  const Grid& grid = sight.grid;
  const bool isShort = radius < ShadowTable::kRings && !grid.lattice().isHex() && !grid.hasOpaqueEdges();
  if (isShort && !table_ && !(table_ = tryMake<ShadowTable>())) return false;
  const int32_t reach = isShort ? static_cast<int32_t>(radius) + 1 : cast(sight, eye, radius);
  if (reach < 0) return false;
  const CellBox cells = CellBox::of(eye).grown(reach, reach).clippedTo(grid.layout().bounds());
  box_ = {{cells.min.x >> 6, cells.min.y}, {cells.max.x >> 6, cells.max.y}};
  const bool fits = words_.resize(box_.area());
  uint64_t* next = words_.data();
  if (isShort) {
    if (fits) table_->find(sight, eye, radius, box_, next);
    return fits;
  }
  forCellsIn(fits ? box_ : kNoCells, [&](Cell at) {
    const auto [word, y] = at;
    const uint64_t onGrid = ~uint64_t{0} >> std::max(64 * (word + 1) - grid.width(), 0);
    const uint64_t opaque = grid.opaqueWord(word, y) & onGrid;
    *next++ = seen_.words(y)[word] | (opaque != 0 ? besideSeen(grid.lattice(), word, y) & opaque : 0);
  });
  forCellsIn(box_, [this](Cell at) { seen_.words(at.y)[at.x] = 0; });
  return fits;
}

bool FieldOfView::find(const Grid& grid, Cell eye, double radius, Buffer<Cell>& cells) {
  cells.clear();
  if (!find(grid, eye, radius)) return false;
  size_t count = 0;
  for (const uint64_t bits : words_) count += std::popcount(bits);
  if (!cells.reserve(count)) return false;
  const uint64_t* next = words_.data();
  forCellsIn(box_, [&](Cell at) {
    for (uint64_t bits = *next++; bits != 0; bits &= bits - 1)
      cells.pushReserved({64 * at.x + std::countr_zero(bits), at.y});
  });
  return true;
}

}  // namespace gs
