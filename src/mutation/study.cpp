#include "mutation/study.h"

#include <fmt/format.h>

#include "mutation/judging.h"
#include "mutation/killing.h"
#include "support/errors.h"
#include "support/pattern.h"
#include "support/text.h"

namespace sogtest::mutation {
namespace {

std::vector<Operator> all_operators(Subject& subject, const StudyOptions& options) {
  std::vector<Operator> operators;
  for (const Source& source : subject.shipped_operators()) {
    std::ranges::move(read_operators(source, subject.objects(), options.seed),
                      std::back_inserter(operators));
  }
  for (Operator& program : operators) program.is_shipped = true;
  std::map<std::string, std::string> files_by_name;
  for (const Source& source : options.operator_files) {
    for (Operator& own : read_operators(source, subject.objects(), options.seed)) {
      if (const auto [entry, is_new] = files_by_name.try_emplace(own.name, source.name); !is_new)
        throw InputError(fmt::format("both {} and {} have an operator {}", entry->second,
                                     source.name, quote(own.name)));
      std::erase_if(operators, [&](const Operator& other) { return other.name == own.name; });
      operators.push_back(std::move(own));
    }
  }
  return operators;
}

std::vector<Operator> chosen_operators(Subject& subject, const StudyOptions& options) {
  std::vector<Operator> operators = all_operators(subject, options);
  std::vector<std::string> names;
  for (const Operator& program : operators) names.push_back(program.name);
  std::vector<Pattern> patterns;
  for (const std::string& text : options.only) {
    const Pattern& pattern = patterns.emplace_back(text);
    if (std::ranges::none_of(names, [&](const std::string& name) { return pattern.matches(name); }))
      throw InputError(fmt::format("--only {} matches no operator; this model has {}", quote(text),
                                   fmt::join(names, ", ")));
  }
  std::erase_if(operators, [&](const Operator& program) {
    const auto fits = [&](const Pattern& pattern) { return pattern.matches(program.name); };
    return !patterns.empty() && std::ranges::none_of(patterns, fits);
  });
  return operators;
}

void note_what_is_left(Study& study, const std::set<std::string>& unset) {
  const Score score = score_of(study.population);
  if (score[Fate::undecided] > 0) {
    study.limits.push_back(
        fmt::format("the search for a test gave up on {}; a higher --effort may settle more",
                    count_of(score[Fate::undecided], "mutant")));
  }
  const std::size_t left = score[Fate::survived] + score[Fate::strayed];
  if (!study.before || left == 0) return;
  std::string& limit = study.limits.emplace_back(
      fmt::format("no test was found that catches {}", count_of(left, "survivor")));
  if (!unset.empty()) {
    limit += fmt::format(
        "; a test would use ${{{}}} without a value, so let the model or the setup give one first",
        fmt::join(unset, "}, ${"));
  }
}

}  // namespace

std::size_t Study::added_steps() const {
  std::size_t steps = 0;
  for (const Test& test : std::span(suite->tests).subspan(before.value().tests))
    steps += test.question ? test.question->size() : test.path.size();
  return steps;
}

Study study_suite(Suite suite, const StudyOptions& options, Budget& budget) {
  const Effort effort{options.effort};
  Study study{.suite = std::make_unique<Suite>(std::move(suite)), .seed = options.seed};
  const bool is_net =
      dynamic_cast<const PetriNet*>(study.suite->specification.model.get()) != nullptr;
  study.subject = is_net ? net_subject(*study.suite) : automaton_subject(*study.suite, budget);
  Subject& subject = *study.subject;
  const std::vector<Operator> operators = chosen_operators(subject, options);
  const std::size_t limit = options.max_mutants.value_or(is_net ? StudyOptions::net_mutants
                                                                : StudyOptions::automaton_mutants);
  const auto attempt = [&](const std::function<void()>& stage) {
    try {
      if (!study.was_cut) stage();
    } catch (const LimitReached& reached) {
      study.limits.emplace_back(reached.what());
      study.was_cut = true;
    }
  };
  attempt([&] { breed(subject, operators, limit, options.seed, budget, study.population); });
  bool model_strays = false;
  std::set<std::string> unset;
  attempt([&] {
    budget.set_stage("running the tests on each mutant");
    Judge judge(subject, *study.suite, effort, budget);
    model_strays = judge.model_strays();
    judge.judge(study.population, options.max_mutants ? Allowance::unlimited : effort.in_all(),
                options.seed);
  });
  if (options.kills) {
    study.before = {score_of(study.population), study.suite->tests.size()};
    for (std::size_t i = 0; i < study.population.mutants.size(); ++i) {
      if (study.population.mutants[i].is_survivor()) study.before->survivors.push_back(i);
    }
    attempt([&] {
      unset = kill_survivors(study.population, subject, *study.suite, effort, model_strays, budget);
    });
  }
  if (!study.was_cut) note_what_is_left(study, unset);
  return study;
}

}  // namespace sogtest::mutation
