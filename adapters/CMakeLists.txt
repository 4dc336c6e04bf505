sogtest_layer(adapters USES conformance LIBRARIES Boost::headers Threads::Threads)
