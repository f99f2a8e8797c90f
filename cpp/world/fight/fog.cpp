#include "world/fight/fog.hpp"

#include "world/collider.hpp"

namespace gs {
namespace {

// Rings around the eye that a view may hold or depend on.
int32_t ringsOf(double radius) { return static_cast<int32_t>(radius) + 1; }

uint32_t wordsFor(double radius) {
  const int32_t side = 2 * ringsOf(radius) + 1;
  return side * ((side + 62) / 64 + 1);
}

using Bytes [[gnu::vector_size(16)]] = int8_t;

// The lowest sixteen cells, as 0 or -1 each.
Bytes spread(uint64_t bits) {
  constexpr Bytes kOwnBit{1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
  const auto bytes = std::bit_cast<Bytes>(simd::U32x4{} + static_cast<uint32_t>(bits));
  return (__builtin_shufflevector(bytes, bytes, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1) & kOwnBit) ==
         kOwnBit;
}

}  // namespace

void Fog::Board::clear() {
  for (const uint32_t index : used) words[index] = 0;
  used.clear();
}

std::unique_ptr<Fog::Team> Fog::makeTeam(CellLayout layout) {
  const size_t count = static_cast<size_t>(wordsAcross(layout)) * layout.height;
  auto team = tryMake<Team>();
  const auto allocate = [count](Board& board) {
    return board.words.assign(count, 0) && board.used.reserve(count + 1);
  };
  if (!team || !allocate(team->visible) || !allocate(team->next) || !team->explored.assign(count, 0))
    return nullptr;
  return team;
}

bool Fog::update() { return renewViews() && drawTeams(); }

bool Fog::renewViews() {
  if (units_.extras.empty() && views_.empty()) return true;
  const CellLayout layout = grid_.layout();
  nextViews_.clear();
  const View* old = views_.begin();
  size_t wordsInUse = 0;
  for (uint32_t place = 0; place < units_.extras.size(); ++place) {
    const Body& body = units_.bodies[place];
    const double radius = units_.extras[place].options.visionRadius;
    if (!isGiven(radius) || body.gone || body.teamBit == 0) continue;
    for (; old != views_.end() && old->id < body.id; ++old) changed_ |= old->teamBit;
    View view{body.id,
              body.teamBit,
              cellOf(units_.motions[place].position),
              radius,
              units_.cellsOf(place, layout),
              {},
              0};
    const bool isKnown =
        old != views_.end() && old->id == body.id && old->radius == radius && old->teamBit == body.teamBit;
    const CellBox near =
        CellBox::of(view.eye).grown(ringsOf(radius), ringsOf(radius)).clippedTo(layout.bounds());
    wordsInUse += wordsFor(radius);
    if (isKnown && old->eye == view.eye && old->ownCells == view.ownCells &&
        !grid_.journal().hasChangedSince(seen_, near)) {
      view = *old;
    } else {
      if (!caster_.find({grid_, view.ownCells}, view.eye, radius) ||
          (!isKnown && !words_.reserveMore(wordsFor(radius))))
        return false;
      view.first = isKnown ? old->first : words_.size();
      if (!isKnown) words_.resizeReserved(view.first + wordsFor(radius));
      view.box = caster_.box();
      std::ranges::copy(caster_.words(), &words_[view.first]);
      changed_ |= view.teamBit;
    }
    old += isKnown;
    if (!nextViews_.push(view)) return false;
  }
  for (; old != views_.end(); ++old) changed_ |= old->teamBit;
  std::swap(views_, nextViews_);
  seen_ = grid_.journal().stamp();
  if (words_.size() <= 2 * wordsInUse + 4096) return true;

  // With no room to drop the old words, they stay.
  Buffer<uint64_t> kept;
  if (!kept.reserve(wordsInUse)) return true;
  for (View& view : views_) {
    std::copy_n(&words_[view.first], view.box.area(), kept.end());
    view.first = kept.size();
    kept.resizeReserved(view.first + wordsFor(view.radius));
  }
  words_ = std::move(kept);
  return true;
}

// Joining all of a team's views anew is cheaper than counting the viewers of each cell.
bool Fog::drawTeams() {
  if (changed_ == 0) return true;
  for (uint32_t left = changed_; left != 0; left &= left - 1) {
    if (const auto& team = teams_[std::countr_zero(left)]) team->next.clear();
  }
  const int32_t across = wordsAcross(grid_.layout());
  for (const View& view : views_) {
    if ((view.teamBit & changed_) == 0) continue;
    std::unique_ptr<Team>& team = teams_[std::countr_zero(view.teamBit)];
    if (!team && !(team = makeTeam(grid_.layout()))) return false;
    uint64_t* const words = team->next.words.data();
    uint32_t* used = team->next.used.end();
    const int32_t width = view.box.max.x - view.box.min.x + 1;
    const int32_t end = (view.box.max.y + 1) * across;
    for (int32_t column = 0; column < width; ++column) {
      const uint64_t* bits = &words_[view.first + column];
      for (int32_t index = view.box.min.y * across + view.box.min.x + column; index < end;
           index += across, bits += width) {
        // No branch here could be predicted.
        *used = index;
        used += (words[index] == 0) & (*bits != 0);
        words[index] |= *bits;
      }
    }
    team->next.used.resizeReserved(used - team->next.used.data());
  }
  drawn_ |= std::exchange(changed_, 0);
  return true;
}

void Fog::commit() {
  for (; drawn_ != 0; drawn_ &= drawn_ - 1) {
    Team* const team = teams_[std::countr_zero(drawn_)].get();
    if (team == nullptr) continue;
    std::swap(team->visible, team->next);
    for (const uint32_t index : team->visible.used) team->explored[index] |= team->visible.words[index];
    team->hasExplored |= !team->visible.used.empty();
  }
}

void Fog::forget() {
  views_.clear();
  words_.clear();
  changed_ = ~0U;
  drawn_ = 0;
}

void Fog::adopt(Teams& teams) {
  for (uint32_t team = 0; team < kTeams; ++team) std::swap(teams_[team], teams[team]);
  forget();
}

bool Fog::isVisible(uint32_t place, uint32_t teamBit) const {
  const Body& body = units_.bodies[place];
  if ((body.teamBit & teamBit) != 0) return true;
  const Team* const team = teamBit != 0 ? teams_[std::countr_zero(teamBit)].get() : nullptr;
  if (team == nullptr) return false;
  const Board& board = (drawn_ & teamBit) != 0 ? team->next : team->visible;
  const CellBox cells = body.isBuilding ? units_.cellsOf(place, grid_.layout())
                                        : CellBox::of(cellOf(units_.motions[place].position));
  uint64_t seen = 0;
  forCellsIn(cells, [&](Cell cell) {
    seen |= board.words[cell.y * wordsAcross(grid_.layout()) + (cell.x >> 6)] >> (cell.x & 63);
  });
  return (seen & 1) != 0;
}

void Fog::read(uint32_t number, uint8_t* cells) const {
  const Team* const team = teams_[number].get();
  for (int32_t y = 0, index = 0; y < grid_.height(); ++y, cells += grid_.width()) {
    for (int32_t x = 0; x < grid_.width(); x += 64, ++index) {
      const uint64_t explored = team != nullptr ? team->explored[index] : 0;
      const uint64_t visible = team != nullptr ? team->visible.words[index] : 0;
      for (int32_t part = 0; part < 64; part += 16)
        simd::store(cells + x + part, -(spread(explored >> part) + spread(visible >> part)));
    }
  }
}

}  // namespace gs
