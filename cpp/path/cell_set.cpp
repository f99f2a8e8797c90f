#include "path/cell_set.hpp"

#include "core/sort_keys.hpp"

namespace gs {

bool CellSet::assign(std::span<const Cell> cells) {
  clear();
  for (uint32_t place = 0; place < cells.size(); ++place) {
    if (!add(cells[place], place)) return false;
  }
  sort();
  return true;
}

void CellSet::sort() {
  if (size() > 1) sortKeys(keys_.span());
}

size_t CellSet::nextIn(const CellBox& box, size_t place) const {
  while (place < size()) {
    const Cell at = cell(place);
    if (box.contains(at)) return place;
    if (at.y > box.max.y) break;
    const Cell skipTo{std::max(box.min.x, 0), std::max(box.min.y, at.x > box.max.x ? at.y + 1 : at.y)};
    place = std::lower_bound(keys_.begin() + place + 1, keys_.end(), uint64_t{packCell(skipTo)} << 32) -
            keys_.begin();
  }
  return size();
}

}  // namespace gs
