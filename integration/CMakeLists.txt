add_executable(bare_loop bare_loop.cpp)
add_executable(commit_node commit_node.cpp)
target_link_libraries(commit_node PRIVATE nlohmann_json::nlohmann_json)

if(NOT BUILD_TESTING)
  return()
endif()

# Debian's interpreter comes first, as it is the one that sees Debian's Python packages.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "SOGTEST=$<TARGET_FILE:sogtest>")
endforeach()
