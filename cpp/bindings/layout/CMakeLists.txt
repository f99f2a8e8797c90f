# Compiled as the engine is, so that its offsets are the engine's, and run with Emscripten's Node.
add_executable(print_layout layout.cpp)
target_include_directories(print_layout PRIVATE ${PROJECT_SOURCE_DIR}/cpp)
target_compile_options(print_layout PRIVATE -O0)
target_link_options(print_layout PRIVATE -O1 -Wno-version-check -sENVIRONMENT=node -sMALLOC=emmalloc)
set_target_properties(print_layout PROPERTIES SUFFIX .cjs)

set(layout ${CMAKE_BINARY_DIR}/layout)
add_custom_command(OUTPUT ${layout}.js ${layout}.d.ts
  COMMAND print_layout > ${layout}.js
  COMMAND print_layout declarations > ${layout}.d.ts
  DEPENDS print_layout)
add_custom_target(layout ALL DEPENDS ${layout}.js ${layout}.d.ts)
