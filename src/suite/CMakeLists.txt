sogtest_layer(suite USES formats plan LIBRARIES Boost::headers PkgConfig::RE2)
