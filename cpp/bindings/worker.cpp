#include <emscripten/bind.h>

#include "bindings/bulk.hpp"
#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"
#include "grid/changes.hpp"

namespace gs::bindings {
namespace {

ChangeFeed* createFeed() { return tryMake<ChangeFeed>().release(); }

// A ListAnswer of words, or 0 when out of memory.
Address take(ChangeFeed& feed, GridObject& self) {
  return feed.take(*self.grid, bulk.words) ? answerList(bulk.words.span()) : 0;
}

bool apply(GridObject& self, Address words, uint32_t count) {
  return applyChanges(*self.grid, spanAt<const uint32_t>(words, count));
}

}  // namespace

EMSCRIPTEN_BINDINGS(worker) {
  emscripten::class_<ChangeFeed>("ChangeFeed").function("take", &take);
  emscripten::function("createFeed", &createFeed, emscripten::allow_raw_pointers());
  emscripten::function("applyChanges", &apply);
}

}  // namespace gs::bindings
