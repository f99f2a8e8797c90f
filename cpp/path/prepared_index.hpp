#pragma once

#include <memory>

#include "path/jump_graph.hpp"
#include "path/jump_search.hpp"

namespace gs {

// What prepare() builds for one mover: a JumpGraph where the ground is plain, and CellLandmarks elsewhere. It
// stays in force through edits. Searches pay for its upkeep with a share of their own work, so that it can
// never cost much more than it saves. Work is counted in cells that A* could close.
class PreparedIndex final : public Shortcut, public HeapObject {
 public:
  // The mover has no cells and is of size 1.
  PreparedIndex(Ground& ground, const Mover& mover, JumpSearch& jumpSearch)
      : ground_(ground), mover_(mover), jumpSearch_(jumpSearch) {}

  const Mover& mover() const { return mover_; }
  // Builds all of it at once. False when out of memory.
  [[nodiscard]] bool build(Workspace& workspace);
  // Whether nothing has changed since then.
  bool isFresh() const { return builtAt_ == version(); }

  // Must come before each search that it is to help. It does less when out of memory.
  void catchUp(Workspace& workspace);
  const CellLandmarks* landmarks() const { return landmarks_.get(); }
  // After a search by A*.
  void noteSearch(int64_t work);
  // By the graph where it can tell, or else by jump search. The mover must be of size 1 and avoid nothing.
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;

  std::unique_ptr<PreparedIndex> next;

 private:
  uint64_t version() const;
  size_t maxBytes() const;
  bool wantsGraph() const;
  [[nodiscard]] bool startGraph();
  [[nodiscard]] bool startLandmarks();
  [[nodiscard]] bool workOnGraph(Workspace& workspace);

  Ground& ground_;
  Mover mover_;
  JumpSearch& jumpSearch_;
  std::unique_ptr<JumpGraph> graph_;
  std::unique_ptr<CellLandmarks> landmarks_;
  uint64_t builtAt_ = 0;
  uint64_t seen_ = 0;
  int64_t credit_ = 0;  // for upkeep

  // A missing or outdated part is built once the searches that went without it have cost `patience_` times as
  // much as it will. Patience grows whenever a graph did not pay for itself.
  int64_t unaidedWork_ = 0;
  int64_t unaidedCount_ = 0;
  int64_t aidedCount_ = 0;
  int64_t price_ = 0;
  float patience_ = 1;
  // How well the graph's paths have lately got past newer walls or, if negative, the searches until it is
  // tried again.
  int32_t trust_ = 0;
};

// Whether jump search suits these options on this ground.
bool canLeap(Ground& ground, const PathRequest& request);

}  // namespace gs
