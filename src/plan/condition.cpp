#include "plan/condition.h"

#include <map>

#include <fmt/core.h>
#include <re2/re2.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

void narrow(Effect& guard, std::string_view relation, Tokens number) {
  if (relation != "<" && relation != "<=")
    guard.min = std::max(guard.min, relation == ">" ? number + 1 : number);
  if (relation != ">" && relation != ">=")
    guard.max = std::min(guard.max, relation == "<" ? number - 1 : number);
}

}  // namespace

std::vector<Effect> parse_condition(const PetriNet& model, const std::string& text) {
  const RE2 clause(R"re(\s*(!|(?i:not)\s)?\s*(?:"([^"]*)"|([^\s<>=!&|"]+))\s*)re"
                   R"re((?:(<=|>=|==?|<|>)\s*(\d{1,15})\s*)?(&&?|\b(?i:and)\s|$))re");
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("--reach {}: {}", quote(text), cause));
  };
  std::map<PlaceId, Effect> guards;
  re2::StringPiece rest(text);
  for (std::string joint = "and"; !joint.empty();) {
    std::string negation;
    std::string quoted;
    std::string name;
    std::string relation;
    std::string number;
    const std::string_view at(rest.data(), rest.size());
    if (!RE2::Consume(&rest, clause, &negation, &quoted, &name, &relation, &number, &joint) ||
        (!negation.empty() && !relation.empty())) {
      throw refuse(fmt::format(
          "cannot read {}; write clauses such as p, not p or p >= 2, joined by and", quote(at)));
    }
    name += quoted;
    const auto& places = model.drawing().places;
    const auto found = std::ranges::find(places, name, &Place::id);
    if (found == places.end()) throw refuse("the model has no place " + quote(name));
    const auto place = static_cast<PlaceId>(found - places.begin());
    Effect& guard = guards.try_emplace(place, Effect{.place = place}).first->second;
    if (relation.empty()) {
      narrow(guard, negation.empty() ? ">" : "=", 0);
    } else {
      narrow(guard, relation, std::stoll(number));
    }
  }
  std::vector<Effect> effects;
  for (const auto& entry : guards) effects.push_back(entry.second);
  return effects;
}

}  // namespace sogtest
