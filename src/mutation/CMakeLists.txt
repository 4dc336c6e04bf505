sogtest_layer(mutation USES conformance LIBRARIES taocpp::pegtl)
target_link_libraries(sogtest_mutation PUBLIC Boost::headers)

# The shipped operators are built into the program, as the text that users could have written.
foreach(family automata mealy nets)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS operators/${family}.wodel)
  file(READ operators/${family}.wodel ${family})
endforeach()
configure_file(shipped.cpp.in shipped.cpp @ONLY)
target_sources(sogtest_mutation PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp)
