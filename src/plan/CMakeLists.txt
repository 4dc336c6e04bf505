sogtest_layer(plan USES complete sog LIBRARIES Boost::headers PkgConfig::Clp PkgConfig::RE2)
