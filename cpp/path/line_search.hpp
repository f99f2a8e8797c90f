// A* in which a cell is reached by a line from the last bend of one of its neighbours, or from the corner of
// a wall beside it. It follows Theta* (Nash, Daniel, Koenig and Felner, 2007), but draws its lines as it
// closes a cell.
#pragma once

#include "path/disc_lines.hpp"
#include "path/estimate.hpp"
#include "path/workspace.hpp"

namespace gs {

class LineSearch {
 public:
  struct Bend {
    Spot spot;
    double cost;  // from the start
    uint32_t before;
    bool byLink;
  };

  explicit LineSearch(Workspace& workspace) : labels_(workspace.labels), open_(workspace.open) {}

  // From a spot in the request's start to the centre of the cheapest end, which must be reachable. Nothing
  // when out of memory.
  std::optional<Cell> find(Ground& ground, const DiscLines& lines, const PathRequest& request,
                           const Destination& destination, Spot start);
  // The way there, from its end back to its start. False when out of memory.
  [[nodiscard]] bool trace(Buffer<Bend>& backwards) const;

 private:
  static constexpr uint32_t kNoStep = 8;

  // A label is twice the cost so far, plus 1 while the cell is open.
  bool offer(Cell cell, uint64_t label, uint32_t bend, uint32_t step);
  void drawLineTo(Cell cell, uint32_t step);
  void expand(Cell cell);
  uint32_t addBend(const Bend& bend);
  double costAt(Cell cell) const { return units_.toCost(labels_.get(layout_.indexOf(cell)) / 2); }

  Labels& labels_;
  OpenList& open_;
  const DiscLines* lines_ = nullptr;
  CellLayout layout_;
  CostUnits units_;
  double cheapest_ = 1;
  Estimate estimate_;
  Buffer<Bend> bends_;       // The start is the first, and in the end the end is the last.
  Buffer<uint32_t> bendOf_;  // By CellLayout index.
  bool complete_ = true;
};

}  // namespace gs
