sogtest_layer(symbolic USES model support LIBRARIES ${BUDDY_LIBRARY} Boost::headers)
