# sogtest_layer(NAME [USES layer...] [LIBRARIES library...])
#
# Builds the current folder as the library sogtest::NAME. Its headers are reachable as "NAME/x.h"
# only through a link of its own, so including a layer that is not under USES does not compile.
function(sogtest_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(sogtest_${name} STATIC ${sources})
  add_library(sogtest::${name} ALIAS sogtest_${name})
  set_property(GLOBAL APPEND PROPERTY SOGTEST_LAYERS ${name})

  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  target_include_directories(sogtest_${name} PUBLIC ${headers})

  list(TRANSFORM LAYER_USES PREPEND sogtest::)
  target_link_libraries(sogtest_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LIBRARIES})
endfunction()
