#include "cli/manual.h"

#include <sstream>

#include <boost/algorithm/string/replace.hpp>

namespace sogtest {
namespace {

constexpr const char* head = ".TH SOGTEST 1 \"\" \"sogtest " SOGTEST_VERSION R"(" "User Commands"
.SH NAME
sogtest \- )" SOGTEST_DESCRIPTION R"(
.SH SYNOPSIS
.B sogtest
.I command
.RI [ options ]
.SH DESCRIPTION
From a Petri net or an automaton,
.B sogtest
finds a short test suite that covers the model, and proves dead what cannot be covered.
It exports the suite for other tools, and runs it against a system under test.
Results go to
.B \-o
or else to standard output, and messages to standard error.
.SH COMMANDS
)";

constexpr const char* foot = R"(.SH EXIT STATUS
.IP 0
Done: every target is covered or proved dead, or every test passed.
.IP 1
The answer is no: a test failed, or a suite is stale.
.IP 2
Bad usage or bad input.
.IP 3
Incomplete: targets are unknown, tests are inconclusive, or a limit was reached.
.IP 4
The environment failed: no connection, or no disk space.
.SH FILES
The whole manual is in
.IR share/doc/sogtest ,
and the schemas and examples are in
.IR share/sogtest ,
under the prefix of the installation.
)";

std::string verbatim(const std::string& text) {
  std::string roff = ".nf\n";
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    boost::replace_all(line, "\\", "\\e");
    boost::replace_all(line, "-", "\\-");
    roff += "\\&" + line + '\n';
  }
  return roff + ".fi\n";
}

}  // namespace

std::string manual_page(const std::vector<std::pair<std::string, std::string>>& commands) {
  std::string roff = head;
  for (const auto& [name, help] : commands) roff += ".SS " + name + '\n' + verbatim(help);
  return roff + foot;
}

}  // namespace sogtest
