#include "grid/grid.hpp"

namespace gs {

std::unique_ptr<Grid> Grid::create(int32_t width, int32_t height, Topology topology) {
  auto grid = tryMake<Grid>();
  if (!grid || !grid->allocate(*grid, grid->ownLinks_, {width, height}, Lattice(topology)) ||
      !grid->opaque_.allocate(width, height, false) || !grid->clear_.allocate(width, height, false)) {
    return nullptr;
  }
  grid->refreshBars(grid->layout().bounds(), {});
  return grid;
}

std::unique_ptr<Grid> Grid::clone() const {
  auto copy = create(width(), height(), lattice().topology());
  if (!copy || !copy->ownLinks_.assign(layout(), links().all()) || !copy->legend_.assign(legend_.words()))
    return nullptr;
  copy->writeCosts(layout().bounds(), costs() + layout().indexOf({0, 0}), 1, layout().stride());
  for (int32_t y = 0; y < height(); ++y) {
    std::copy_n(opaque_.words(y), opaque_.usedWordsPerLine(), copy->opaque_.words(y));
    std::copy_n(clear_.words(y), clear_.usedWordsPerLine(), copy->clear_.words(y));
  }
  if (!copy->reserveLike(*this)) return nullptr;
  for (const Plane plane : kDetailPlanes)
    std::ranges::copy(bytesOf(plane), copy->details_[numberOf(plane)].data());
  copy->opaqueEdgeCells_ = opaqueEdgeCells_;
  if (has(Plane::kEdges)) copy->refreshBars(layout().bounds(), {});
  return copy;
}

Opacity Grid::opacity(Cell cell) const {
  if (opaque_.test(cell.x, cell.y)) return Opacity::kOpaque;
  return clear_.test(cell.x, cell.y) ? Opacity::kClear : Opacity::kFollowsWall;
}

void Grid::setOpacity(Cell cell, Opacity opacity) {
  if (opacity != this->opacity(cell)) journal_.note(CellBox::of(cell));
  opaque_.assign(cell.x, cell.y, opacity == Opacity::kOpaque);
  clear_.assign(cell.x, cell.y, opacity == Opacity::kClear);
}

Status Grid::addLink(const Link& link, bool bothWays) {
  const Status status = ownLinks_.add(layout(), link, bothWays);
  linksVersion_ += status == Status::kOk;
  return status;
}

bool Grid::removeLink(Cell from, Cell to) {
  const bool removed = ownLinks_.remove(from, to);
  linksVersion_ += removed;
  return removed;
}

void Grid::swapLinks(Links& links) {
  std::swap(ownLinks_, links);
  ++linksVersion_;
}

void Grid::swapLegend(Legend& legend) {
  std::swap(legend_, legend);
  ++legendVersion_;
}

bool Grid::setLegend(std::span<const uint32_t> words) {
  if (legend_.equals(words)) return true;
  const bool fits = legend_.assign(words);
  legendVersion_ += fits;
  return fits;
}

Ground* Grid::moverGround(uint32_t mover) {
  if (!grounds_ && !(grounds_ = tryMake<MoverGrounds>())) return nullptr;
  std::unique_ptr<MoverGround>& ground = grounds_->byMover[mover];
  if (!ground) ground = MoverGround::create(*this, mover);
  grounds_->last = std::max(grounds_->last, mover);
  return ground && ground->catchUp() ? ground.get() : nullptr;
}

bool Grid::refreshGrounds() {
  return !grounds_ || std::ranges::all_of(std::span(grounds_->byMover).first(grounds_->last + 1),
                                          [](const auto& ground) { return !ground || ground->catchUp(); });
}

}  // namespace gs
