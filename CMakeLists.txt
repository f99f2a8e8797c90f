cmake_minimum_required(VERSION 3.20)
project(gridstrike LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add rounds differently, and results must be the same bits everywhere.
add_compile_options(-Wall -Wextra -ffp-contract=off)

if(EMSCRIPTEN)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  add_compile_options(-msimd128 -fno-exceptions -fno-rtti -fno-unroll-loops -Wno-version-check)
else()
  option(GRIDSTRIKE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" ON)
  if(GRIDSTRIKE_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
  endif()
endif()

# One library a folder of cpp/, with the areas that it may use.
function(gridstrike_area name)
  file(GLOB sources CONFIGURE_DEPENDS cpp/${name}/*.cpp)
  if(sources)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC cpp)
    target_link_libraries(${name} PUBLIC ${ARGN})
  else()
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${ARGN})
  endif()
endfunction()

gridstrike_area(core)
gridstrike_area(grid core)
gridstrike_area(path grid)
gridstrike_area(combat core)
gridstrike_area(world path combat)
gridstrike_area(analysis path combat)

if(EMSCRIPTEN)
  # Every game downloads the module, so code outside the inner loops is built for size.
  set(for_size "$<$<CONFIG:Release>:-Os;-fno-vectorize;-fno-slp-vectorize>")
  set(cold_sources
    cpp/analysis/blocking.cpp cpp/analysis/exposure.cpp cpp/combat/target_index.cpp
    cpp/grid/clearance.cpp cpp/grid/grid.cpp cpp/grid/links.cpp cpp/grid/reach.cpp cpp/grid/regions.cpp
    cpp/path/any_angle.cpp cpp/path/corner_map.cpp cpp/path/destination.cpp cpp/path/estimate.cpp
    cpp/path/temporary_walls.cpp
    cpp/world/archive.cpp cpp/world/battle.cpp cpp/world/census.cpp cpp/world/chasing.cpp cpp/world/neighbours.cpp
    cpp/world/snapshot.cpp cpp/world/standstill.cpp cpp/world/tick.cpp cpp/world/transfer.cpp cpp/world/units.cpp
    cpp/world/world.cpp)
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS "${for_size}")
  # Other files come out no smaller for -Oz.
  set_source_files_properties(cpp/world/planning.cpp cpp/world/router.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Oz>)
  # The world uses SIMD by hand wherever it pays.
  target_compile_options(world PRIVATE -fno-vectorize -fno-slp-vectorize)
  # Unrolling adds 5% to the download, and only these measured faster for it.
  set(unrolled_sources cpp/path/a_star.cpp cpp/path/cost_flood.cpp cpp/path/flow_field.cpp cpp/path/open_list.cpp)
  set_source_files_properties(${unrolled_sources} PROPERTIES COMPILE_OPTIONS -funroll-loops)
  add_subdirectory(cpp/bindings)
else()
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
