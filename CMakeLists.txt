cmake_minimum_required(VERSION 3.25)
project(sogtest VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "generate, export and run model-based test suites")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these wrongly, inside std::string and Boost.Multiprecision.
  add_compile_options(-Wno-restrict -Wno-array-bounds)
endif()

option(BUILD_TESTING "Build the tests" OFF)
option(SOGTEST_LIBFUZZER "Link the fuzzer; needs clang" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layer.cmake)

add_subdirectory(src)
add_subdirectory(adapters)
include(packaging/AddSuite.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BUILD_TESTING OR SOGTEST_LIBFUZZER)
  add_subdirectory(fuzz)
endif()
add_subdirectory(integration)
include(cmake/Install.cmake)
