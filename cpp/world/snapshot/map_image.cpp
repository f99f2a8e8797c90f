#include "world/snapshot/map_image.hpp"

#include "world/snapshot/contents.hpp"

namespace gs {

void MapImage::write(Archive& archive) {
  if (!archive.allocate(cells_.refresh() && (!grid_.hasDetails() || details_.refresh()))) return;
  archive.section(tagOf("GRID"), [&] {
    CellLayout layout = grid_.layout();
    archive(layout);
    cells_.write(archive);
  });
  archive.section(tagOf("LINK"), [&] {
    archive.summarised(links_.at(grid_.linksVersion()), [&] { archive.constantList(grid_.links().all()); });
  });
  const std::span<const uint32_t> legend = grid_.legend().words();
  archive.optionalSection(tagOf("LGND"), !legend.empty(), [&] {
    archive.summarised(legend_.at(grid_.legendVersion()), [&] { archive.constantList(legend); });
  });
  archive.optionalSection(tagOf("DETL"), !details_.isBlank(), [&] { details_.write(archive); });
}

void MapImage::read(Archive& archive, Changes& changes) {
  archive.section(tagOf("GRID"), [&] {
    CellLayout layout;
    archive(layout);
    if (archive.require(layout.width == grid_.width() && layout.height == grid_.height()) &&
        archive.allocate(cells_.refresh())) {
      cells_.read(archive, changes.cells);
    }
  });
  archive.section(tagOf("LINK"), [&] { transferLinks(archive, grid_, changes.links); });
  archive.optionalSection(tagOf("LGND"), false, [&] { transferLegend(archive, changes.legend); });
  const auto readDetails = [&] {
    if (archive.allocate(details_.refresh())) details_.read(archive, changes.details);
  };
  if (!archive.optionalSection(tagOf("DETL"), false, readDetails)) readNoDetails(archive, changes);
}

void MapImage::readNoDetails(Archive& archive, Changes& changes) {
  archive.allocate(!grid_.hasDetails() || (details_.refresh() && details_.readBlank(changes.details)));
}

void MapImage::applyTiles(const Changes& changes) {
  cells_.apply(changes.cells.span());
  details_.apply(changes.details.span());
}

}  // namespace gs
