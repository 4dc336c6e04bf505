sogtest_layer(exports USES conformance LIBRARIES Boost::headers PkgConfig::RE2)

set(ttcn3 ${PROJECT_SOURCE_DIR}/adapters/ttcn3)
sogtest_embed(sogtest_exports ttcn3_files
  ${ttcn3}/Lines.ttcn ${ttcn3}/LinePort.hh ${ttcn3}/LinePort.cc ${ttcn3}/Makefile
  ${ttcn3}/Suite.ttcn.in ${ttcn3}/suite.cfg.in)
