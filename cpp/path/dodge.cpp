#include "path/dodge.hpp"

namespace gs {
namespace {

// Looks for an open way between the ends of a stretch that has only these two steps, and takes `early` ones
// as soon as it can. Such a search meets each line of `late` steps in order, so one number a line says what
// has been tried.
bool reorder(const Walkable& walkable, std::span<Cell> stretch, Cell early, Cell late) {
  const auto count = static_cast<int32_t>(stretch.size() - 1);
  int32_t lastLine = 0;
  for (int32_t place = 0; place < count; ++place)
    lastLine += int{stretch[place + 1] - stretch[place] == early};
  // Where the way leaves each line that is behind it, and where each line ahead has come to a dead end.
  std::array<int16_t, kMaxSide> reached;
  std::fill_n(reached.begin(), lastLine + 1, -1);
  const auto cellAt = [&, start = stretch[0]](int32_t line, int32_t along) {
    return start + Cell{early.x * line + late.x * along, early.y * line + late.y * along};
  };
  if (!walkable.isOpen(stretch[0])) return false;
  for (int32_t line = 0, along = 0, patience = 16 * count; line + along < count; --patience) {
    const Cell cell = cellAt(line, along);
    reached[line] = static_cast<int16_t>(along);
    if (line < lastLine && along > reached[line + 1] && walkable.allowsStep(cell, early)) {
      ++line;
    } else if (along < count - lastLine && walkable.allowsStep(cell, late)) {
      ++along;
    } else if (line > 0 && patience > 0) {
      along = reached[--line];
    } else {
      return false;
    }
  }
  for (int32_t line = 0, along = 0; line + along < count;
       ++(line < lastLine && along == reached[line] ? line : along))
    stretch[line + along] = cellAt(line, along);
  return true;
}

// Tries ever longer stretches that have only the blocked step and that beyond the next bend, `ahead` or
// behind.
bool dodge(const Walkable& walkable, std::span<Cell> cells, size_t blocked, int32_t ahead) {
  const auto stepAt = [cells](size_t place) {
    return place < cells.size() - 1 ? cells[place + 1] - cells[place] : Cell{0, 0};
  };
  Cell early = stepAt(blocked);
  size_t bend = blocked;
  while (stepAt(bend) == early) bend += ahead;
  Cell late = stepAt(bend);
  if (late == Cell{0, 0}) return false;
  const auto belongs = [&](size_t place) { return stepAt(place) == early || stepAt(place) == late; };
  // In the order of joinWaypoints, the new way is mostly the old one.
  if (early.y == 0 || (late.x != 0 && late.y != 0)) std::swap(early, late);
  size_t first = std::min(blocked, bend);
  size_t last = std::max(blocked, bend) + 1;
  for (int32_t margin = 4;; margin *= 8) {
    for (int32_t left = margin; left > 0 && belongs(first - 1); --left) --first;
    for (int32_t left = margin; left > 0 && belongs(last); --left) ++last;
    if (reorder(walkable, cells.subspan(first, last - first + 1), early, late)) return true;
    if (!belongs(first - 1) && !belongs(last)) return false;
  }
}

}  // namespace

size_t dodgeWalls(const Walkable& walkable, std::span<Cell> cells, size_t from) {
  for (; from + 1 < cells.size(); ++from) {
    if (!walkable.allowsStep(cells[from], cells[from + 1] - cells[from]) &&
        !dodge(walkable, cells, from, 1) && !dodge(walkable, cells, from, -1)) {
      break;
    }
  }
  return from;
}

}  // namespace gs
