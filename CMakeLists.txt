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
  add_compile_options(-msimd128 -fno-exceptions -fno-rtti -Wno-version-check)
else()
  option(GRIDSTRIKE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" ON)
  if(GRIDSTRIKE_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
  endif()
endif()

# Every page downloads the module, so only the files that hold a hot loop are compiled for speed. Those that run
# seldom are made as small as can be, and the rest small. npm run bench shows what moving a file does.
set(hot_files "/(combat|crowd|fight)/|/(a_star|cell_landmarks|cell_landmarks_edits|census|collider|corner_landmarks|corner_map|cost_flood|crowd_field\
|disc_lines|dodge|fast_march|field_of_view|flood|ground|jump_[a-z]+|line_search|regions|shadow_table|sight|tick|waypoints)\\.cpp")
# In a hot folder, but measured to be as fast when small.
set(lukewarm_files "/(target_grid|target_index)\\.cpp")
set(cold_files "/bindings/|/(changes|eviction|legend|map_image|route_finder|snapshot|trace|version_1)\\.cpp")
function(optimize_each)
  foreach(source IN LISTS ARGN)
    if(NOT EMSCRIPTEN OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
      return()
    endif()
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    if(name MATCHES "${cold_files}")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Oz)
    elseif(NOT name MATCHES "${hot_files}" OR name MATCHES "${lukewarm_files}")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Os)
    endif()
  endforeach()
endfunction()

# One library a folder of cpp/, with the areas that it may use.
function(gridstrike_area name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/${name}/*.cpp)
  if(sources)
    add_library(${name} STATIC ${sources})
    optimize_each(${sources})
    # Unrolling loops of unknown length adds bytes, and speeds up only the target index.
    if(EMSCRIPTEN AND NOT name STREQUAL combat)
      target_compile_options(${name} PRIVATE
        "SHELL:-mllvm -unroll-runtime=false" "SHELL:-mllvm -unroll-allow-partial=false")
    endif()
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
  add_subdirectory(cpp/bindings)
else()
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
