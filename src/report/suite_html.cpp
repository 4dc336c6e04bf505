#include "report/suite_html.h"

#include <fmt/format.h>

#include "report/failure_html.h"
#include "report/model_drawing.h"
#include "report/verdicts.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// A browser takes seconds to open more, so tables list the worst first and stop here.
constexpr std::size_t max_rows = 50'000;

std::string status_badge(Status status) {
  return html_badge(style_of(status).tone, style_of(status).name);
}

std::string banner_of(const MergedRun& merged) {
  const RunResult& run = merged.run;
  const std::string tests = count_of(run.tests.size(), "test");
  const std::size_t open = run.count(Verdict::inconclusive) + run.count(Verdict::not_run);
  std::string missing =
      merged.missing_shards.empty()
          ? ""
          : html_banner(Tone::doubtful, "Incomplete: " + merged.describe_missing());
  if (!merged.has_run()) return html_banner(Tone::muted, "This suite has not been run");
  if (const std::size_t failed = run.count(Verdict::fail); failed > 0)
    return html_banner(Tone::bad, fmt::format("{} of {} failed", failed, tests)) + missing;
  if (!missing.empty()) return missing;
  if (open > 0)
    return html_banner(Tone::doubtful, fmt::format("No verdict on {} of {}", open, tests));
  if (run.tests.empty()) return html_banner(Tone::muted, "No test was chosen to run");
  return html_banner(Tone::good, fmt::format("{} of {} passed", run.count(Verdict::pass), tests));
}

std::vector<Figure> figures_of(const Suite& suite, const MergedRun& merged) {
  std::vector<Figure> figures;
  const auto add_any = [&](std::size_t count, std::string caption, Tone tone) {
    if (count > 0) figures.push_back({std::to_string(count), std::move(caption), tone});
  };
  constexpr std::array captions{"passed", "failed", "with known failures", "inconclusive",
                                "not run"};
  for (const Verdict verdict : IdRange<Verdict>(captions.size()))
    add_any(merged.run.count(verdict), captions.at(index_of(verdict)), tone_of(verdict));
  if (merged.has_run()) add_any(merged.left_out.size(), "not chosen", Tone::muted);

  const Coverage& coverage = suite.coverage;
  figures.push_back(
      {fmt::format("{} / {}", coverage.covered, coverage.targets()), "targets covered"});
  add_any(coverage.dead.size(), "proved dead", Tone::muted);
  add_any(coverage.unknown.size(), "unknown", Tone::doubtful);
  figures.push_back(
      {std::to_string(suite.length()), "steps in " + count_of(suite.tests.size(), "test")});
  return figures;
}

std::string summary_html(const Suite& suite, const MergedRun& merged) {
  const Coverage& coverage = suite.coverage;
  const RunResult& run = merged.run;
  std::string text = fmt::format(
      "The criterion is {}. The suite costs {}, {}.", coverage.criterion, suite.cost(),
      suite.is_optimal() ? "which is optimal"
                         : fmt::format("and none can cost less than {}", suite.lower_bound));
  if (coverage.max_states) {
    text += fmt::format(" Every faulty implementation with at most {} fails it.",
                        count_of(*coverage.max_states, "state"));
  }
  if (!run.tests.empty()) {
    text += fmt::format(" The observations prove {} of the {} that the run aimed at.",
                        run.proved.size(),
                        count_of(run.proved.size() + run.unproved.size(), "transition"));
  }
  for (const std::string& limit : coverage.limits) text += fmt::format(" Incomplete: {}.", limit);
  return banner_of(merged) + html_figures(figures_of(suite, merged)) + html_paragraph(text);
}

std::string legend_html(const IdLists<Status, TransitionId>& by_status) {
  std::string html = "<p>Transitions:";
  for (const Status status : IdRange<Status>(status_count)) {
    if (by_status[status].empty()) continue;
    const StatusStyle& style = style_of(status);
    html +=
        " " + html_badge(style.tone, fmt::format("{} {}", by_status[status].size(), style.name));
  }
  return html + "</p>\n";
}

