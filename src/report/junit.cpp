#include "report/junit.h"

#include <sstream>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "report/verdicts.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// XML cannot hold control characters or broken UTF-8, not even escaped.
std::string printable(const std::string& name) {
  const std::string quoted = quote(name);
  return quoted.size() == name.size() + 2 ? name : quoted;
}

}  // namespace

std::string junit_xml(const std::string& suite_name, const Model& model, const RunResult& run,
                      const RerunCommand& rerun, const std::vector<std::string>& left_out) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  const std::string name = printable(suite_name);
  suite.append_attribute("name") = name.c_str();
  suite.append_attribute("tests") = run.tests.size() + left_out.size();
  suite.append_attribute("failures") = run.count(Verdict::fail);
  suite.append_attribute("errors") = run.count(Verdict::not_run);
  suite.append_attribute("skipped") =
      run.count(Verdict::inconclusive) + run.count(Verdict::known_failure) + left_out.size();

  const auto add_case = [&](const std::string& id, double seconds) {
    pugi::xml_node test_case = suite.append_child("testcase");
    test_case.append_attribute("classname") = name.c_str();
    test_case.append_attribute("name") = printable(id).c_str();
    test_case.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    return test_case;
  };
  double seconds = 0;
  for (const TestResult& test : run.tests) {
    seconds += test.seconds;
    pugi::xml_node test_case = add_case(test.id, test.seconds);
    if (test.verdict == Verdict::pass) continue;
    pugi::xml_node problem = test_case.append_child(test.verdict == Verdict::fail      ? "failure"
                                                    : test.verdict == Verdict::not_run ? "error"
                                                                                       : "skipped");
    problem.append_attribute("message") = headline(test).c_str();
    problem.text() = describe_problems(model, test, rerun).c_str();
  }
  for (const std::string& id : left_out)
    add_case(id, 0).append_child("skipped").append_attribute("message") = "not chosen to run";
  suite.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();

  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace sogtest
