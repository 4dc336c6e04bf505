#pragma once

#include <string>
#include <string_view>

#include "suite/suite.h"

namespace sogtest::fuzz {

// A target gives its input to one parser, and uses what that accepts. It may throw what the program
// reports to users. It starts no process, opens no connection, and reads no file that the input
// names.

void model(const std::string& file_name, const std::string& input);
void script(const std::string& input);
void formalism(const std::string& input);
void condition(const std::string& input);

void suite(const std::string& input);
void bindings(const std::string& input);
void pattern(const std::string& input);
void results(const std::string& input);
void operators(const std::string& input);
void score(const std::string& input);
void cluster(const std::string& input);
void schedule(const std::string& input);

void lines(const std::string& input);
void torx_adapter(const std::string& input);
void torx_explorer(const std::string& input);
void node(const std::string& input);
void serve(const std::string& input);

// What the parsers of other files than models need beside their input.
const Specification& sample_net();
const Specification& sample_automaton();

/// Ends the run with a finding unless the claim holds.
void require(bool holds, std::string_view claim);

}  // namespace sogtest::fuzz
