#include "path/estimate.hpp"

#include <cmath>

namespace gs {

void Estimate::aimAt(const Destination& destination, Ground& ground, const PathRequest& request,
                     CostUnits units, const CellLandmarks* landmarks) {
  // Any more would change nothing but could overflow a key.
  constexpr double kHighestWeight = 1000;
  Heuristic heuristic = request.heuristic;
  if (heuristic == Heuristic::kTightest) {
    heuristic = request.mover.diagonals == Diagonals::kNever ? Heuristic::kManhattan : Heuristic::kOctile;
  }
  const double cheapest = heuristic == Heuristic::kNone ? 0 : ground.costSummary().cheapest;
  const double diagonal = request.mover.diagonalCost;
  lattice_ = ground.lattice();
  euclidean_ = heuristic == Heuristic::kEuclidean;
  perLongAxis_ = units.of(euclidean_ ? cheapest * std::min(diagonal / kSqrt2, 1.0) : cheapest);
  perShortAxis_ =
      heuristic == Heuristic::kManhattan ? perLongAxis_ : units.of(cheapest * diagonal) - perLongAxis_;
  weight_ = std::min(request.weight, kHighestWeight);

  const CellSet& targets = destination.targets();
  const std::span<const LinkBundle> links = ground.links().bundles();
  target_ = lattice_.pointOf(targets.cell(0));

  landmarks_ = destination.isOneCell() ? landmarks : nullptr;
  if (landmarks_ != nullptr) aimLandmarksAt(targets.cell(0), ground);
  onePlainTarget_ = destination.isOneCell() && links.empty() && !euclidean_ && weight_ == 1;

  beaconCount_ = 0;
  const int64_t range = longestWithin(destination.range(), destination.metric());
  const size_t targetBoxes = std::min(targets.size(), kMaxTargetBoxes);
  for (size_t place = 0; place < targets.size(); ++place) {
    addBeacon(uint64_t{place} * targetBoxes / targets.size(),
              {destination.core(targets.cell(place)), -range});
  }

  // A route that takes links walks to some link's start, and pays for a last link and the walk from its end.
  int64_t afterLinks = INT64_MAX;
  for (const LinkBundle& bundle : links) {
    afterLinks = std::min(afterLinks, static_cast<int64_t>(units.of(bundle.cheapest)) +
                                          toNearestBeacon(lattice_.pointsOf(bundle.to), targetBoxes));
  }
  const size_t linkBoxes = std::min(links.size(), kMaxLinkBoxes);
  for (size_t place = 0; place < links.size(); ++place) {
    addBeacon(targetBoxes + place * linkBoxes / links.size(), {links[place].from, afterLinks});
  }
}

void Estimate::aimLandmarksAt(Cell target, const Ground& ground) {
  targetRow_.aimAt(*landmarks_, target);
  targetToll_ = landmarks_->toll(ground.cost(target));
  tollFactor_ = int64_t{landmarks_->hasTolls()};
}

void Estimate::aimBackAt(Cell start, const Ground& ground) {
  target_ = lattice_.pointOf(start);
  beacons_[0].box = CellBox::of(target_);
  aimLandmarksAt(start, ground);
  tollFactor_ = -tollFactor_;
}

void Estimate::addBeacon(size_t place, const Beacon& beacon) {
  const CellBox points = lattice_.pointsOf(beacon.box);
  if (place < beaconCount_) {
    beacons_[place].box = beacons_[place].box.joinedWith(points);
  } else {
    beacons_[beaconCount_++] = {points, beacon.extra};
  }
}

// The most that this heuristic can charge for an offset that is within range.
int64_t Estimate::longestWithin(double range, Metric metric) const {
  const auto along = static_cast<double>(perLongAxis_);
  const auto across = euclidean_ || lattice_.isHex() ? 0 : static_cast<double>(perShortAxis_);
  double perCell = along;
  if (metric == Metric::kEuclidean) perCell = std::sqrt(along * along + across * across);
  if (metric == Metric::kChebyshev) perCell = euclidean_ ? along * kSqrt2 : along + across;
  return static_cast<int64_t>(std::ceil(range * perCell));
}

int64_t Estimate::toNearestBeacon(const CellBox& from, size_t count) const {
  int64_t least = INT64_MAX;
  for (const Beacon& beacon : std::span(beacons_).first(count)) {
    const Cell offset = from.gapTo(beacon.box);
    const auto length = euclidean_
                            ? static_cast<int64_t>(std::sqrt(offset.x * offset.x + offset.y * offset.y) *
                                                   static_cast<double>(perLongAxis_))
                            : static_cast<int64_t>(lengthOf(offset.x, offset.y));
    least = std::min(least, length + beacon.extra);
  }
  return std::max(least, int64_t{0});
}

uint64_t Estimate::general(uint32_t packed, uint64_t stepUnits) const {
  const Cell cell = unpackCell(packed);
  int64_t bound = toNearestBeacon(CellBox::of(lattice_.pointOf(cell)), beaconCount_);
  if (landmarks_ != nullptr) bound = std::max(bound, byLandmarks(cell, stepUnits));
  return weight_ == 1 ? bound : static_cast<int64_t>(static_cast<double>(bound) * weight_);
}

}  // namespace gs
