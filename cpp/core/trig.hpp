#pragma once

namespace gs {

struct Rotation {
  double cos;
  double sin;
};

// For an angle of at most 180° either way. The same bits on every platform, which libm does not promise.
Rotation rotationOf(double degrees);

}  // namespace gs
