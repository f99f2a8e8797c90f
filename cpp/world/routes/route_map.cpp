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
  seen_ = {grid_.journal().stamp(), plain_->journal().stamp(), grid_.linksVersion()};
  return true;
}

void RouteMap::release() {
  plain_.reset();
  obstructed_.reset();
  obstacles_.clear();
  painted_.clear();
  expectedSizes_ = 0;
}

void RouteMap::expectWalker(int32_t size) {
  const uint64_t before = std::exchange(expectedSizes_, expectedSizes_ | uint64_t{1} << (size - 1));
  if (expectedSizes_ != before) prepare();
}

void RouteMap::expectObstacles() {
  if (!std::exchange(expectsObstacles_, true) && expectedSizes_ != 0) prepare();
}

void RouteMap::prepare() {
  if (expectsObstacles_ && !createObstructed()) return;
  for (Grid* grid : {plain_.get(), obstructed_.get()}) {
    for (uint64_t sizes = expectedSizes_; grid != nullptr && sizes != 0; sizes &= sizes - 1) {
      if (Walkable* layer = grid->walkable(std::countr_zero(sizes) + 1))
        layer->regions(Diagonals::kNoCorners);
    }
  }
}

bool RouteMap::differs(int32_t y, const CellBox& box) const {
  const int32_t first = grid_.layout().indexOf({box.min.x, y});
  const auto* ours = reinterpret_cast<const uint32_t*>(plain_->costs() + first);
  const auto* theirs = reinterpret_cast<const uint32_t*>(grid_.costs() + first);
  uint32_t difference = 0;
  for (int32_t x = 0; x <= box.max.x - box.min.x; ++x) difference |= ours[x] ^ theirs[x];
  return difference != 0 || grid_.opacitiesFrom({box.min.x, y}) != plain_->opacitiesFrom({box.min.x, y});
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
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    if (!differs(y, box)) continue;
    if (!cells.reserveMore(box.max.x - box.min.x + 1)) return false;
    const bool anyOpacity =
        (plain_->opacitiesFrom({box.min.x, y}) | grid_.opacitiesFrom({box.min.x, y})) != 0;
    for (Cell cell{box.min.x, y}; cell.x <= box.max.x; ++cell.x) {
      const CellContents ours{packCell(cell), plain_->cost(cell),
                              anyOpacity ? plain_->opacity(cell) : Opacity::kFollowsWall};
      if (ours.cost != grid_.cost(cell) || (anyOpacity && ours.opacity != grid_.opacity(cell)))
        cells.pushReserved(ours);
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

bool RouteMap::copyTile(uint32_t tile, MapChanges& changes) {
  const size_t first = before_.cells.size();
  if (!listLaggingCells(grid_.journal().boxOf(tile), before_.cells)) return false;
  std::optional<CellBox> worse;
  std::optional<CellBox> better;
  for (const CellContents& was : before_.cells.span().subspan(first)) {
    const Cell cell = unpackCell(was.cell);
    const float cost = grid_.cost(cell);
    changes.sight = changes.sight || plain_->isOpaque(cell) != grid_.isOpaque(cell);
    if (const Opacity opacity = grid_.opacity(cell); opacity != was.opacity)
      plain_->setOpacity(cell, opacity);
    if (cost == was.cost) continue;
    std::optional<CellBox>& box =
        cost == kBlocked || (was.cost != kBlocked && cost > was.cost) ? worse : better;
    box = box.value_or(CellBox::of(cell)).joinedWith(CellBox::of(cell));
  }
  if (worse) changes.worse.add(*worse);
  if (better) changes.better.add(*better);
  for (const std::optional<CellBox>& box : {worse, better}) {
    if (box) plain_->copyCosts(*box, grid_);
  }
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
  if (!listSuspectTiles() || !copyLinks(changes) ||
      !std::ranges::all_of(keys_, [&](uint64_t tile) { return copyTile(tile, changes); })) {
    return false;
  }
  seen_ = {grid_.journal().stamp(), plain_->journal().stamp(), grid_.linksVersion()};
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

void RouteMap::put(const CellContents& contents) {
  plain_->fill(CellBox::of(unpackCell(contents.cell)), contents.cost);
  plain_->setOpacity(unpackCell(contents.cell), contents.opacity);
}

void RouteMap::commit() {
  // A large edit should not hold its memory for good.
  if (before_.cells.size() > TileJournal::kTileCells) before_.cells.reset();
  before_.cells.clear();
  if (before_.hasLinks) before_.links = {};
  caughtUp_ = swappedObstacles_ = before_.hasLinks = false;
}

void RouteMap::undo() {
  if (!caughtUp_) return;
  for (const CellContents& was : before_.cells) put(was);
  if (before_.hasLinks) plain_->swapLinks(before_.links);
  if (swappedObstacles_) std::swap(obstacles_, before_.obstacles);
  seen_ = seenBefore_;
  commit();
}

void RouteMap::adopt(Lag& lag) {
  const auto copy = [this](uint32_t tile) {
    const CellBox box = grid_.journal().boxOf(tile);
    plain_->copyCosts(box, grid_);
    for (int32_t y = box.min.y; y <= box.max.y; ++y) {
      if (!differs(y, box)) continue;
      for (int32_t x = box.min.x; x <= box.max.x; ++x) plain_->setOpacity({x, y}, grid_.opacity({x, y}));
    }
  };
  plain_->journal().forTilesSince(seen_.copy, copy);
  grid_.journal().forTilesSince(seen_.grid, copy);
  seen_ = {grid_.journal().stamp(), plain_->journal().stamp(), grid_.linksVersion() - 1};
  for (const CellContents& was : lag.cells) put(was);
  if (lag.hasLinks) plain_->swapLinks(lag.links);
  std::swap(obstacles_, lag.obstacles);
}

}  // namespace gs
