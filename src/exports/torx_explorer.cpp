#include "exports/torx_explorer.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "exports/marked_system.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

void check_labels(const Specification& specification) {
  const Labels& labels = specification.model->labels();
  for (const LabelId label : labels.ids()) {
    if (labels[label].find('\t') != std::string::npos)
      throw InputError("the explorer protocol cannot carry the tab in the label " +
                       quote(labels[label]));
  }
}

std::string answer(MarkedSystem& system, const std::string& command) {
  static const RE2 expand(R"(e\s+(\d+))");
  std::size_t state = 0;
  if (command == "r") return "R 0\t1\n";
  if (!RE2::FullMatch(command, expand, &state))
    return fmt::format("A_ERROR unknown command {}\n", quote(command));
  if (state >= system.size()) return fmt::format("A_ERROR unknown state {}\n", state);
  std::string text = "EB\n";
  for (const MarkedSystem::Move& move : system.moves_from(state)) {
    text += fmt::format("Ee\t\t{:d}\t1\t{}\t\t\t{}\n", move.label != Labels::internal, move.label,
                        move.target);
  }
  return text + "EE\n";
}

}  // namespace

void serve_torx_explorer(const Specification& specification, Link& link) {
  check_labels(specification);
  MarkedSystem system(specification);
  for (;;) {
    const Observation seen = link.receive(std::chrono::hours(1));
    if (seen.kind == Observation::Kind::silence) continue;
    if (seen.kind != Observation::Kind::line) return;
    const std::string command(trimmed(seen.line));
    if (command == "q") return link.send(0, "Q\n");
    if (!command.empty()) link.send(0, answer(system, command));
  }
}

}  // namespace sogtest
