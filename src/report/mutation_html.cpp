#include "report/mutation_html.h"

#include <fmt/format.h>

#include "formats/json_reader.h"
#include "support/text.h"

namespace sogtest {
namespace {

constexpr JsonFormat summary_format{"sogtest-mutation", 1, "mutation summaries",
                                    "this is not the output of sogtest mutate --json"};

using Row = std::vector<std::string>;

struct Count {
  const char* key;
  const char* caption;
  Tone tone;  ///< If it is above 0.
};

constexpr std::array counts{Count{"mutants", "mutants", Tone::plain},
                            Count{"killed", "killed", Tone::good},
                            Count{"maybe_killed", "maybe killed", Tone::doubtful},
                            Count{"strayed", "strayed", Tone::bad},
                            Count{"survived", "survived", Tone::bad},
                            Count{"equivalent", "equivalent", Tone::muted},
                            Count{"undecided", "undecided", Tone::doubtful}};

Figure score_of(const JsonValue& object) {
  const auto score = object.find("score");
  if (!score || score->dump() == "null") return {"-", "score", Tone::muted};
  return {fmt::format("{:.2f}%", score->number()), "score",
          score->number() < 100 ? Tone::doubtful : Tone::good};
}

std::string operator_table(const JsonValue& root, const std::vector<Count>& columns) {
  Row headings{"Operator", "Fault", "Selection", "Score"};
  for (const Count& count : columns) headings.emplace_back(count.caption);
  std::vector<Row> rows;
  for (const JsonValue& entry : root["operators"].items()) {
    if (entry["mutants"].count() == 0 && !entry["sampled"].boolean()) continue;
    const Figure score = score_of(entry);
    Row& row = rows.emplace_back(
        Row{html_escaped(entry["name"].string()), html_escaped(entry["fault"].string()),
            entry["sampled"].boolean() ? "sampled" : "all", html_badge(score.tone, score.value)});
    for (const Count& count : columns) row.push_back(std::to_string(entry[count.key].count()));
  }
  return html_table(headings, rows);
}

std::string html_event(const JsonValue& event, bool is_marked) {
  if (event.find("quiet")) return "<em>silence</em>";
  const bool is_input = event.find("send").has_value();
  const char* const mark = is_input ? "?" : "!";
  return fmt::format("<code>{}{}</code>", is_marked ? mark : "",
                     html_escaped(event[is_input ? "send" : "expect"].string()));
}

std::string html_events(const JsonValue& list, bool is_marked, std::string_view separator) {
  Row events;
  for (const JsonValue& event : list.items()) events.push_back(html_event(event, is_marked));
  return fmt::format("{}", fmt::join(events, separator));
}

std::string survivor_table(const JsonValue& root) {
  constexpr std::size_t max_rows = 20'000;
  const std::vector<JsonValue> survivors = root["survivors"].items();
  if (survivors.empty()) return "";
  const bool has_words = root["relation"].string() == "language";
  std::vector<Row> rows;
  for (const JsonValue& entry : std::span(survivors).first(std::min(survivors.size(), max_rows))) {
    rows.push_back({html_escaped(entry["id"].string()), html_escaped(entry["change"].string()),
                    html_events(entry["trace"], !has_words, " "), html_event(entry["seen"], false),
                    html_events(entry["allowed"], false, " or ")});
  }
  const Row headings =
      has_words ? Row{"Mutant", "Change", "Word", "The mutant accepts", "The model accepts"}
                : Row{"Mutant", "Change", "Trace", "The mutant shows", "The model allows"};
  return "<h3>Survivors</h3>\n" + html_table(headings, rows, survivors.size());
}

}  // namespace

HtmlSection mutation_section(const Source& summary, const std::string& suite_fingerprint) {
  const JsonFile file(summary);
  const JsonValue root = file.root();
  summary_format.check(root);
  if (const auto suite = root.find("suite"); suite && suite->string() != suite_fingerprint)
    suite->fail("these scores are of another suite, or of another version of it");

  std::vector<Figure> figures{score_of(root)};
  std::vector<Count> columns;
  for (const Count& count : counts) {
    const std::int64_t value = root[count.key].count();
    if (value == 0 && !is_among(count.key, {"mutants", "killed", "survived"})) continue;
    figures.push_back({std::to_string(value), count.caption, value > 0 ? count.tone : Tone::plain});
    columns.push_back(count);
  }
  std::string html = html_figures(figures);
  for (const std::string& limit : root["limits"].strings())
    html += fmt::format("<p>{} {}</p>\n", html_badge(Tone::doubtful, "incomplete"),
                        html_escaped(limit));
  return {"Mutation", html + operator_table(root, columns) + survivor_table(root)};
}

}  // namespace sogtest
