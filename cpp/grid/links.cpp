#include "grid/links.hpp"

namespace gs {
namespace {

uint64_t keyOf(Cell from, Cell to) { return uint64_t{packCell(from)} << 32 | packCell(to); }

size_t placeOf(const Buffer<Link>& links, Cell from, Cell to) {
  const uint64_t key = keyOf(from, to);
  const auto comesBefore = [key](const Link& link) { return keyOf(link.from, link.to) < key; };
  return std::partition_point(links.begin(), links.end(), comesBefore) - links.begin();
}

bool holds(const Buffer<Link>& links, Cell from, Cell to) {
  const size_t place = placeOf(links, from, to);
  return place < links.size() && links[place].from == from && links[place].to == to;
}

void put(Buffer<Link>& links, const Link& link) {
  const size_t place = placeOf(links, link.from, link.to);
  if (!holds(links, link.from, link.to)) {
    links.pushReserved(link);
    std::copy_backward(links.begin() + place, links.end() - 1, links.end());
  }
  links[place] = link;
}

void erase(Buffer<Link>& links, Cell from, Cell to) {
  Link* place = links.begin() + placeOf(links, from, to);
  std::copy(place + 1, links.end(), place);
  links.pop();
}

}  // namespace

Status Links::add(CellLayout layout, const Link& link, bool bothWays) {
  const size_t added =
      size_t{!holds(forward_, link.from, link.to)} + size_t{bothWays && !holds(forward_, link.to, link.from)};
  if (forward_.size() + added > kMaxCount) return Status::kLimit;
  if (!forward_.reserveMore(added) || !reversed_.reserveMore(added)) return Status::kOutOfMemory;
  if (ends_.bytesHeld() == 0 && !ends_.allocate(layout.width, layout.height, false))
    return Status::kOutOfMemory;

  const Link reverse{link.to, link.from, link.cost};
  put(forward_, link);
  put(reversed_, reverse);
  if (bothWays) {
    put(forward_, reverse);
    put(reversed_, link);
  }
  for (const Cell end : {link.from, link.to}) ends_.assign(end.x, end.y, true);
  return Status::kOk;
}

bool Links::remove(Cell from, Cell to) {
  if (!holds(forward_, from, to)) return false;
  erase(forward_, from, to);
  erase(reversed_, to, from);
  return true;
}

Links::Span Links::startingAt(const Buffer<Link>& links, Cell cell) {
  const Link* first = links.begin() + placeOf(links, cell, {0, 0});
  const Link* last = first;
  while (last != links.end() && last->from == cell) ++last;
  return {first, last};
}

}  // namespace gs
