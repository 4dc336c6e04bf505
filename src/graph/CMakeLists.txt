sogtest_layer(graph USES model support LIBRARIES ${LEMON_LIBRARY} Threads::Threads)
