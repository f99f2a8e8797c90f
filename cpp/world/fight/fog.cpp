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

void join(uint64_t* into, const uint64_t* bits, uint32_t count) {
  for (uint32_t at = 0; at + 1 < count; at += 2)
    simd::store(into + at, simd::load<simd::U32x4>(into + at) | simd::load<simd::U32x4>(bits + at));
  into[count - 1] |= bits[count - 1];
}

// Each bit of a byte as a byte.
const std::array<uint64_t, 256>& spreadBytes() {
  static std::array<uint64_t, 256> table{};
  for (uint32_t bits = table[255] == 0 ? 1 : 256; bits < 256; ++bits)
    table[bits] = table[bits >> 1] << 8 | (bits & 1);
  return table;
}

}  // namespace

bool Fog::Board::allocate(size_t count) {
  const size_t blocks = (count + kBlock - 1) / kBlock;
  if (!words.assign(blocks * kBlock, 0) || !isUsed.assign(blocks, false) || !used.reserve(blocks))
    return false;
  words.resizeReserved(count);
  return true;
}

void Fog::Board::use(uint32_t first, uint32_t last) {
  for (uint32_t block = first / kBlock; block <= last / kBlock; ++block) {
    if (!std::exchange(isUsed[block], true)) used.pushReserved(block);
  }
}

void Fog::Board::clear() {
  for (const uint32_t block : used) {
    std::fill_n(words.data() + block * kBlock, kBlock, 0);
    isUsed[block] = false;
  }
  used.clear();
}

std::unique_ptr<Fog::Team> Fog::makeTeam(CellLayout layout) {
  const size_t count = static_cast<size_t>((layout.width + 63) / 64) * layout.height;
  auto team = tryMake<Team>();
  if (!team || !team->visible.allocate(count) || !team->next.allocate(count) ||
      !team->explored.assign(count, 0))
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
      const int32_t strips = view.box.max.x - view.box.min.x + 1;
      uint64_t* next = &words_[view.first];
      for (int32_t strip = 0; strip < strips; ++strip) {
        for (size_t at = strip; at < caster_.words().size(); at += strips) *next++ = caster_.words()[at];
      }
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
  for (const View& view : views_) {
    if ((view.teamBit & changed_) == 0) continue;
    std::unique_ptr<Team>& team = teams_[std::countr_zero(view.teamBit)];
    if (!team && !(team = makeTeam(grid_.layout()))) return false;
    const uint32_t rows = view.box.max.y - view.box.min.y + 1;
    const uint64_t* bits = &words_[view.first];
    for (int32_t strip = view.box.min.x; strip <= view.box.max.x; ++strip, bits += rows) {
      const uint32_t first = indexOf(strip, view.box.min.y);
      team->next.use(first, first + rows - 1);
      join(&team->next.words[first], bits, rows);
    }
  }
  drawn_ |= std::exchange(changed_, 0);
  return true;
}

void Fog::commit() {
  for (; drawn_ != 0; drawn_ &= drawn_ - 1) {
    Team* const team = teams_[std::countr_zero(drawn_)].get();
    if (team == nullptr) continue;
    std::swap(team->visible, team->next);
    for (const uint32_t block : team->visible.used) {
      const uint32_t first = block * Board::kBlock;
      join(&team->explored[first], &team->visible.words[first],
           std::min<uint32_t>(Board::kBlock, team->explored.size() - first));
    }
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
  forCellsIn(cells, [&](Cell cell) { seen |= board.words[indexOf(cell.x >> 6, cell.y)] >> (cell.x & 63); });
  return (seen & 1) != 0;
}

void Fog::read(uint32_t number, uint8_t* cells) const {
  const Team* const team = teams_[number].get();
  const std::array<uint64_t, 256>& spread = spreadBytes();
  for (int32_t y = 0; y < grid_.height(); ++y, cells += grid_.width()) {
    for (int32_t x = 0; x < grid_.width(); x += 64) {
      const uint32_t index = indexOf(x >> 6, y);
      const uint64_t explored = team != nullptr ? team->explored[index] : 0;
      const uint64_t visible = team != nullptr ? team->visible.words[index] : 0;
      for (int32_t part = 0; part < 64; part += 8) {
        const uint64_t eight = spread[explored >> part & 0xFF] + spread[visible >> part & 0xFF];
        std::memcpy(cells + x + part, &eight, sizeof eight);
      }
    }
  }
}

}  // namespace gs
