find_package(GTest REQUIRED)

# One program, run in a few shards rather than once a test: a sanitized process is slow to start.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE sogtest::exports sogtest::report pugixml::pugixml GTest::gtest_main)

set(shards 4)
foreach(shard RANGE 1 ${shards})
  math(EXPR index "${shard} - 1")
  add_test(NAME unit_${shard}_of_${shards} COMMAND unit_tests --gtest_brief=1)
  set_tests_properties(unit_${shard}_of_${shards} PROPERTIES
    ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}")
endforeach()

# Users compile these themselves. They are built here for the warnings and the linter.
add_library(print_paths OBJECT ${PROJECT_SOURCE_DIR}/examples/cmake/print_paths.cpp)
target_link_libraries(print_paths PRIVATE sogtest::sogtest)

set(ttcn3 ${PROJECT_SOURCE_DIR}/adapters/ttcn3)
find_program(TITAN_COMPILER compiler REQUIRED)
find_path(TITAN_INCLUDE TTCN3.hh PATH_SUFFIXES titan REQUIRED)
add_custom_command(OUTPUT Lines.hh DEPENDS ${ttcn3}/Lines.ttcn
                   COMMAND ${TITAN_COMPILER} -q -w ${ttcn3}/Lines.ttcn)
add_library(line_port OBJECT ${ttcn3}/LinePort.cc Lines.hh)
target_compile_definitions(line_port PRIVATE LINUX)
target_compile_options(line_port PRIVATE -Wno-cpp)  # Titan warns of any compiler but its own.
target_include_directories(line_port SYSTEM PRIVATE ${ttcn3} ${TITAN_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
