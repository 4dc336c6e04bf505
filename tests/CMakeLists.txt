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
