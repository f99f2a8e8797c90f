// How a RouteMap keeps up with its grid. obstacles.cpp lays the obstacles over it.
#include "world/routes/route_map.hpp"

#include "core/sort_keys.hpp"

namespace gs {

void BoxList::add(const CellBox& box) {
  CellBox* nearest = nullptr;
  int64_t leastWaste = INT64_MAX;
  for (CellBox& other : std::span(boxes_).first(count_)) {
    const int64_t waste = other.joinedWith(box).area() - other.area() - box.area();
    if (waste < leastWaste) nearest = &other;
    leastWaste = std::min(waste, leastWaste);
  }
  if (leastWaste > 0 && count_ < boxes_.size()) {
    boxes_[count_++] = box;
  } else {
    *nearest = nearest->joinedWith(box);
  }
}

bool RouteMap::create() {
  if (exists()) return true;
  std::unique_ptr<Grid> copy = grid_.clone();
  if (!copy) return false;
  copy->keepAllLayers();
  plain_ = std::move(copy);
  seen_ = {grid_.journal().stamp(), plain_->journal().stamp(), grid_.linksVersion(), grid_.legendVersion()};
  return true;
}

void RouteMap::release() {
  plain_.reset();
  obstructed_.reset();
  obstacles_.clear();
  painted_.clear();
  expectedSizes_.fill(0);
}

void RouteMap::expectMover(uint32_t mover) {
  movers_[mover] = true;
  lastMover_ = std::max(lastMover_, mover);
}

void RouteMap::expectWalker(int32_t size, uint32_t mover) {
  uint64_t& sizes = expectedSizes_[mover];
  const uint64_t before = std::exchange(sizes, sizes | uint64_t{1} << (size - 1));
  if (sizes != before) prepare();
}

void RouteMap::expectObstacles() {
  if (!std::exchange(expectsObstacles_, true) && exists()) prepare();
}

void RouteMap::prepare() {
  if (expectsObstacles_ && !createObstructed()) return;
  for (Grid* copy : {plain_.get(), obstructed_.get()}) {
    for (uint32_t mover = 0; copy != nullptr && mover <= lastMover_; ++mover) {
      for (uint64_t sizes = expectedSizes_[mover]; sizes != 0; sizes &= sizes - 1) {
        Ground* const ground = copy->groundFor(mover);
        if (Walkable* layer = ground != nullptr ? ground->walkable(std::countr_zero(sizes) + 1) : nullptr)
          layer->regions(Diagonals::kNoCorners);
      }
    }
  }
}

bool RouteMap::refreshGrounds(Grid& copy) {
  for (uint32_t mover = 1; mover <= lastMover_; ++mover) {
    if (movers_[mover] && copy.groundFor(mover) == nullptr) return false;
  }
  return true;
}

// Leaves in keys_ the tiles in which the two may differ. The order is one that no history can change.
bool RouteMap::listSuspectTiles() const {
  bool complete = true;
  keys_.clear();
  const auto list = [&](uint32_t tile) { complete &= keys_.push(tile); };
  grid_.journal().forTilesSince(seen_.grid, list);
  plain_->journal().forTilesSince(seen_.copy, list);
  sortKeys(keys_.span());
  keys_.resizeReserved(std::unique(keys_.begin(), keys_.end()) - keys_.begin());
  return complete;
}

bool RouteMap::listLaggingCells(const CellBox& box, Buffer<CellContents>& cells) const {
  TileValues ours;
  TileValues theirs;
  const auto width = static_cast<size_t>(box.max.x - box.min.x) + 1;
  for (const Plane plane : kPlanes) {
    if (!plain_->has(plane) && !grid_.has(plane)) continue;
    plain_->read(plane, box, ours.data());
    grid_.read(plane, box, theirs.data());
    for (int32_t y = box.min.y; y <= box.max.y; ++y) {
      const size_t first = (y - box.min.y) * width;
      uint32_t difference = 0;
      for (size_t x = 0; x < width; ++x) difference |= ours[first + x] ^ theirs[first + x];
      if (difference != 0 && !cells.reserveMore(width)) return false;
      for (size_t x = 0; difference != 0 && x < width; ++x) {
        if (ours[first + x] != theirs[first + x])
          cells.pushReserved({static_cast<uint32_t>(packCell({box.min.x, y}) + x), plane, ours[first + x]});
      }
    }
  }
  return true;
}

bool RouteMap::findLaggingCells(Buffer<CellContents>& cells) const {
  return listSuspectTiles() && std::ranges::all_of(keys_, [&](uint64_t tile) {
           return listLaggingCells(grid_.journal().boxOf(tile), cells);
         });
}

bool RouteMap::linksLag() const {
  return seen_.links != grid_.linksVersion() &&
         !std::ranges::equal(plain_->links().all(), grid_.links().all());
}

bool RouteMap::legendLags() const {
  return seen_.legend != grid_.legendVersion() && !plain_->legend().equals(grid_.legend().words());
}

bool RouteMap::copyTile(uint32_t tile, MapChanges& changes) {
  const size_t first = before_.cells.size();
  if (!listLaggingCells(grid_.journal().boxOf(tile), before_.cells)) return false;
  std::optional<CellBox> worse;
  std::optional<CellBox> better;
  uint32_t planes = 0;
  for (const CellContents& was : before_.cells.span().subspan(first)) {
    const Cell cell = unpackCell(was.cell);
    const auto addTo = [cell](std::optional<CellBox>& box) {
      box = box.value_or(CellBox::of(cell)).joinedWith(CellBox::of(cell));
    };
    planes |= 1U << static_cast<uint32_t>(was.plane);
    changes.sight =
        changes.sight || was.plane == Plane::kEdges || plain_->isOpaque(cell) != grid_.isOpaque(cell);
    if (was.plane == Plane::kCosts) {
      // As unsigned bits, costs keep their order, and a wall's is the highest.
      addTo(std::bit_cast<uint32_t>(grid_.cost(cell)) > was.value ? worse : better);
    } else if (was.plane != Plane::kOpacities) {
      // What is worse for one mover may be better for another.
      addTo(worse);
      addTo(better);
    }
  }
  if (worse) changes.worse.add(*worse);
  if (better) changes.better.add(*better);
  for (; planes != 0; planes &= planes - 1)
    plain_->copyTile(tile, {&kPlanes[std::countr_zero(planes)], 1}, grid_);
  return true;
}

bool RouteMap::copyLegend(MapChanges& changes) {
  if (!legendLags()) return true;
  if (!before_.legend.assign(grid_.legend().words())) return false;
  plain_->swapLegend(before_.legend);
  before_.hasLegend = true;
  changes.worse.add(grid_.layout().bounds());
  changes.better.add(grid_.layout().bounds());
  return true;
}

bool RouteMap::copyLinks(MapChanges& changes) {
  if (!linksLag()) return true;
  before_.links = {};
  if (!before_.links.assign(grid_.layout(), grid_.links().all())) return false;
  forDifferences(
      plain_->links().all(), grid_.links().all(), Links::comesBefore, [&](const Link& link, bool isNew) {
        // A link can shorten a route from anywhere to anywhere.
        isNew ? changes.better.add(grid_.layout().bounds()) : changes.worse.add(CellBox::of(link.from));
      });
  plain_->swapLinks(before_.links);
  before_.hasLinks = true;
  return true;
}

bool RouteMap::catchUp(std::span<const Obstacle> obstacles, MapChanges& changes) {
  caughtUp_ = true;
  seenBefore_ = seen_;
  if (!listSuspectTiles() || !plain_->reserveLike(grid_) || !copyLinks(changes) || !copyLegend(changes) ||
      !std::ranges::all_of(keys_, [&](uint64_t tile) { return copyTile(tile, changes); })) {
    return false;
  }
  seen_ = {grid_.journal().stamp(), plain_->journal().stamp(), grid_.linksVersion(), grid_.legendVersion()};
  if (!std::ranges::equal(obstacles, obstacles_)) {
    if (!before_.obstacles.copyFrom(obstacles)) return false;
    forDifferences(this->obstacles(), obstacles, hasLowerId, [&](const Obstacle& obstacle, bool isNew) {
      (isNew ? changes.worse : changes.better).add(boxOf(obstacle, grid_.layout()));
    });
    std::swap(obstacles_, before_.obstacles);
    swappedObstacles_ = true;
  }
  return paintObstacles();
}

void RouteMap::put(Lag& lag) {
  for (const CellContents& was : lag.cells)
    plain_->write(was.plane, CellBox::of(unpackCell(was.cell)), &was.value);
  if (lag.hasLinks) plain_->swapLinks(lag.links);
  if (lag.hasLegend) plain_->swapLegend(lag.legend);
}

void RouteMap::commit() {
  // A large edit should not hold its memory for good.
  if (before_.cells.size() > TileJournal::kTileCells) before_.cells.reset();
  before_.cells.clear();
  if (before_.hasLinks) before_.links = {};
  caughtUp_ = swappedObstacles_ = before_.hasLinks = before_.hasLegend = false;
}

void RouteMap::undo() {
  if (!caughtUp_) return;
  put(before_);
  if (swappedObstacles_) std::swap(obstacles_, before_.obstacles);
  seen_ = seenBefore_;
  commit();
}

void RouteMap::adopt(Lag& lag) {
  const auto copy = [this](uint32_t tile) { plain_->copyTile(tile, kPlanes, grid_); };
  plain_->journal().forTilesSince(seen_.copy, copy);
  grid_.journal().forTilesSince(seen_.grid, copy);
  seen_ = {grid_.journal().stamp(), plain_->journal().stamp(), grid_.linksVersion() - 1,
           grid_.legendVersion() - 1};
  put(lag);
  std::swap(obstacles_, lag.obstacles);
}

}  // namespace gs
