#include "formats/json_scripts.h"

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {
namespace {

/// The name is repeated in each of the part's elements and variables.
void check_part(const JsonValue& object, const std::string& part) {
  constexpr std::size_t max_bytes = 1000;
  if (part.size() > max_bytes)
    object.fail(fmt::format("the model's name is longer than the limit of {} bytes", max_bytes));
}

bool run_at(const JsonValue& object, const Script& script, Values& variables) {
  try {
    return script.run(variables);
  } catch (const ScriptOverflow& overflow) {
    object.fail(fmt::format("in {}, {}", quote(script.text), overflow.what()));
  }
}

}  // namespace

Script JsonScripts::guard(const JsonValue& object, const std::string& part) {
  check_part(object, part);
  if (object.text_of("guard").empty()) return {};
  read_each({object["guard"]}, [&](const JsonValue& guard) {
    compiled_.emplace_back(guard, compiler_.guard(guard.string(), part));
  });
  return compiled_.back().second;
}

Script JsonScripts::actions(const JsonValue& object, const std::string& part) {
  check_part(object, part);
  Script all;
  read_each(object.items_of("actions"), [&](const JsonValue& item) {
    const Script& one = compiled_.emplace_back(item, compiler_.action(item.string(), part)).second;
    // The line break ends a comment, and the semicolon a statement.
    if (!all.text.empty() && !one.text.empty()) all.text += "\n;";
    all.text += one.text;
    all.code.insert(all.code.end(), one.code.begin(), one.code.end());
  });
  return all;
}

void JsonScripts::add_setup(const JsonValue& object, const std::string& part) {
  Script script = actions(object, part);
  if (script.code.empty()) return;
  after_setup_.resize(compiler_.variables().size(), unset);
  if (!run_at(object, script, after_setup_))
    object["actions"].fail("these actions read a variable before it is set");
  setup_.push_back({.part = part, .action = std::move(script)});
}

void JsonScripts::finish(const JsonValue& root, AutomatonDrawing& drawing) && {
  for (const auto& entry : compiled_) {
    read_each({entry.first},
              [&](const JsonValue& /*text*/) { compiler_.check_reads(entry.second); });
  }
  after_setup_.resize(compiler_.variables().size(), unset);
  if (drawing.initial != outside && !drawing.states.empty()) {
    const Script& first = drawing.states[drawing.initial].details->action;
    if (!run_at(root, first, after_setup_))
      root.fail(quote(first.text) + ", in the initial state, reads a variable before it is set");
  }
  drawing.variables = compiler_.variables();
  drawing.setup = std::move(setup_);
}

}  // namespace sogtest
