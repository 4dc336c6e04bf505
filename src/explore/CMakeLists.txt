sogtest_layer(explore USES conformance LIBRARIES Boost::headers nlohmann_json::nlohmann_json)
