sogtest_layer(formats USES model support
              LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml taocpp::pegtl
                        Boost::headers PkgConfig::Cgraph PkgConfig::RE2)
