sogtest_layer(formats USES model support
              LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml taocpp::pegtl)
