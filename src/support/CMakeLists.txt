sogtest_layer(support LIBRARIES Boost::headers PkgConfig::RE2 Threads::Threads)
target_link_libraries(sogtest_support PUBLIC fmt::fmt)
