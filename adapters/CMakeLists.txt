sogtest_layer(adapters USES conformance explore LIBRARIES Boost::headers Threads::Threads)
