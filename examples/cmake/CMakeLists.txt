# A project that uses an installed sogtest: its tests, and its library.
cmake_minimum_required(VERSION 3.25)
project(drinks LANGUAGES CXX)
enable_testing()

find_package(sogtest 0.2 REQUIRED)

set(vending ${PROJECT_SOURCE_DIR}/../vending)
set(PORT 7000 CACHE STRING "Where the machine under test listens")
sogtest_add_suite(vending
  MODEL ${vending}/vending.net
  GENERATE --max-length 7
  REPLAY --connect ${PORT} --start "python3 '${vending}/machine.py' --port ${PORT}")

add_executable(print_paths print_paths.cpp)
target_link_libraries(print_paths PRIVATE sogtest::sogtest)
