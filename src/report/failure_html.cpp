#include "report/failure_html.h"

#include <fmt/format.h>

#include "report/verdicts.h"
#include "support/text.h"

namespace sogtest {
namespace {

constexpr std::size_t system_lifeline = 1;
/// Past this many tests, diagrams would make the page too large to open.
constexpr std::size_t most_drawn = 500;

/// One line of a trace: a verb, perhaps a quoted text, and perhaps "on CONNECTION".
struct Event {
  std::string_view verb;
  std::string text;
  std::size_t lifeline = 0;  ///< Of the connection.
};

Event read_event(std::string_view line, const Bindings& bindings) {
  Event event{line.substr(0, line.find(' '))};
  line.remove_prefix(event.verb.size());
  std::size_t suffix_size = 0;
  for (std::size_t i = 0; i < bindings.connections.size(); ++i) {
    const std::string suffix = " on " + bindings.connections[i];
    if (!line.ends_with(suffix) || suffix.size() < suffix_size) continue;
    suffix_size = suffix.size();
    event.lifeline = i < system_lifeline ? i : i + 1;
  }
  line = trimmed(line.substr(0, line.size() - suffix_size));
  const bool is_quoted = line.size() > 2 && line.starts_with('"') && line.ends_with('"');
  event.text = is_quoted ? line.substr(1, line.size() - 2) : line;
  return event;
}

std::string failure_html(const Specification& specification, const Failure& failure,
                         bool is_drawn) {
  std::string text = fmt::format(
      "<h3>{} {}</h3>\n", failure.is_known ? "Known failure" : "Failure",
      failure.transition ? "at " + html_code(specification.model->id(*failure.transition))
                         : "before the first step");
  for (const std::string& finding : findings_of(failure)) text += html_paragraph(finding);
  if (!is_drawn) return text;
  return fmt::format(R"(<div class="beside">{}<div>{}</div></div>)",
                     sequence_svg(diagram_of(failure, specification.bindings)), text);
}

std::string problem_html(const Specification& specification, const TestResult& test,
                         const std::string& rerun, std::size_t rank) {
  std::string body;
  for (const Failure& failure : test.failures)
    body += failure_html(specification, failure, rank < most_drawn);
  if (!test.failures.empty() && !test.reason.empty()) body += html_paragraph(test.reason);
  if (!test.unreached.empty())
    body += html_paragraph("Not reached: " + name_first_few(*specification.model, test.unreached));
  if (!rerun.empty()) body += fmt::format("<pre>{}</pre>\n", html_escaped(rerun));
  const std::string summary = fmt::format(
      R"({} <b id="test-{}">{}</b> {})", html_badge(tone_of(test.verdict), name_of(test.verdict)),
      html_escaped(test.id), html_code(test.id), html_escaped(headline(test)));
  return html_details(summary, body, rank == 0);
}

}  // namespace

SequenceDiagram diagram_of(const Failure& failure, const Bindings& bindings) {
  SequenceDiagram diagram{.lifelines = {"tester"}, .earlier_events = failure.earlier_events};
  if (bindings.channel_count() > 1) diagram.lifelines = bindings.connections;
  diagram.lifelines.insert(diagram.lifelines.begin() + system_lifeline, "system");
  for (std::size_t row = 0; row < failure.trace.size(); ++row) {
    const auto [verb, text, lifeline] = read_event(failure.trace[row], bindings);
    const bool is_last = row + 1 == failure.trace.size();
    using Stroke = SequenceDiagram::Stroke;
    if (verb == "sent") {
      diagram.messages.push_back({lifeline, system_lifeline, row, row, text});
    } else if (verb == "received") {
      diagram.messages.push_back(
          {system_lifeline, lifeline, row, row, text, Stroke::dashed, is_last});
    } else {
      diagram.notes.push_back(
          {verb == "closed" ? lifeline : system_lifeline, row, std::string(verb), is_last});
    }
  }
  return diagram;
}

std::string problems_html(const Specification& specification, const MergedRun& merged) {
  constexpr std::size_t most_in_sight = 10;
  std::string first;
  std::string rest;
  std::size_t count = 0;
  for (const Verdict verdict : {Verdict::fail, Verdict::inconclusive, Verdict::known_failure}) {
    for (const TestResult& test : merged.run.tests) {
      if (test.verdict != verdict) continue;
      std::string& html = count < most_in_sight ? first : rest;
      html += problem_html(specification, test, merged.rerun(test.id), count++);
    }
  }
  if (rest.empty()) return first;
  const std::string note =
      count > most_drawn ? fmt::format("; the first {} have diagrams", most_drawn) : "";
  return first + html_details(fmt::format("{} more{}", count - most_in_sight, note), rest, false);
}

Tone tone_of(Verdict verdict) {
  constexpr std::array tones{Tone::good, Tone::bad, Tone::muted, Tone::doubtful, Tone::doubtful};
  return tones.at(index_of(verdict));
}

std::string test_link(const TestResult& test) {
  if (test.verdict == Verdict::pass || test.verdict == Verdict::not_run) return html_code(test.id);
  return fmt::format(R"(<a href="#test-{}">{}</a>)", html_escaped(test.id), html_code(test.id));
}

}  // namespace sogtest
