# The targets are a library of their own, so that every build with tests compiles and lints them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PUBLIC sogtest::adapters sogtest::exports sogtest::report)
sogtest_embed(fuzz_targets samples
  ${PROJECT_SOURCE_DIR}/examples/leader-election/cluster.json
  ${PROJECT_SOURCE_DIR}/examples/redis/transactions.net
  ${PROJECT_SOURCE_DIR}/tests/released/suite-1/net.json
  ${CMAKE_CURRENT_SOURCE_DIR}/seeds/words.dot
  ${CMAKE_CURRENT_SOURCE_DIR}/seeds/words.grml)

if(SOGTEST_LIBFUZZER)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
