#pragma once

#include "path/disc_lines.hpp"

namespace gs {

// Pulls a clear walk tight round the corners of walls, as long as that makes it no dearer.
class TautString {
 public:
  // The ends stay. False when out of memory.
  [[nodiscard]] bool pull(const DiscLines& lines, Buffer<Spot>& points);

 private:
  [[nodiscard]] bool listCorners(const DiscLines& lines, Spot from, Spot bend, Spot to);
  [[nodiscard]] bool wrap(Spot from, Spot bend, Spot to);
  bool isNoDearer(const DiscLines& lines, Spot from, Spot bend, Spot to) const;

  Buffer<Spot> ahead_;  // The points still to be looked at, with the next one last.
  Buffer<Spot> corners_;
  Buffer<Spot> chain_;  // What may take the place of a bend.
};

}  // namespace gs
