#pragma once

#include "core/buffer.hpp"

namespace gs {

// The way to change an array in a tick. It keeps each item that is changed, so that a tick that runs out of
// memory can be undone with no copy of the rest.
template <class T>
class UndoLog {
 public:
  explicit UndoLog(Buffer<T>& items) : items_(items) {}

  // With no room to keep the item, the change goes to a copy and is lost, and the tick must be undone.
  T& edit(uint32_t place) {
    const bool isKept = !entries_.empty() && entries_.back().place == place;
    complete_ = complete_ && (isKept || entries_.push({items_[place], place}));
    return complete_ ? items_[place] : lost_ = items_[place];
  }
  bool complete() const { return complete_; }

  void commit() {
    // A tick that changed most items should not hold that much memory for good.
    if (entries_.capacity() > 4 * entries_.size() + 1024 + items_.size() / 8) entries_.reset();
    entries_.clear();
    complete_ = true;
  }
  void undo() {
    while (!entries_.empty()) {
      const Entry entry = entries_.pop();
      items_[entry.place] = entry.item;
    }
    complete_ = true;
  }

 private:
  struct Entry {
    T item;
    uint32_t place;
  };

  Buffer<T>& items_;
  Buffer<Entry> entries_;
  T lost_;
  bool complete_ = true;
};

}  // namespace gs
