#pragma once

#include "world/units.hpp"

namespace gs {

// One of the units' arrays as a tick found it. Each phase keeps what it is about to change, so a tick copies
// nothing that it leaves alone.
template <class T>
class Backup {
 public:
  explicit Backup(Buffer<T>& original) : original_(original) {}

  // Only the first call after forget() copies. Its room follows the units' own, so that a tick allocates only
  // when they have grown.
  [[nodiscard]] bool keep() {
    return !copy_.empty() || (copy_.reserve(original_.capacity()) && copy_.copyFrom(original_.span()));
  }
  void restore() { std::copy(copy_.begin(), copy_.end(), original_.begin()); }
  void forget() { copy_.clear(); }

  const T* data() const { return copy_.data(); }

 private:
  Buffer<T>& original_;
  Buffer<T> copy_;
};

}  // namespace gs
