file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(engine ${sources})
optimize_each(${sources})
# Whole archives keep their files in order of name, so that like code lies within reach of gzip's window.
target_link_libraries(engine PRIVATE
  -Wl,--whole-archive world analysis path grid combat core -Wl,--no-whole-archive embind)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_options(engine PRIVATE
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
  target_link_options(engine PRIVATE -O2
    -sBINARYEN_EXTRA_PASSES=-O3,--one-caller-inline-max-function-size=100,--dealign)
endif()
# These make the glue an ES module. With -sEXPORT_ES6 it would name a .wasm file beside itself, which bundlers would
# look for, through import.meta, which a CommonJS bundle lacks.
set(before_glue ${CMAKE_CURRENT_SOURCE_DIR}/before-glue.js)
set(after_glue ${CMAKE_CURRENT_SOURCE_DIR}/after-glue.js)
target_link_options(engine PRIVATE --extern-pre-js=${before_glue} --extern-post-js=${after_glue})
set(light_embind ${CMAKE_CURRENT_SOURCE_DIR}/light-embind.js)
# Listed as a library so that it comes after Embind, whose definitions it replaces.
target_link_libraries(engine PRIVATE --js-library=${light_embind})
set_property(TARGET engine PROPERTY LINK_DEPENDS ${before_glue} ${after_glue} ${light_embind})
target_compile_options(engine PRIVATE -fno-c++-static-destructors)
# Embind's setting for code without RTTI.
target_compile_definitions(engine PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

# Off by default, as it needs `tsc` on PATH, which a plain `emcmake cmake` should not.
option(GRIDSTRIKE_TYPES "Write the bindings' TypeScript declarations" OFF)
if(GRIDSTRIKE_TYPES)
  target_link_options(engine PRIVATE "SHELL:--emit-tsd engine.d.ts")
endif()

add_subdirectory(layout)
