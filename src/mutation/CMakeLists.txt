sogtest_layer(mutation USES conformance LIBRARIES taocpp::pegtl)
target_link_libraries(sogtest_mutation PUBLIC Boost::headers)

# The shipped operators are built into the program, as the text that users could have written.
sogtest_embed(sogtest_mutation operator_files
  operators/automata.wodel operators/mealy.wodel operators/nets.wodel)