std::string model_html(const Suite& suite, const RunResult& run) {
  const Model& model = *suite.specification.model;
  const ModelStatus status(suite, run);
  IdLists<Status, TransitionId>::Entries entries;
  for (const TransitionId t : model.transitions()) entries.emplace_back(status.transitions[t], t);
  const IdLists<Status, TransitionId> by_status(status_count, entries);

  Rows rows;
  for (const Status own : IdRange<Status>(status_count)) {
    for (const TransitionId t : by_status[own]) {
      if (rows.size() == max_rows) break;
      const std::string& label = model.labels()[model.label(t)];
      const bool shows_label = model.id(t).find(label) != std::string::npos;
      const std::optional<std::size_t> test = status.first_tests[t];
      rows.push_back({status_badge(own),
                      html_code(model.id(t)) + (shows_label ? "" : " " + html_escaped(label)),
                      test ? html_code(suite.tests[*test].id) : ""});
    }
  }
  const std::string table =
      html_table({"Status", "Transition", "First test"}, rows, model.transition_count());
  const std::optional<std::string> svg = model_svg(model, status);
  if (!svg)
    return legend_html(by_status) + html_paragraph("The model is too large to draw.") + table;
  return legend_html(by_status) + html_zoomable(*svg) + html_details("As a table", table, false);
}

std::string uncovered_html(const Coverage& coverage) {
  Rows rows;
  for (const std::string& id : coverage.unknown) {
    if (rows.size() < max_rows) rows.push_back({status_badge(Status::unknown), html_code(id), ""});
  }
  for (const DeadTarget& dead : coverage.dead) {
    if (rows.size() == max_rows) break;
    rows.push_back({status_badge(Status::dead), html_code(dead.id),
                    html_escaped(fmt::format("{} ({})", dead.reason, dead.proof))});
  }
  return html_table({"Status", "Target", "Proof"}, rows, coverage.targets() - coverage.covered);
}

/// Tests tend to begin alike, and differ in their last steps.
std::string ending_of(const Model& model, const Test& test) {
  constexpr std::size_t most_letters = 80;
  if (test.question)
    return cut_to(fmt::format("accepts? {}", fmt::join(*test.question, ", ")), most_letters);
  std::string text;
  for (std::size_t step = test.path.size(); step-- > 0;) {
    const std::string label = cut_to(model.labels()[model.label(test.path[step])], most_letters);
    if (letters_in(text) + letters_in(label) > most_letters) return "\u2026, " + text;
    text.insert(0, text.empty() ? label : label + ", ");
  }
  return text;
}

std::string tests_html(const Suite& suite, const MergedRun& merged) {
  const auto positions = positions_by_id(suite);
  Rows rows;
  const auto add = [&](const std::string& id, std::string link, std::string badge,
                       std::string time) {
    if (rows.size() == max_rows) return;
    const Test& test = suite.tests[positions.at(id)];
    rows.push_back({std::move(badge), std::move(link), std::to_string(test.path.size()),
                    std::move(time), html_code(ending_of(*suite.specification.model, test))});
  };
  for (const Verdict verdict : {Verdict::fail, Verdict::inconclusive, Verdict::not_run,
                                Verdict::known_failure, Verdict::pass}) {
    for (const TestResult& test : merged.run.tests) {
      if (test.verdict != verdict) continue;
      add(test.id, test_link(test), html_badge(tone_of(verdict), name_of(verdict)),
          verdict == Verdict::not_run ? "" : fmt::format("{:.3f}", test.seconds));
    }
  }
  const std::string idle = html_badge(Tone::muted, merged.has_run() ? "not chosen" : "not run");
  for (const std::string& id : merged.left_out) add(id, html_code(id), idle, "");
  return html_table({"Verdict", "Test", "Steps", "Seconds", "Ends with"}, rows, suite.tests.size());
}

}  // namespace

std::string suite_html(const std::string& title, const Suite& suite, const MergedRun& merged,
                       const std::vector<HtmlSection>& extra_sections) {
  std::vector<HtmlSection> sections{{"Summary", summary_html(suite, merged)}};
  if (std::string problems = problems_html(suite.specification, merged); !problems.empty())
    sections.push_back({"Problems", std::move(problems)});
  sections.push_back({"Model", model_html(suite, merged.run)});
  if (suite.coverage.covered < suite.coverage.targets())
    sections.push_back({"Not covered", uncovered_html(suite.coverage)});
  sections.push_back({"Tests", tests_html(suite, merged)});
  sections.insert(sections.end(), extra_sections.begin(), extra_sections.end());
  return html_page(title, sections);
}

}  // namespace sogtest
