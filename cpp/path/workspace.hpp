#pragma once

#include "path/labels.hpp"
#include "path/open_list.hpp"

namespace gs {

// The memory that one search at a time works in: 8 bytes a cell, kept from one search to the next.
struct Workspace {
  Labels labels;
  OpenList open;
};

}  // namespace gs
