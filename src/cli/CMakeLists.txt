sogtest_layer(cli USES adapters exports report
              LIBRARIES Boost::program_options)
target_compile_definitions(sogtest_cli PRIVATE SOGTEST_VERSION="${PROJECT_VERSION}"
                                               SOGTEST_DESCRIPTION="${PROJECT_DESCRIPTION}")
