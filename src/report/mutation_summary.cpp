#include "report/mutation_summary.h"

#include <fmt/format.h>

#include "support/text.h"

namespace sogtest {
namespace {

using namespace mutation;
using Layout = JsonWriter::Layout;

std::vector<const Mutant*> survivors_of(const Population& population) {
  std::vector<const Mutant*> survivors;
  for (const Mutant& mutant : population.mutants) {
    if (mutant.is_survivor()) survivors.push_back(&mutant);
  }
  return survivors;
}

std::string percent_text(const Score& score) {
  const auto percent = score.percent();
  return percent ? fmt::format("{:.2f}%", *percent) : "-";
}

/// Rare fates get a column only if some mutant meets them.
std::string score_table(const Population& population) {
  const Score total = score_of(population);
  std::vector<Fate> columns;
  for (const Fate fate : IdRange<Fate>(fate_names.size())) {
    if (total[fate] > 0 || fate == Fate::killed || fate == Fate::survived ||
        fate == Fate::equivalent)
      columns.push_back(fate);
  }
  std::size_t width = std::string_view("Operator").size();
  for (const Brood& brood : population.broods) width = std::max(width, brood.name.size());
  const auto heading_of = [](Fate fate) {
    std::string heading = fate_names.at(index_of(fate));
    std::ranges::replace(heading, '_', ' ');
    return heading;
  };
  std::string text = fmt::format("{:{}}  mutants", "Operator", width);
  for (const Fate fate : columns) text += fmt::format("  {:>7}", heading_of(fate));
  text += "    score\n";
  const auto add_row = [&](std::string_view name, const Score& score, const std::string& note) {
    text += fmt::format("{:{}}  {:7}", name, width, score.mutants());
    for (const Fate fate : columns)
      text +=
          fmt::format("  {:{}}", score[fate], std::max<std::size_t>(7, heading_of(fate).size()));
    text += fmt::format("  {:>7}  {}\n", percent_text(score), trimmed(note));
  };
  for (const Brood& brood : population.broods) {
    if (brood.is_shipped && brood.members.empty() && !brood.is_sampled) continue;
    add_row(brood.name, score_of(population, brood),
            brood.fault + (brood.is_sampled ? " (sampled)" : " (all)"));
  }
  add_row("Total", total, "each distinct mutant once");
  return text;
}

std::string describe(const Difference& difference, const Alphabet& alphabet, bool is_word) {
  const auto shown = [&](Message seen) {
    return seen == nothing ? "silence" : quote(alphabet.name(seen));
  };
  std::vector<std::string> events;
  for (const Event event : difference.trace) {
    const char* const mark = event.kind == Event::Kind::input ? "?" : "!";
    events.push_back(event == silence ? "(silence)"
                                      : (is_word ? "" : mark) + alphabet.name(event.message));
  }
  if (is_word) {
    return fmt::format("the mutant {} the word [{}], and the model does not",
                       alphabet.name(difference.seen) == "yes" ? "accepts" : "rejects",
                       fmt::join(events, ", "));
  }
  std::vector<std::string> allowed;
  std::ranges::transform(difference.allowed, std::back_inserter(allowed), shown);
  return fmt::format("{}{}: {}, where the model allows only {}",
                     events.empty() ? "at once" : "after ", fmt::join(events, " "),
                     shown(difference.seen), fmt::join(allowed, " or "));
}

std::string describe_killing(const Study& study, const Study::Before& before) {
  std::string text = fmt::format(
      "\nAdded {} and {} for {}; the score was {}. The suite now costs {}.\n",
      count_of(study.suite->tests.size() - before.tests, "test"),
      count_of(study.added_steps(), "step"), count_of(before.survivors.size(), "survivor"),
      percent_text(before.score), study.suite->cost());
  const auto unsure = std::ranges::count_if(before.survivors, [&](std::size_t position) {
    return study.population.mutants[position].fate == Fate::maybe_killed;
  });
  if (unsure > 0) {
    text += fmt::format("{} became only maybe killed, which the score leaves out.\n",
                        count_of(static_cast<std::size_t>(unsure), "survivor"));
  }
  return text;
}

void write_score(const Score& score, JsonWriter& json) {
  json.key("mutants").number(score.mutants());
  for (const Fate fate : IdRange<Fate>(fate_names.size()))
    json.key(fate_names.at(index_of(fate))).number(score[fate]);
  const auto percent = score.percent();
  json.key("score").literal(percent ? fmt::format("{:.2f}", *percent) : "null");
}

void write_event(Event event, const Alphabet& alphabet, JsonWriter& json) {
  json.open_object(Layout::one_line);
  if (event == silence) {
    json.key("quiet").boolean(true);
  } else {
    json.key(event.kind == Event::Kind::input ? "send" : "expect")
        .string(alphabet.name(event.message));
  }
  json.close();
}

void open_mutant(const Study& study, const Mutant& mutant, JsonWriter& json) {
  json.open_object(Layout::one_line).key("id").string(study.population.id_of(mutant));
  json.key("operator").string(study.population.broods[mutant.maker].name);
  json.key("change").string(study.subject->describe(mutant.patch));
  json.key("verdict").string(fate_names.at(index_of(mutant.fate)));
}

void write_survivor(const Study& study, const Mutant& mutant, JsonWriter& json) {
  const Alphabet& alphabet = study.subject->alphabet();
  const Difference& difference = *mutant.difference;
  open_mutant(study, mutant, json);
  json.key("trace").open_list(Layout::one_line);
  for (const Event event : difference.trace) write_event(event, alphabet, json);
  write_event({Event::Kind::output, difference.seen}, alphabet, json.close().key("seen"));
  json.key("allowed").open_list(Layout::one_line);
  for (const Message allowed : difference.allowed)
    write_event({Event::Kind::output, allowed}, alphabet, json);
  json.close().key("shortest").boolean(difference.is_shortest).close();
}

void write_operators(const Population& population, JsonWriter& json) {
  std::vector<bool> is_counted(population.mutants.size());
  json.key("operators").open_list();
  for (const Brood& brood : population.broods) {
    json.open_object(Layout::one_line).key("name").string(brood.name);
    json.key("fault").string(brood.fault).key("sampled").boolean(brood.is_sampled);
    write_score(score_of(population, brood), json);
    std::size_t shared = 0;
    for (const std::size_t member : brood.members) {
      shared += is_counted[member] ? 1 : 0;
      is_counted[member] = true;
    }
    json.key("shared").number(shared).close();
  }
  json.close();
}

}  // namespace

std::string describe(const Study& study, std::size_t max_survivors) {
  const Population& population = study.population;
  const Suite& suite = *study.suite;
  std::string text = score_table(population);
  const std::vector<const Mutant*> survivors = survivors_of(population);
  const bool has_words = is_finite_automaton(suite.specification);
  if (!survivors.empty() && max_survivors > 0) text += "\nSurvivors:\n";
  for (const Mutant* mutant :
       std::span(survivors).first(std::min(survivors.size(), max_survivors))) {
    text += fmt::format("  {}: {}\n    {}{}\n", population.id_of(*mutant),
                        study.subject->describe(mutant->patch),
                        describe(*mutant->difference, study.subject->alphabet(), has_words),
                        mutant->difference->is_shortest ? "" : " (a shorter trace may exist)");
  }
  if (survivors.size() > max_survivors && max_survivors > 0)
    text += fmt::format("  and {} more; --show N, --json and --html list them\n",
                        survivors.size() - max_survivors);
  if (study.before) text += describe_killing(study, *study.before);
  for (const std::string& limit : study.limits) text += fmt::format("Incomplete: {}\n", limit);
  return text;
}

std::string mutation_json(const Study& study, const std::string& suite_fingerprint,
                          bool lists_all) {
  const Population& population = study.population;
  const Suite& suite = *study.suite;
  JsonWriter json;
  json.open_object().key("format").string("sogtest-mutation").key("version").number(1);
  json.key("suite").string(suite_fingerprint);
  json.key("relation").string(is_finite_automaton(suite.specification) ? "language" : "ioco");
  write_score(score_of(population), json);
  json.key("sampled").boolean(std::ranges::any_of(population.broods, &Brood::is_sampled));
  json.key("seed").number(study.seed).key("limits").strings(study.limits);
  if (const auto& before = study.before) {
    json.key("kill").open_object().key("added_tests").number(suite.tests.size() - before->tests);
    json.key("added_steps").number(study.added_steps()).key("cost").number(suite.cost());
    write_score(before->score, json.key("before").open_object(Layout::one_line));
    json.close().close();
  }
  write_operators(population, json);
  json.key("survivors").open_list();
  for (const Mutant* mutant : survivors_of(population)) write_survivor(study, *mutant, json);
  json.close();
  if (lists_all) {
    json.key("emitted").open_list();
    for (const Mutant& mutant : population.mutants) {
      open_mutant(study, mutant, json);
      json.close();
    }
    json.close();
  }
  return std::move(json.close()).finish();
}

}  // namespace sogtest
