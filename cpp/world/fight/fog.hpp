// Phase: fog. Reads where the units with vision are, and writes the cells that each team sees and has seen.
#pragma once

#include "grid/field_of_view.hpp"
#include "world/units.hpp"

namespace gs {

class Fog {
 public:
  static constexpr uint32_t kTeams = 32;

  // A bit a cell, in strips of 64 columns, so that a view is one or two runs of words. It notes the blocks of
  // words that it uses, and so is cleared in time that follows what it holds.
  struct Board {
    static constexpr uint32_t kBlock = 32;

    [[nodiscard]] bool allocate(size_t count);
    void use(uint32_t first, uint32_t last);
    void clear();

    Buffer<uint64_t> words;  // With room to the end of the last block.
    Buffer<bool> isUsed;
    Buffer<uint32_t> used;
  };
  struct Team : HeapObject {
    Board visible;
    Board next;  // Takes the place of `visible` when a tick is done.
    Buffer<uint64_t> explored;
    bool hasExplored = false;
  };
  using Teams = std::array<std::unique_ptr<Team>, kTeams>;

  Fog(const Grid& grid, const Units& units) : grid_(grid), units_(units) {}

  // It may come more than once in a tick. False when out of memory.
  [[nodiscard]] bool update();
  // One of these ends every tick.
  void commit();
  void undo() { forget(); }

  bool isVisible(uint32_t place, uint32_t teamBit) const;
  // A byte a cell, and up to 63 more: 0 for never seen, 1 for seen before and 2 for in sight.
  void read(uint32_t team, uint8_t* cells) const;

  Teams& teams() { return teams_; }
  void adopt(Teams& teams);
  // Null when out of memory.
  static std::unique_ptr<Team> makeTeam(CellLayout layout);

 private:
  // What one unit sees. It follows from its eye, radius and own cells, and the grid.
  struct View {
    uint32_t id;
    uint32_t teamBit;
    Cell eye;
    double radius;
    CellBox ownCells;
    CellBox box;     // Of words across and rows down.
    uint32_t first;  // In words_, strip by strip.
  };

  uint32_t indexOf(int32_t strip, int32_t y) const { return strip * grid_.height() + y; }
  [[nodiscard]] bool renewViews();
  [[nodiscard]] bool drawTeams();
  void forget();

  const Grid& grid_;
  const Units& units_;
  Teams teams_;
  // Masks of teams: those whose views are not yet drawn, and those that have been drawn on `next`.
  uint32_t changed_ = 0;
  uint32_t drawn_ = 0;

  Buffer<View> views_;  // In order of id.
  Buffer<View> nextViews_;
  Buffer<uint64_t> words_;  // Among those of views that are no more.
  uint64_t seen_ = 0;       // The stamp of the grid's journal.
  FieldOfView caster_;
};

}  // namespace gs
