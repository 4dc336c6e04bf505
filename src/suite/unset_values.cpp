#include "suite/unset_values.h"

#include <algorithm>

#include "suite/deck.h"

namespace sogtest {
namespace {

struct Usage {
  std::set<std::string> needed;  ///< Used before the exchange itself has given them.
  std::set<std::string> given;
};

Usage usage_of(const Exchange& exchange, const Bindings& bindings) {
  Usage usage;
  const auto give = [&](const std::vector<std::string>& names) {
    usage.given.insert(names.begin(), names.end());
  };
  const auto use = [&](const TextTemplate& text) {
    for (const std::string& name : text.names()) {
      if (!usage.given.contains(name)) usage.needed.insert(name);
    }
  };
  give(parameters_of(exchange, bindings));
  if (exchange.stimulus) std::ranges::for_each(exchange.stimulus->lines, use);
  if (!exchange.response) return usage;
  for (const Expectation& item : exchange.response->items) {
    use(item.text());
    give(item.captures());
  }
  return usage;
}

}  // namespace

std::set<std::string> names_set_up(const Bindings& bindings) {
  std::set<std::string> names;
  for (const auto& entry : bindings.fresh) names.insert(entry.first);
  for (const auto& script : {bindings.greetings(), bindings.reset, bindings.setup}) {
    for (const Exchange& exchange : script) names.merge(usage_of(exchange, bindings).given);
  }
  return names;
}

ValueFlow::ValueFlow(const Specification& specification)
    : model_(specification.model.get()), roles_(model_->labels().size()) {
  const Bindings& bindings = specification.bindings;
  if (!bindings.is_given()) return;
  const Wire wire(specification);
  const std::set<std::string> set_up = names_set_up(bindings);
  std::map<std::string, std::size_t> positions;
  for (const LabelId label : roles_.ids()) {
    for (const std::string& name : usage_of(wire[label], bindings).needed) {
      if (set_up.contains(name)) continue;
      if (positions.try_emplace(name, names_.size()).second) names_.push_back(name);
      roles_[label].needs.insert(positions[name]);
    }
  }
  for (const LabelId label : roles_.ids()) {
    for (const std::string& name : usage_of(wire[label], bindings).given) {
      if (positions.contains(name)) roles_[label].gives.insert(positions[name]);
    }
  }
}

std::vector<ValueFlow::UnsetUse> ValueFlow::unset_uses(const Path& path) const {
  std::vector<UnsetUse> uses;
  std::vector<bool> is_set(names_.size());
  for (std::size_t step = 0; step < path.size() && !names_.empty(); ++step) {
    for (const std::size_t name : role(path[step]).needs) {
      if (!is_set[name]) uses.push_back({step, names_[name]});
    }
    for (const std::size_t name : role(path[step]).gives) is_set[name] = true;
  }
  return uses;
}

}  // namespace sogtest
