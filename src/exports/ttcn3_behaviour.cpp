#include "exports/ttcn3_behaviour.h"

#include <algorithm>

#include <fmt/format.h>

namespace sogtest {
namespace {

using Kind = Branch::Kind;

std::string seconds_for(const Patience& patience) {
  if (!patience.is_default) return ttcn3_seconds(patience.at_least);
  if (patience.at_least == Duration::zero()) return "tsp_timeout";
  return fmt::format("f_longer({})", ttcn3_seconds(patience.at_least));
}

const char* verdict_of(const Point& point) {
  return point.otherwise == PointId::fail ? "fail" : "inconc";
}

/// The last arguments of an `f_expect` function, less those that have their defaults.
std::string options_of(const std::string& otherwise, const Patience& patience) {
  const std::string seconds = seconds_for(patience);
  if (seconds != "tsp_timeout") return fmt::format("{}, {}", otherwise, seconds);
  return otherwise == "fail" ? "" : otherwise;
}

bool falls_through(PointId from, PointId to) {
  return index_of(to) == index_of(from) + 1;
}

/// Every loop goes back somewhere, so counting there bounds them all.
std::string jump(const TestCase& test, PointId from, PointId to) {
  if (to == PointId::pass) return "f_finish(none);";
  if (to == PointId::inconclusive) return "f_off_the_path();";
  if (falls_through(from, to)) return "";
  const std::string counted =
      to <= from ? fmt::format("f_retry({}); ", test.points[to].progress) : "";
  return fmt::format("{}goto L{};", counted, index_of(to));
}

}  // namespace

std::string ttcn3_seconds(Duration duration) {
  std::string text = fmt::format("{:.6f}", seconds_of(duration));
  while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
  return text;
}

Ttcn3Behaviour::Ttcn3Behaviour(const TestCases& tests, const Bindings& bindings,
                               Ttcn3Messages& messages)
    : vocabulary_(&tests.vocabulary), bindings_(&bindings), messages_(&messages) {
  for (const TestCase& test : tests.cases) {
    for (const Branch& branch : test.branches) declare(branch);
  }
}

void Ttcn3Behaviour::declare(const Branch& branch) {
  if (branch.kind == Kind::send && !sendings_.contains(branch.sent)) {
    const Sent& sent = (*vocabulary_)[branch.sent];
    sendings_[branch.sent] = messages_->sending(sent.stimulus, sent.values);
  }
  if (branch.kind != Kind::receive || receipts_.contains(branch.lines)) return;
  Receipt& receipt = receipts_[branch.lines];
  std::vector<std::string> templates;
  for (const AwaitedId id : (*vocabulary_)[branch.lines].all_of) {
    const Awaited& awaited = (*vocabulary_)[id];
    if (awaited.item.kind() == Expectation::Kind::close) return;
    templates.push_back(messages_->matching(awaited.item, awaited.values));
    std::ranges::move(messages_->capturing(awaited.item, awaited.values),
                      std::back_inserter(receipt.captures));
  }
  // A line fits all if it is outside none.
  receipt.lines = templates.size() == 1 ? templates.front()
                                        : fmt::format("Line:complement(complement({}))",
                                                      fmt::join(templates, "), complement("));
}

std::string Ttcn3Behaviour::expecting(const Receipt& receipt, const std::string& connection,
                                      const std::string& options) {
  const std::string rest = options.empty() ? "" : ", " + options;
  if (receipt.lines.empty()) return fmt::format("  f_expect_close({}{});\n", connection, rest);
  std::string statements = fmt::format("  f_expect({}, {}{});\n", connection, receipt.lines, rest);
  for (const std::string& capture : receipt.captures) statements += fmt::format("  {}\n", capture);
  return statements;
}

std::string Ttcn3Behaviour::script(std::span<const Exchange> exchanges,
                                   const std::string& otherwise) {
  std::string statements;
  for (const Exchange& exchange : exchanges) {
    Patience patience;
    patience.raise(exchange.timeout);
    const std::string options = options_of(otherwise, patience);
    if (exchange.stimulus) statements += messages_->sending(*exchange.stimulus, {});
    if (exchange.expects_silence()) statements += fmt::format("  f_expect_silence({});\n", options);
    if (!exchange.response) continue;
    for (const Expectation& item : exchange.response->items) {
      Receipt receipt;
      if (item.kind() != Expectation::Kind::close)
        receipt = {messages_->matching(item, {}), messages_->capturing(item, {})};
      statements += expecting(receipt, messages_->connection(exchange.response->channel), options);
    }
  }
  return statements;
}

void Ttcn3Behaviour::write(const TestCase& test, std::ostream& out) const {
  IdSet<PointId> labelled(test.points.size());
  for (const PointId point : test.points.ids()) {
    for (const Branch& branch : test.branches_of(point)) {
      if (!is_verdict(branch.next) && !falls_through(point, branch.next))
        labelled.insert(branch.next);
    }
  }
  out << "  f_set_up();\n";
  bool is_planned = true;
  for (const PointId point : test.points.ids()) {
    if (std::exchange(is_planned, test.points[point].is_planned) && !is_planned)
      out << "\n  // Ways back to the path, after other outputs that the model allows.\n";
    if (labelled.contains(point)) out << fmt::format("label L{};\n", index_of(point));
    write_point(test, point, out);
  }
}

void Ttcn3Behaviour::write_point(const TestCase& test, PointId id, std::ostream& out) const {
  const Point& point = test.points[id];
  if (point.branch_count > 1) return write_alternatives(test, id, out);
  const Branch& branch = test.branches_of(id).front();
  const std::string options = options_of(verdict_of(point), point.patience);
  if (branch.kind == Kind::send) {
    out << sendings_.at(branch.sent);
  } else if (branch.kind == Kind::receive) {
    out << expecting(receipts_.at(branch.lines), messages_->connection(branch.channel), options);
  } else if (point.is_closing && !point.is_unconfirmed) {
    // Hanging up shows an extra output without waiting out a timeout.
    out << fmt::format("  f_finish({});\n", verdict_of(point));
    return;
  } else {
    out << fmt::format("  f_expect_silence({});\n", options);
  }
  if (const std::string next = jump(test, id, branch.next); !next.empty())
    out << "  " << next << '\n';
}

std::string Ttcn3Behaviour::alternative(const Branch& branch, const std::string& jump) const {
  const std::string& connection = messages_->connection(branch.channel);
  std::string event =
      branch.kind == Kind::silence ? "answer.timeout" : fmt::format("wire[{}].check", connection);
  std::vector<std::string> body;
  if (branch.kind == Kind::receive) {
    const Receipt& receipt = receipts_.at(branch.lines);
    const bool closes = receipt.lines.empty();
    body = closes ? std::vector{fmt::format("closed[{}] := true;", connection)} : receipt.captures;
    event = fmt::format("wire[{}].receive({}){}", connection, closes ? "Closed:?" : receipt.lines,
                        receipt.captures.empty() ? "" : " -> value line");
  }
  if (!jump.empty()) body.push_back(jump);
  return body.empty() ? fmt::format("    [] {} {{}}\n", event)
                      : fmt::format("    [] {} {{ {} }}\n", event, fmt::join(body, " "));
}

void Ttcn3Behaviour::write_alternatives(const TestCase& test, PointId id, std::ostream& out) const {
  const Point& point = test.points[id];
  const std::span<const Branch> branches = test.branches_of(id);
  out << fmt::format("  answer.start({});\n  alt {{\n", seconds_for(point.patience));
  for (std::size_t channel = 0; channel < bindings_->channel_count(); ++channel) {
    if ((point.unheard >> channel & 1U) != 0) continue;
    const std::string& connection = messages_->connection(static_cast<Channel>(channel));
    if (!bindings_->ignored.empty()) out << fmt::format("    [] a_ignored({});\n", connection);
    bool holds = false;
    for (const Branch& branch : branches) {
      if (branch.channel != channel || branch.kind == Kind::silence) continue;
      out << alternative(branch, jump(test, id, branch.next));
      holds = branch.kind == Kind::hold;
    }
    if (!holds) out << fmt::format("    [] a_otherwise({}, {});\n", connection, verdict_of(point));
  }
  out << (test.rejects_silence_at(id)
              ? fmt::format("    [] answer.timeout {{ f_silent({}); }}\n", verdict_of(point))
              : alternative(branches.back(), jump(test, id, branches.back().next)));
  out << "  }\n";
}

}  // namespace sogtest
