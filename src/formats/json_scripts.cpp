#include "formats/json_scripts.h"

#include "support/text.h"

namespace sogtest {

Script JsonScripts::guard(const JsonValue& object, const std::string& part) {
  if (object.text_of("guard").empty()) return {};
  read_each({object["guard"]}, [&](const JsonValue& guard) {
    compiled_.emplace_back(guard, compiler_.guard(guard.string(), part));
  });
  return compiled_.back().second;
}

Script JsonScripts::actions(const JsonValue& object, const std::string& part) {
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
  if (!script.run(after_setup_))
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
    if (!first.run(after_setup_))
      root.fail(quote(first.text) + ", in the initial state, reads a variable before it is set");
  }
  drawing.variables = compiler_.variables();
  drawing.setup = std::move(setup_);
}

}  // namespace sogtest
