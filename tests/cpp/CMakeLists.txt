find_package(GTest REQUIRED)

# One program a folder, so that a change relinks and reruns only its own area.
foreach(area core grid path combat world analysis)
  file(GLOB sources CONFIGURE_DEPENDS ${area}/*.cpp)
  if(sources)
    add_executable(${area}_tests ${sources})
    target_include_directories(${area}_tests PRIVATE .)
    target_link_libraries(${area}_tests PRIVATE ${area} GTest::gtest_main)
    add_test(NAME ${area} COMMAND ${area}_tests)
  endif()
endforeach()
