#pragma once

#include <cstdint>
#include <string>

#include "exports/test_case.h"
#include "support/output_folder.h"

namespace sogtest {

/// What the configuration file says of the system under test.
struct Ttcn3Settings {
  std::string host = "127.0.0.1";
  std::uint16_t port = 7000;
  Duration timeout = std::chrono::seconds(2);
};

/// Writes a module, its test port, a configuration and a makefile. Throws InputError, naming the
/// cause, for bindings that TTCN-3 cannot express.
void write_ttcn3(const TestCases& tests, const Bindings& bindings, const Ttcn3Settings& settings,
                 OutputFolder& folder);

}  // namespace sogtest
