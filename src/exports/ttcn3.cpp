#include "exports/ttcn3.h"

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "exports/ttcn3_behaviour.h"
#include "exports/ttcn3_text.h"
#include "support/errors.h"
#include "ttcn3_files.h"

namespace sogtest {
namespace {

std::string filled(std::string_view form, const Variables& values) {
  return TextTemplate::parse(form).value().fill(values).value();
}

std::string set_up(const Bindings& bindings, Ttcn3Messages& messages, Ttcn3Behaviour& behaviour) {
  std::string text;
  for (const auto& [name, prefix] : bindings.fresh)
    text += fmt::format("  {} := f_fresh({});\n", messages.variable(name),
                        ttcn3_string(TextTemplate(prefix)));
  text += behaviour.script(bindings.greetings(), "fail");
  text += behaviour.script(bindings.reset, "inconc");
  return text + behaviour.script(bindings.setup, "inconc");
}

std::string tear_down(const Bindings& bindings, const Ttcn3Messages& messages,
                      Ttcn3Behaviour& behaviour) {
  std::string text;
  for (const Exchange& exchange : bindings.teardown) {
    const std::string statements = behaviour.script({&exchange, 1}, "otherwise");
    text +=
        fmt::format("  if (not closed[{}]) {{\n  {}}}\n", messages.connection(exchange.channel()),
                    boost::algorithm::replace_all_copy(statements, "\n", "\n  "));
  }
  return text;
}

std::string ignored(const Bindings& bindings, Ttcn3Messages& messages) {
  std::vector<std::string> templates;
  for (const Expectation& item : bindings.ignored) {
    for (const std::string& name : item.text().names()) {
      if (bindings.domains.contains(name))
        throw InputError(
            fmt::format("TTCN-3 cannot express the parameter ${{{}}} in ignore", name));
    }
    if (item.kind() != Expectation::Kind::close) templates.push_back(messages.matching(item, {}));
  }
  if (templates.size() < 2) return templates.empty() ? "c_no_value" : templates.front();
  return fmt::format("({})", fmt::join(templates, ", "));
}

std::string silence(const Bindings& bindings, const Ttcn3Messages& messages) {
  std::string text;
  for (std::size_t channel = 0; channel < bindings.channel_count(); ++channel) {
    text += fmt::format("    [] a_ignored({0});\n    [] a_otherwise({0}, otherwise);\n",
                        messages.connection(static_cast<Channel>(channel)));
  }
  return text;
}

void write_module(const TestCases& tests, const Bindings& bindings, std::ostream& out) {
  Ttcn3Messages messages(bindings);
  Ttcn3Behaviour behaviour(tests, bindings, messages);
  Variables parts{
      {"set_up", set_up(bindings, messages, behaviour)},
      {"tear_down", tear_down(bindings, messages, behaviour)},
      {"ignored", ignored(bindings, messages)},
      {"silence", silence(bindings, messages)},
      {"line_ending", fmt::format("'{}'O", boost::algorithm::hex(bindings.line_ending))},
      {"connection_count", std::to_string(bindings.channel_count())},
      {"connections", messages.connection_declarations()},
      {"variables", messages.variable_declarations()},
      {"templates", messages.template_declarations()},
      {"control", ""}};

  constexpr std::string_view form = ttcn3_files::Suite_ttcn_in;
  constexpr std::string_view gap = "${test_cases}";
  out << filled(form.substr(0, form.find(gap)), parts);
  NamePool names;
  for (const TestCase& test : tests.cases) {
    const std::string name = names.make("tc_", test.id);
    out << fmt::format("\ntestcase {}() runs on Tester {{\n", name);
    behaviour.write(test, out);
    out << "}\n";
    parts["control"] += fmt::format("  execute({}());\n", name);
  }
  out << filled(form.substr(form.find(gap) + gap.size()), parts);
}

}  // namespace

void write_ttcn3(const TestCases& tests, const Bindings& bindings, const Ttcn3Settings& settings,
                 OutputFolder& folder) {
  const auto copy = [&](const std::string& name, std::string_view text) {
    folder.write(name, [&](std::ostream& out) { out << text; });
  };
  folder.write("Suite.ttcn", [&](std::ostream& out) { write_module(tests, bindings, out); });
  copy("suite.cfg",
       filled(ttcn3_files::suite_cfg_in, {{"host", ttcn3_string(TextTemplate(settings.host))},
                                          {"port", std::to_string(settings.port)},
                                          {"timeout", ttcn3_seconds(settings.timeout)}}));
  copy("Lines.ttcn", ttcn3_files::Lines_ttcn);
  copy("LinePort.hh", ttcn3_files::LinePort_hh);
  copy("LinePort.cc", ttcn3_files::LinePort_cc);
  copy("Makefile", ttcn3_files::Makefile);
}

}  // namespace sogtest
