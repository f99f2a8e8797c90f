#include "path/prepared_index.hpp"

#include "grid/grid.hpp"
#include "path/dodge.hpp"
#include "path/waypoints.hpp"

namespace gs {
namespace {

constexpr int64_t kEndlessCredit = INT64_MAX / 2;
constexpr int32_t kCellsCopiedPerStep = 32;

bool dodgesEveryWall(const Walkable& walkable, float cellCost, Path& path) {
  if (dodgeWalls(walkable, path.cells.span(), 0) + 1 < path.cells.size()) return false;
  path.cost = costOfSteps(path.cells.span(), cellCost);
  return true;
}

}  // namespace

bool canLeap(Ground& ground, const PathRequest& request) {
  return request.mover.diagonals <= Diagonals::kNoCorners && takesPlainSteps(request) &&
         ground.isPlain(request.mover.size);
}

uint64_t PreparedIndex::version() const { return ground_.stepsVersion() + ground_.map().linksVersion(); }

bool PreparedIndex::wantsGraph() const { return canLeap(ground_, {{}, {}, mover_}); }

// Just under the documented limits, which leaves room for scratch space.
size_t PreparedIndex::maxBytes() const {
  constexpr size_t kBytesPerCell = 61;
  constexpr size_t kMostBytes = 290'000'000;
  return std::min<uint64_t>(uint64_t{kBytesPerCell} * ground_.layout().cellCount(), kMostBytes);
}

bool PreparedIndex::build(Workspace& workspace) {
  builtAt_ = seen_ = version();
  price_ = ground_.layout().cellCount();
  credit_ = kEndlessCredit;
  const bool complete = wantsGraph() ? startGraph() && workOnGraph(workspace)
                                     : startLandmarks() && (!landmarks_ || landmarks_->work(credit_));
  credit_ = landmarks_ ? price_ / 8 : 0;
  return complete;
}

bool PreparedIndex::startGraph() {
  landmarks_.reset();
  graph_.reset();
  graph_ = tryMake<JumpGraph>();
  trust_ = 0;
  if (graph_ && !graph_->start(ground_, mover_.diagonals, maxBytes())) graph_.reset();
  return graph_ != nullptr;
}

bool PreparedIndex::startLandmarks() {
  const uint32_t lanes = CellLandmarks::lanesFor(ground_.layout(), maxBytes());
  if (lanes == 0) return true;
  graph_.reset();
  landmarks_ = tryMake<CellLandmarks>();
  if (landmarks_ && !landmarks_->start(ground_, mover_, lanes)) landmarks_.reset();
  return landmarks_ != nullptr;
}

bool PreparedIndex::workOnGraph(Workspace& workspace) {
  const Status status = graph_->work(credit_, workspace);
  if (graph_->isWhole()) price_ = graph_->workDone() + ground_.layout().cellCount() / kCellsCopiedPerStep;
  if (status != Status::kOk) graph_.reset();
  return status != Status::kOutOfMemory;
}

void PreparedIndex::catchUp(Workspace& workspace) {
  if (seen_ != version()) {
    seen_ = version();
    if (graph_) graph_->noteEdits(ground_);
    // A new graph is of use only if the walls will stand still for a while.
    if (wantsGraph()) unaidedWork_ = unaidedCount_ = 0;
    if (landmarks_ && !landmarks_->noteEdits()) landmarks_.reset();
  }
  const bool isForGraph = wantsGraph();
  const int64_t price = isForGraph ? price_ : ground_.layout().cellCount();
  if (static_cast<float>(unaidedWork_) > static_cast<float>(price) * patience_) {
    const bool hasPaid = aidedCount_ * (unaidedWork_ / unaidedCount_) > 2 * price_;
    if (isForGraph) patience_ = hasPaid ? std::max(patience_ / 2, 0.125F) : patience_ * 2;
    unaidedWork_ = unaidedCount_ = aidedCount_ = credit_ = 0;
    static_cast<void>(isForGraph ? startGraph() : landmarks_ || startLandmarks());
  }
  if (landmarks_ && !landmarks_->work(credit_)) landmarks_.reset();
  if (graph_ && !graph_->isWhole() && !graph_->hasLostWalls()) static_cast<void>(workOnGraph(workspace));
}

void PreparedIndex::noteSearch(int64_t work) {
  if (landmarks_) {
    credit_ = std::min<int64_t>(credit_ + landmarks_->unaidedWork(work) / 3,
                                ground_.layout().cellCount() / 2 + 1024);
  } else if (!wantsGraph()) {
    unaidedWork_ += work;
    ++unaidedCount_;
  }
}

// The graph goes on serving when walls are added. See dodge.hpp.
SearchOutcome PreparedIndex::find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal,
                                  float cellCost, Workspace& workspace, Path& path) {
  constexpr int32_t kMostTrust = 8;
  constexpr int32_t kRest = 64;
  const bool isOfUse = graph_ && !graph_->hasLostWalls();
  if (trust_ < 0) ++trust_;
  if (isOfUse && graph_->isWhole() && trust_ >= 0) {
    const SearchOutcome outcome = graph_->find(start, goal, cellCost, workspace, path);
    if (outcome != SearchOutcome::kArrived || isFresh() || dodgesEveryWall(walkable, cellCost, path)) {
      trust_ = std::min(trust_ + 1, kMostTrust);
      ++aidedCount_;
      return outcome;
    }
    if (--trust_ < 0) trust_ = -kRest;
  }
  const SearchOutcome outcome = jumpSearch_.find(walkable, diagonals, start, goal, cellCost, workspace, path);
  if (isOfUse && !graph_->isWhole()) {
    credit_ += 2 * jumpSearch_.latestWork();
  } else {
    unaidedWork_ += jumpSearch_.latestWork();
    ++unaidedCount_;
  }
  return outcome;
}

}  // namespace gs
