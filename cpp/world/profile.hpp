#pragma once

#include <array>
#include <cstdint>

namespace gs {

enum class Phase : uint32_t {
  kRoutes,
  kNeighbours,
  kOrders,
  kVelocities,
  kContacts,
  kFacing,
  kFog,
  kSensing,
  kProjectiles,
  kAttacks
};
inline constexpr size_t kPhaseCount = 10;

// The time that each phase of a tick took. With no clock it measures nothing.
class Profile {
 public:
  using Clock = double (*)();

  explicit Profile(Clock clock = nullptr) : clock_(clock), last_(clock != nullptr ? clock() : 0) {}

  // Counts the time since the last call toward this phase.
  void end(Phase phase) {
    if (clock_ == nullptr) return;
    const double now = clock_();
    times_[static_cast<size_t>(phase)] += now - last_;
    last_ = now;
  }
  const std::array<double, kPhaseCount>& times() const { return times_; }

 private:
  Clock clock_;
  double last_;
  std::array<double, kPhaseCount> times_{};
};

}  // namespace gs
