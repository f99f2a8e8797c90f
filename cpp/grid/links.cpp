#include "grid/links.hpp"

#include "core/sort_keys.hpp"

namespace gs {
namespace {

uint64_t keyOf(Cell from, Cell to) { return uint64_t{packCell(from)} << 32 | packCell(to); }

size_t placeOf(const Buffer<Link>& links, Cell from, Cell to) {
  const uint64_t key = keyOf(from, to);
  const auto isEarlier = [key](const Link& link) { return keyOf(link.from, link.to) < key; };
  return std::partition_point(links.begin(), links.end(), isEarlier) - links.begin();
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

  bundled_ = false;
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
  bundled_ = false;
  erase(forward_, from, to);
  erase(reversed_, to, from);
  return true;
}

bool Links::comesBefore(const Link& a, const Link& b) { return keyOf(a.from, a.to) < keyOf(b.from, b.to); }

bool Links::assign(CellLayout layout, std::span<const Link> links) {
  if (links.empty()) return true;
  Buffer<uint64_t> byEnd;
  if (!byEnd.reserve(links.size()) || !reversed_.reserve(links.size()) ||
      !ends_.allocate(layout.width, layout.height, false) || !forward_.copyFrom(links)) {
    return false;
  }
  for (const Link& link : links) {
    byEnd.pushReserved(uint64_t{packCell(link.to)} << 32 | byEnd.size());
    for (const Cell end : {link.from, link.to}) ends_.assign(end.x, end.y, true);
  }
  sortKeys(byEnd.span());
  for (const uint64_t key : byEnd) {
    const Link& link = links[static_cast<uint32_t>(key)];
    reversed_.pushReserved({link.to, link.from, link.cost});
  }
  bundled_ = false;
  return true;
}

std::span<const LinkBundle> Links::bundles() const {
  const size_t count = std::min(forward_.size(), kMostBundles);
  for (size_t place = 0, started = 0; !bundled_ && place < forward_.size(); ++place) {
    const Link& link = forward_[place];
    const size_t number = place * count / forward_.size();
    LinkBundle& bundle = bundles_[number];
    if (number == started) bundles_[started++] = {CellBox::of(link.from), CellBox::of(link.to), link.cost};
    bundle = {bundle.from.joinedWith(CellBox::of(link.from)), bundle.to.joinedWith(CellBox::of(link.to)),
              std::min(bundle.cheapest, link.cost)};
  }
  bundled_ = true;
  return std::span(bundles_).first(count);
}

Links::Span Links::startingAt(const Buffer<Link>& links, Cell cell) {
  const Link* first = links.begin() + placeOf(links, cell, {0, 0});
  const Link* last = first;
  while (last != links.end() && last->from == cell) ++last;
  return {first, last};
}

}  // namespace gs
