# What `cmake --install` and `cpack` deliver.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sogtest)
set(data_folder ${CMAKE_INSTALL_DATADIR}/sogtest)

install(TARGETS sogtest)
install(DIRECTORY schemas examples DESTINATION ${data_folder} USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY adapters/node DESTINATION ${data_folder}/adapters PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES packaging/completion.bash RENAME sogtest
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

add_custom_command(OUTPUT sogtest.1 COMMAND sogtest --manual > sogtest.1 DEPENDS sogtest)
add_custom_target(sogtest_manual ALL DEPENDS sogtest.1)
install(FILES ${PROJECT_BINARY_DIR}/sogtest.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The library is every layer but the command line, each before those that it uses.
get_property(layers GLOBAL PROPERTY SOGTEST_LAYERS)
list(REMOVE_ITEM layers cli)
list(REVERSE layers)
foreach(layer ${layers})
  get_target_property(folder sogtest_${layer} SOURCE_DIR)
  file(GLOB headers ${folder}/*.h)
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sogtest/${layer})
  install(TARGETS sogtest_${layer} DESTINATION ${CMAKE_INSTALL_LIBDIR}/sogtest)
endforeach()

# They go by name, so that a project which only calls sogtest_add_suite needs none of them.
set(third_party fmt pugixml bdd pthread
    ${Clp_LIBRARIES} ${Gvc_LIBRARIES} ${Cgraph_LIBRARIES} ${RE2_LIBRARIES})
configure_package_config_file(packaging/sogtest-config.cmake.in sogtest-config.cmake
  INSTALL_DESTINATION ${package_folder}
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(sogtest-config-version.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES packaging/AddSuite.cmake packaging/ListTests.cmake
              ${PROJECT_BINARY_DIR}/sogtest-config.cmake
              ${PROJECT_BINARY_DIR}/sogtest-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sogtest developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, coinor-libclp-dev, eclipse-titan, libbdd-dev, \
libboost-dev, libfmt-dev, libgraphviz-dev, libpugixml-dev, libre2-dev, python3")
set(CPACK_STRIP_FILES ON)
include(CPack)
