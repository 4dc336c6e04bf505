# sogtest_embed(TARGET NAME FILE...)
#
# Gives the target a header "NAME.h" with each file's text as sogtest::NAME::IDENTIFIER, where the
# identifier is the file's name with an underscore for each dot.
function(sogtest_embed target name)
  set(text "#pragma once\n\n#include <string_view>\n\nnamespace sogtest::${name} {\n")
  foreach(file ${ARGN})
    cmake_path(GET file FILENAME file_name)
    string(MAKE_C_IDENTIFIER ${file_name} identifier)
    file(READ ${file} content)
    string(APPEND text "constexpr std::string_view ${identifier} = R\"embedded(${content})embedded\";\n")
  endforeach()
  string(APPEND text "}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT embedded/${name}.h CONTENT "@text@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
