# sogtest_add_suite(NAME MODEL file [BINDINGS file] [SUITE file | GENERATE option...]
#                   REPLAY option... [PARALLEL])
#
# Keeps a suite in step with its model, and registers each of its tests with CTest as NAME.ID.
# See docs/installing.md.
function(sogtest_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG PARALLEL "MODEL;BINDINGS;SUITE" "GENERATE;REPLAY")
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_MODEL OR NOT ARG_REPLAY OR (ARG_SUITE AND ARG_GENERATE))
    message(FATAL_ERROR "sogtest_add_suite takes NAME MODEL file [BINDINGS file] "
                        "[SUITE file | GENERATE option...] REPLAY option... [PARALLEL]")
  endif()
  foreach(file MODEL BINDINGS SUITE)
    if(ARG_${file})
      cmake_path(ABSOLUTE_PATH ARG_${file})
    endif()
  endforeach()
  set(bindings "")
  if(ARG_BINDINGS)
    set(bindings --bindings "${ARG_BINDINGS}")
  endif()

  if(ARG_SUITE)
    set(suite "${ARG_SUITE}")
    add_custom_target(${name} COMMAND sogtest::program update "${ARG_MODEL}" "${suite}" ${bindings}
                      VERBATIM)
    add_test(NAME ${name}.is_current
             COMMAND sogtest::program check "${ARG_MODEL}" "${suite}" ${bindings})
  else()
    set(suite "${CMAKE_CURRENT_BINARY_DIR}/${name}.json")
    # A suite with targets left unknown is still written, and must not pass for up to date.
    add_custom_command(OUTPUT "${suite}"
      COMMAND sogtest::program generate "${ARG_MODEL}" -o "${suite}.new" ${bindings} ${ARG_GENERATE}
      COMMAND ${CMAKE_COMMAND} -E rename "${suite}.new" "${suite}"
      DEPENDS sogtest::program "${ARG_MODEL}" ${ARG_BINDINGS} VERBATIM)
    add_custom_target(${name} ALL DEPENDS "${suite}")
  endif()

  # The tests are known only once the suite is built, so CTest asks for them each time that it starts.
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}.tests.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ListTests.cmake]==])
sogtest_list_tests(${name} [==[$<TARGET_FILE:sogtest::program>]==] [==[${suite}]==]
                   [==[${ARG_REPLAY}]==] ${ARG_PARALLEL})
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()
