#include "report/upkeep.h"

#include <fmt/format.h>

#include "report/terminal.h"
#include "suite/suite_json.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

constexpr std::string_view rest = "; --json lists them all";

const char* change_of(const Difference& difference) {
  if (!difference.before) return "added";
  return difference.after ? "changed" : "removed";
}

std::string describe_difference(const Difference& difference) {
  std::string text = fmt::format("{} {} {}", change_of(difference),
                                 element_names.at(index_of(difference.element)), difference.name);
  if (!difference.before || !difference.after) return text;
  const auto shown = [](const std::string& words) { return words.empty() ? "plain" : words; };
  return text + fmt::format("\n      was: {}\n      now: {}", shown(*difference.before),
                            shown(*difference.after));
}

std::string describe_differences(const std::vector<Difference>& differences) {
  if (differences.empty()) return "";
  return fmt::format("Model:    {}\n{}", count_of(differences.size(), "change"),
                     first_few(differences, describe_difference, rest));
}

std::string describe_ids(std::string_view fate, const std::vector<std::string>& ids) {
  constexpr std::size_t shown = 10;
  if (ids.empty()) return "";
  return fmt::format("  {}: {}{}\n", fate,
                     fmt::join(std::span(ids).first(std::min(shown, ids.size())), ", "),
                     ids.size() > shown ? fmt::format(" and {} more", ids.size() - shown) : "");
}

void write_differences(const std::vector<Difference>& differences, JsonWriter& json) {
  json.key("changes").open_list();
  for (const Difference& difference : differences) {
    json.open_object(Layout::one_line).key("change").string(change_of(difference));
    json.key("element").string(element_names.at(index_of(difference.element)));
    json.key("name").string(difference.name);
    if (difference.before) json.key("was").string(*difference.before);
    if (difference.after) json.key("now").string(*difference.after);
    json.close();
  }
  json.close();
}

}  // namespace

std::string describe(const Standing& standing) {
  std::string text = describe_differences(standing.differences);
  if (!standing.broken.empty()) {
    text += fmt::format("Tests:    {} to repair\n", standing.broken.size());
    text += first_few(
        standing.broken, [](const BrokenTest& test) { return test.id + ": " + test.fault; }, rest);
  }
  if (!standing.uncovered.empty()) {
    text +=
        fmt::format("Coverage: {} not covered\n", count_of(standing.uncovered.size(), "target"));
    text += first_few(standing.uncovered, std::identity(), rest);
  }
  for (const std::string& misfit : standing.misfits) text += fmt::format("Suite:    {}\n", misfit);
  for (const std::string& limit : standing.limits) text += fmt::format("Incomplete: {}\n", limit);
  return text;
}

std::string describe(const Update& update) {
  std::string text = describe_differences(update.differences);
  text += fmt::format("Tests:    {} kept, {} repaired, {} added, {} dropped\n", update.kept.size(),
                      update.repaired.size(), update.added.size(), update.dropped.size());
  text += describe_ids("repaired", update.repaired) + describe_ids("added", update.added) +
          describe_ids("dropped", update.dropped) + describe(update.suite);
  if (update.is_fresh_much_shorter()) {
    text += fmt::format(
        "A fresh 'sogtest generate' would be much shorter, at a cost of {}, but would replace "
        "every test\n",
        update.fresh_cost);
  }
  return text;
}

std::string json_summary(const Standing& standing) {
  JsonWriter json;
  json.open_object().key("stale").boolean(standing.is_stale());
  write_differences(standing.differences, json);
  json.key("broken").open_list();
  for (const BrokenTest& test : standing.broken) {
    json.open_object(Layout::one_line).key("id").string(test.id);
    json.key("fault").string(test.fault).close();
  }
  json.close().key("uncovered").strings(standing.uncovered);
  json.key("misfits").strings(standing.misfits).key("limits").strings(standing.limits).close();
  return std::move(json).finish();
}

std::string json_summary(const Update& update) {
  JsonWriter json;
  json.open_object().key("written").boolean(update.is_needed);
  write_differences(update.differences, json);
  json.key("kept").strings(update.kept).key("repaired").strings(update.repaired);
  json.key("added").strings(update.added).key("dropped").strings(update.dropped);
  write_coverage_and_cost(update.suite, json);
  json.key("fresh_cost").number(update.fresh_cost);
  json.key("fresh_is_much_shorter").boolean(update.is_fresh_much_shorter()).close();
  return std::move(json).finish();
}

}  // namespace sogtest
