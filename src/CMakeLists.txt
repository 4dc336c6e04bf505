set(layers
  support
  model
  formats
  graph
  complete
  symbolic
  sog
  plan
  suite
  upkeep
  conformance
  mutation
  exports
  explore
  report
  cli
)
foreach(layer ${layers})
  add_subdirectory(${layer})
endforeach()

add_executable(sogtest main.cpp)
target_link_libraries(sogtest PRIVATE sogtest::cli)

# The names that the installed package has, for a project that adds this one as a subdirectory.
add_executable(sogtest::program ALIAS sogtest)
add_library(sogtest_library INTERFACE)
target_link_libraries(sogtest_library INTERFACE sogtest::adapters sogtest::exports sogtest::report)
target_compile_features(sogtest_library INTERFACE cxx_std_20)
add_library(sogtest::sogtest ALIAS sogtest_library)
