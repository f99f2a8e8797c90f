#pragma once

#include <memory>

#include "path/flow_field.hpp"

namespace gs {

// The flow fields that a grid keeps so as to repair them: those that were refilled last, and the latest new
// one.
class FieldCache {
 public:
  // The field that was kept under this ticket, or another to fill. Null when out of memory.
  std::unique_ptr<FlowField> take(uint32_t ticket) {
    auto entry = std::ranges::find(entries_, ticket, &Entry::ticket);
    if (entry == entries_.end()) entry = std::ranges::find(entries_, false, &Entry::wasRefilled);
    if (entry == entries_.end()) --entry;
    std::unique_ptr<FlowField> field = std::move(entry->field);
    for (; entry != entries_.begin(); --entry) *entry = std::move(entry[-1]);
    *entry = {};
    return field ? std::move(field) : tryMake<FlowField>();
  }

  // Must follow take(). A field that is too large stays with the caller.
  void keep(uint32_t ticket, bool wasRefilled, std::unique_ptr<FlowField>& field) {
    constexpr size_t kMostBytes = size_t{256} << 20;
    const size_t room = kMostBytes / std::max<size_t>(field->bytesHeld(), 1);
    // A new field may never be refilled, so it gets less.
    if (room >= (wasRefilled ? 1 : 8)) entries_[0] = {std::move(field), ticket, wasRefilled};
    for (size_t place = room; place < entries_.size(); ++place) entries_[place] = {};
  }

 private:
  struct Entry {
    std::unique_ptr<FlowField> field;
    uint32_t ticket = 0;
    bool wasRefilled = false;
  };

  std::array<Entry, 16> entries_;  // the latest first
};

}  // namespace gs
