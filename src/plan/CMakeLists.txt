sogtest_layer(plan USES sog LIBRARIES Boost::headers PkgConfig::Clp PkgConfig::RE2)
