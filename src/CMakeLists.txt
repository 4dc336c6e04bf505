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
  report
  explore
  cli
)
foreach(layer ${layers})
  add_subdirectory(${layer})
endforeach()

add_executable(sogtest main.cpp)
target_link_libraries(sogtest PRIVATE sogtest::cli)
