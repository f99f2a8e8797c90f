file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(engine ${sources})
target_link_libraries(engine PRIVATE world analysis embind)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_options(engine PRIVATE
  -msimd128 -Wno-version-check
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  # 2 GB keeps every address a positive 32-bit integer in JavaScript.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0 -sSTACK_SIZE=256KB
  # No eval, so that a strict Content-Security-Policy allows the module.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sINCOMING_MODULE_JS_API=instantiateWasm
  # Every game downloads the module, and these make it smaller.
  -fno-rtti -sMALLOC=emmalloc -Wl,--wrap=siprintf)
# As a library, it comes after Embind's and so overrides it.
target_link_libraries(engine PRIVATE "--js-library=\"${CMAKE_CURRENT_SOURCE_DIR}/unused-types.js\"")
set_property(TARGET engine PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/unused-types.js)
target_compile_options(engine PRIVATE -fno-c++-static-destructors "${for_size}")
target_compile_definitions(engine PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

# Off by default, as it needs `tsc` on PATH, which a plain `emcmake cmake` should not.
option(GRIDSTRIKE_TYPES "Write the bindings' TypeScript declarations" OFF)
if(GRIDSTRIKE_TYPES)
  target_link_options(engine PRIVATE "SHELL:--emit-tsd engine.d.ts")
endif()
