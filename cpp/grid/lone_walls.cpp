#include "grid/lone_walls.hpp"

namespace gs {

bool LoneWalls::catchUp(const Walkable& cells, const TileJournal& journal, int32_t openCount) {
  if (seen_ == journal.stamp() && (without_ || !areSparse_)) return true;
  const CellLayout layout = cells.layout();
  if (seen_) {
    journal.forBoxesSince(
        *seen_, [&](const CellBox& box) { refresh(cells, box.grown(1, 1).clippedTo(layout.bounds())); });
  } else {
    if (!lone_.allocate(layout.width, layout.height, false)) return false;
    refresh(cells, layout.bounds());
  }
  seen_ = journal.stamp();
  areSparse_ = count_ > openCount / 4096 && count_ <= openCount / 400;
  if (without_ || !areSparse_) return true;
  auto copy = tryMake<Walkable>();
  if (!copy || !copy->copyFrom(cells)) return false;
  without_ = std::move(copy);
  refresh(cells, layout.bounds());
  return true;
}

void LoneWalls::refresh(const Walkable& cells, const CellBox& box) {
  const BitBoard& open = cells.rows().open();
  const auto openBeside = [](const uint64_t* word) {
    return (word[0] << 1 | word[-1] >> 63) & (word[0] >> 1 | word[1] << 63);
  };
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    for (int32_t word = box.min.x / 64; word <= box.max.x / 64; ++word) {
      const uint64_t* const above = open.words(y - 1) + word;
      const uint64_t* const here = open.words(y) + word;
      const uint64_t* const below = open.words(y + 1) + word;
      const uint64_t lone =
          ~*here & *above & *below & openBeside(above) & openBeside(here) & openBeside(below);
      count_ += std::popcount(lone) - std::popcount(std::exchange(lone_.words(y)[word], lone));
      if (!without_) continue;
      for (uint64_t wrong = (*here | lone) ^ without_->rows().open().words(y)[word]; wrong != 0;
           wrong &= wrong - 1) {
        const Cell cell{64 * word + std::countr_zero(wrong), y};
        without_->flipBriefly(cell);
        without_->finishEdit(CellBox::of(cell));
      }
    }
  }
}

}  // namespace gs
