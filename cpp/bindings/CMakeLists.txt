# The bindings are compiled once and linked twice: as the whole engine, and as gridstrike/paths, which has only those
# that a Grid calls. The linker drops whatever they do not reach.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
optimize_each(${sources})
set(beyond_paths "/(analysis|combat|worker|world)\\.cpp$")
set(path_sources ${sources})
list(FILTER path_sources EXCLUDE REGEX ${beyond_paths})
list(FILTER sources INCLUDE REGEX ${beyond_paths})
add_library(path_bindings OBJECT ${path_sources})
add_library(other_bindings OBJECT ${sources})
foreach(bindings path_bindings other_bindings)
  target_include_directories(${bindings} PRIVATE ${PROJECT_SOURCE_DIR}/cpp)
  target_compile_options(${bindings} PRIVATE -fno-c++-static-destructors)
  # Embind's setting for code without RTTI.
  target_compile_definitions(${bindings} PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
endforeach()

# Writes engine.wasm and engine.js to a folder, from the bindings and areas that follow.
function(gridstrike_module name folder)
  add_executable(${name})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${folder})
  # Whole archives keep their files in order of name, so that like code lies within reach of gzip's window.
  target_link_libraries(${name} PRIVATE -Wl,--whole-archive ${ARGN} -Wl,--no-whole-archive embind)
  target_link_options(${name} PRIVATE
    -msimd128 -Wno-version-check
    -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web -sFILESYSTEM=0
    # 2 GB keeps every address a positive 32-bit integer in JavaScript.
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0 -sSTACK_SIZE=256KB
    # No eval, so that a strict Content-Security-Policy allows the module.
    -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=instantiateWasm
    -fno-rtti -sMALLOC=emmalloc -Wl,--wrap=__getTypeName)
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    # A link at -O3 sorts functions by how often they are called, which parts like ones and costs 3% after gzip, so only
    # Binaryen is given -O3. Without the limit it would inline a whole tick into one function, for which JavaScript
    # engines allocate registers badly.
    # Engines ignore the alignment that a load or a store declares, so --dealign makes them all alike for gzip.
    target_link_options(${name} PRIVATE -O2
      -sBINARYEN_EXTRA_PASSES=-O3,--one-caller-inline-max-function-size=100,--dealign)
  endif()
  # These make the glue an ES module. With -sEXPORT_ES6 it would name a .wasm file beside itself, which bundlers would
  # look for, through import.meta, which a CommonJS bundle lacks.
  set(before_glue ${CMAKE_CURRENT_SOURCE_DIR}/before-glue.js)
  set(after_glue ${CMAKE_CURRENT_SOURCE_DIR}/after-glue.js)
  target_link_options(${name} PRIVATE --extern-pre-js=${before_glue} --extern-post-js=${after_glue})
  set(light_embind ${CMAKE_CURRENT_SOURCE_DIR}/light-embind.js)
  # Listed as a library so that it comes after Embind, whose definitions it replaces.
  target_link_libraries(${name} PRIVATE --js-library=${light_embind})
  set_property(TARGET ${name} PROPERTY LINK_DEPENDS ${before_glue} ${after_glue} ${light_embind})
endfunction()

gridstrike_module(engine ${CMAKE_BINARY_DIR} other_bindings path_bindings world analysis path grid combat core)
gridstrike_module(paths_engine ${CMAKE_BINARY_DIR}/paths path_bindings analysis path grid combat core)

# Off by default, as it needs `tsc` on PATH, which a plain `emcmake cmake` should not.
option(GRIDSTRIKE_TYPES "Write the bindings' TypeScript declarations" OFF)
if(GRIDSTRIKE_TYPES)
  target_link_options(engine PRIVATE "SHELL:--emit-tsd engine.d.ts")
endif()

add_subdirectory(layout)
