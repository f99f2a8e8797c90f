#include "path/line_search.hpp"

namespace gs {

bool LineSearch::find(Ground& ground, const DiscLines& lines, const PathRequest& request,
                      const Destination& destination, Workspace& workspace, Path& path,
                      Buffer<double>& costsSoFar) {
  // It bounds the work for each cell. Longer lines are joined up afterwards.
  constexpr int32_t kLongestLine = 16;
  const CellLayout layout = ground.layout();
  const CostUnits units = CostUnits::coarsestFor(ground);
  Labels& labels = workspace.labels;
  OpenList& open = workspace.open;
  if (!labels.restart(layout.paddedCount()) || !parents_.resize(layout.paddedCount())) return false;
  Estimate estimate;
  estimate.aimAt(destination, ground, request, units, nullptr);
  const auto ringSpanBits = static_cast<int32_t>(std::bit_width(units.of(ground.costSummary().cheapest * 6)));
  open.restart(ringSpanBits - OpenList::kRingBits, estimate.at(request.start, 0));

  // A label is twice the cost so far, plus 1 while the cell is open.
  const auto offer = [&](Cell cell, uint64_t label, uint32_t parent) {
    const int32_t index = layout.indexOf(cell);
    const uint64_t known = labels.get(index);
    if (label >= known || (Labels::isReached(known) && known % 2 == 0)) return;
    labels.set(index, label);
    parents_[index] = parent;
    open.push(label / 2 + estimate.at(cell, 0), packCell(cell));
  };
  const auto cutCorner = [&](Cell cell, int32_t index) {
    if (parents_[index] >= kByLink) return;
    const uint32_t earlier = parents_[layout.indexOf(unpackCell(parents_[index]))];
    const Cell corner = unpackCell(earlier % kByLink);
    if (earlier >= kByLink ||
        std::max(std::abs(corner.x - cell.x), std::abs(corner.y - cell.y)) > kLongestLine)
      return;
    const std::optional<double> cost = lines.cost(Spot::centreOf(corner), Spot::centreOf(cell));
    if (!cost) return;
    // A few units are rounding, and a straight run needs no corner.
    const uint64_t label = labels.get(layout.indexOf(corner)) + 2 * units.of(*cost) + 1;
    if (label > labels.get(index) + 8) return;
    labels.set(index, label);
    parents_[index] = earlier;
  };

  constexpr StepLengths kLengths = stepLengths(kSqrt2);
  const CellBox ends = destination.bounds();
  offer(request.start, 1, kByLink);
  Cell cell = request.start;
  while (!open.empty()) {
    cell = unpackCell(open.pop());
    const int32_t index = layout.indexOf(cell);
    if (labels.get(index) % 2 == 0) continue;
    cutCorner(cell, index);
    const uint64_t label = labels.get(index);
    labels.close(index);
    if (ends.contains(cell) && destination.goalMetAt(cell) >= 0) break;
    for (uint32_t left =
             lines.steps().from(index) & labels.stepsToHigherLabels(index, layout.stride(), label, label);
         left != 0; left &= left - 1) {
      const int step = std::countr_zero(left);
      const Cell next = cell + kSteps[step];
      offer(next, label + 2 * units.of((double{ground.cost(cell)} + ground.cost(next)) / 2 * kLengths[step]),
            packCell(cell));
    }
    for (const Link& link : ground.links().leaving(cell)) {
      if (lines.walkable().isOpen(link.to))
        offer(link.to, label + 2 * units.of(link), packCell(cell) | kByLink);
    }
  }

  if (open.overflowed() || !trace(layout, request.start, cell, path) ||
      !costsSoFar.assign(2 * path.cells.size(), 0)) {
    return false;
  }
  for (size_t place = 0; place < path.cells.size(); ++place)
    costsSoFar[place] = units.toCost(labels.get(layout.indexOf(path.cells[place])) / 2);
  return true;
}

bool LineSearch::trace(CellLayout layout, Cell start, Cell end, Path& path) const {
  path.cells.clear();
  path.links.clear();
  for (Cell cell = end; cell != start;) {
    const uint32_t parent = parents_[layout.indexOf(cell)];
    if (!path.cells.push(cell) || (parent >= kByLink && !path.links.push(path.cells.size()))) return false;
    cell = unpackCell(parent % kByLink);
  }
  if (!path.cells.push(start)) return false;
  path.turnRound();
  return true;
}

}  // namespace gs
