#include "report/exploration.h"

#include <array>

#include <fmt/core.h>

#include "explore/playback.h"
#include "explore/schedule_file.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

/// Indexed by Problem.
constexpr std::array problem_keys{"violation",        "died",        "hung",
                                  "nondeterministic", "false-claim", "bad-reply"};
constexpr std::array problem_titles{"Violation",      "Failure",     "Failure",
                                    "Nondeterminism", "False claim", "Bad reply"};

std::string describe_steps(const Narrator& say, const Finding& finding) {
  constexpr std::size_t most_lines = 100;
  std::string text;
  std::size_t number = 0;
  for (const Turn& turn : finding.turns) {
    if (turn.step.kind != Step::Kind::start) ++number;
    if (turn.step.kind == Step::Kind::start && turn.reaction.events.empty()) continue;
    if (static_cast<std::size_t>(&finding.turns.back() - &turn) >= most_lines) {
      text = "      ...\n";
      continue;
    }
    text += fmt::format("  {:4}  {}", number, say(turn.step));
    for (const ValueId event : turn.reaction.events) text += "; event " + say(event);
    text += '\n';
  }
  return text;
}

std::string describe_finding(const Cluster& cluster, const Values& values, const Finding& finding) {
  const Narrator say(cluster, values);
  std::string text = fmt::format("{}: {}\n{}", problem_titles[index_of(finding.problem)],
                                 finding.reason, describe_steps(say, finding));
  if (finding.problem == Problem::violation) {
    const GlobalState end = state_after(cluster, finding.turns);
    for (const NodeId node : end.nodes.ids()) {
      text += fmt::format("  {} ends {}\n", cluster.name(node),
                          end.nodes[node].is_up ? "in " + say(end.nodes[node].local) : "down");
    }
  }
  if (const std::size_t steps = schedule_of(finding).size(); steps < finding.steps_when_found)
    text += fmt::format("  Shrunk from {} steps to {}\n", finding.steps_when_found, steps);
  return text + '\n';
}

}  // namespace

std::string describe(const Cluster& cluster, const Values& values, const Exploration& exploration) {
  std::string text;
  if (exploration.finding) text = describe_finding(cluster, values, *exploration.finding);
  text += fmt::format("Explored: {}, {}, {}\n", count_of(exploration.runs, "run"),
                      count_of(exploration.outcomes.size(), "outcome"),
                      count_of(exploration.violations, "violation"));
  if (const auto& counts = exploration.semantic) {
    text +=
        fmt::format("Semantic: {}; {} of {} checked\n", count_of(counts->states, "global state"),
                    counts->checked_claims, count_of(counts->claims, "claim"));
  }
  if (!exploration.incomplete.empty())
    text += fmt::format("Incomplete: {}\n", exploration.incomplete);
  return text;
}

void write_json(const Cluster& cluster, const Values& values, const Exploration& exploration,
                JsonWriter& json) {
  json.key("runs").number(exploration.runs);
  json.key("outcomes").number(exploration.outcomes.size());
  json.key("violations").number(exploration.violations);
  json.key("complete").boolean(exploration.incomplete.empty());
  if (!exploration.incomplete.empty())
    json.key("incomplete_because").string(exploration.incomplete);
  if (const auto& counts = exploration.semantic) {
    json.key("states").number(counts->states).key("claims").number(counts->claims);
    json.key("checked_claims").number(counts->checked_claims);
  }
  json.key("outcome_digests").strings(exploration.outcomes);
  if (const auto& finding = exploration.finding) {
    json.key("finding").open_object().key("kind").string(problem_keys[index_of(finding->problem)]);
    json.key("reason").string(finding->reason);
    write_steps(cluster, values, schedule_of(*finding), json.key("steps"));
    json.close();
  }
}

}  // namespace sogtest::exploration
