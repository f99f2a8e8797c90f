// Dijkstra's algorithm over a whole map. Its buckets are as wide as the cheapest step, so the cells in one
// cannot improve each other and need no sorting (Dinitz, 1978).
#pragma once

#include <span>

#include "core/status.hpp"
#include "path/cost_units.hpp"
#include "path/request.hpp"
#include "path/workspace.hpp"

namespace gs {

// For every cell, in row order with no border, the cheapest way to the nearest goal.
struct FlowField {
  // A direction is (dy + 1) * 3 + dx + 1, or one of these.
  static constexpr uint8_t kStay = 4;  // a goal, or no route
  static constexpr uint8_t kByLink = 9;

  struct Exit {
    Cell from;
    Cell to;
  };

  int32_t indexOf(Cell cell) const { return cell.y * width + cell.x; }
  // The cell to go to from this one; itself for kStay.
  Cell next(Cell cell) const {
    const uint8_t code = direction[indexOf(cell)];
    return code != kByLink ? cell + stepOf(code) : exitOf(cell);
  }
  static Cell stepOf(uint8_t code) { return {code % 3 - 1, code / 3 - 1}; }
  Cell exitOf(Cell cell) const;

  int32_t width = 0;
  Buffer<float> distance;  // infinite with no route
  Buffer<uint8_t> direction;
  Buffer<Exit> exits;  // in row order of `from`; the first for a kByLink cell says where it goes
};

// Builds a FlowField in as many instalments as the caller likes. The result depends only on the arguments and
// the grid's contents.
class FlowFieldBuilder {
 public:
  explicit FlowFieldBuilder(Workspace& workspace) : labels_(workspace.labels), open_(workspace.open) {}

  // Closed goals are left out, and the mover's `noStop` and `endsMove` are ignored. The grid must not change,
  // nor the workspace be used, until the field is finished.
  Status start(Ground& ground, std::span<const Cell> goals, const Mover& mover, FlowField& field);
  // Takes the steps used off `steps`. A step settles one cell, or blanks 64.
  Status advance(uint32_t& steps);
  bool finished() const { return blanked_ == field_->distance.size() && open_.empty() && owed_ == 0; }

 private:
  void blank(uint32_t& steps);
  void settleBatch(const Walkable& walkable);
  void offerLinks(const Walkable& walkable, Cell cell);

  Labels& labels_;
  OpenList& open_;
  Ground* ground_ = nullptr;
  FlowField* field_ = nullptr;
  Diagonals diagonals_ = Diagonals::kNever;
  double diagonalCost_ = kSqrt2;
  int32_t size_ = 1;
  int32_t bucketBits_ = 0;
  size_t blanked_ = 0;
  // Steps of a batch that ran over the budget. Charging them later makes the total the same however it is
  // split.
  uint32_t owed_ = 0;
  std::array<int32_t, 8> offsets_{};
  Buffer<Cell> avoid_;
  Buffer<Cell> closedCells_;
};

}  // namespace gs
