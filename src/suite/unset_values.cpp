#include "suite/unset_values.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {

std::set<std::string> names_set_up(const Bindings& bindings) {
  std::set<std::string> names;
  for (const auto& entry : bindings.fresh) names.insert(entry.first);
  for (const auto& script : {bindings.greetings(), bindings.reset, bindings.setup}) {
    for (const Exchange& exchange : script) {
      for (const Expectation& item : exchange.response.value_or(Response()).items) {
        for (std::string& name : item.captures()) names.insert(std::move(name));
      }
    }
  }
  return names;
}

std::vector<std::string> unset_values(const Suite& suite) {
  const Bindings& bindings = suite.specification.bindings;
  if (!bindings.is_given()) return {};
  const Wire wire(suite.specification);
  const std::set<std::string> set_up = names_set_up(bindings);
  std::set<std::string> reported;
  std::vector<std::string> sentences;
  for (const Test& test : suite.tests) {
    std::set<std::string> known = set_up;
    for (const TransitionId transition : test.path) {
      const auto use = [&](const TextTemplate& text) {
        for (const std::string& name : text.names()) {
          if (known.contains(name) || !reported.insert(name).second) continue;
          sentences.push_back(
              fmt::format("test {} uses ${{{}}} at {} before that has a value; let the model or "
                          "the setup give it one first",
                          test.id, name, quote(wire.model().id(transition))));
        }
      };
      const Exchange& exchange = wire[transition];
      for (std::string& name : parameters_of(exchange, bindings)) known.insert(std::move(name));
      if (exchange.stimulus) std::ranges::for_each(exchange.stimulus->lines, use);
      if (!exchange.response) continue;
      for (const Expectation& item : exchange.response->items) {
        use(item.text());
        for (std::string& name : item.captures()) known.insert(std::move(name));
      }
    }
  }
  return sentences;
}

}  // namespace sogtest
