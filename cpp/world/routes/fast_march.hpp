// The fast marching method (Sethian, 1996) for the Eikonal equation, with costs that rise where walkers are
// slowed (Treuille, Cooper and Popović, "Continuum Crowds", 2006). Its queue is untidy: values within a small
// part of a cell's cost count as equal (Yatziv, Bartesaghi and Sapiro, 2006).
#pragma once

#include <array>
#include <memory>

#include "path/open_list.hpp"
#include "world/routes/crowd_field.hpp"

namespace gs {

// All that a field is solved from. It never changes, so edits of the grid cannot disturb a solve.
struct FieldProblem : HeapObject {
  static constexpr float kJamUnit = 1.0F / 256;
  static constexpr uint32_t kNoExit = ~0U;

  // A way from a cell that is not a step to its neighbour: into the goal, by a link, or along a path that
  // leaves the field's tiles.
  struct Passage {
    uint32_t to;  // The index of the cell that it ends at, or 0 for the goal.
    uint32_t from;
    float cost;
    Vec2 direction;
    uint32_t linkExit = kNoExit;  // Packed.
  };

  FieldTiles tiles;
  Vec2 goal;
  Column column;
  bool hasJams = false;
  Buffer<float> costs;       // kBlocked where the body does not fit.
  Buffer<uint16_t> jams;     // What each cost is to be raised by, as a multiple of it.
  Buffer<uint8_t> bars;      // The steps that may not be taken from each cell. Empty if there are none.
  Buffer<Passage> passages;  // In order of `to`.
  mutable std::optional<uint64_t> checksum;
};

class FastMarch : public HeapObject {
 public:
  // The problem must outlive the solve. Both are false when out of memory.
  [[nodiscard]] bool start(const FieldProblem& problem);
  // Settles a cell for each of `steps` while that is above zero, and takes them off.
  [[nodiscard]] bool advance(int64_t& steps);
  bool finished() const { return open_.empty(); }
  // Once finished.
  std::unique_ptr<CrowdField> takeField();
  // Frees what is as large as the field.
  void release();

 private:
  template <int kSide>
  uint32_t beside(uint32_t index) const;
  template <int kSide>
  void offerStep(uint32_t index, float value);
  void offer(uint32_t index, float value);
  void offerPassages(uint32_t to, float value);
  [[nodiscard]] bool describe(uint32_t index);

  const FieldProblem* problem_ = nullptr;
  std::unique_ptr<CrowdField> field_;
  float keysPerCost_ = 1;
  Buffer<float> values_;
  Buffer<uint8_t> states_;
  Buffer<std::array<uint32_t, 4>> tilesBeside_;  // The first index of each.
  OpenList open_;
};

}  // namespace gs
