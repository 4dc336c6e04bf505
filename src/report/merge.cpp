#include "report/merge.h"

#include <fmt/format.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

class Merger {
 public:
  explicit Merger(const Suite& suite)
      : suite_(suite),
        positions_(positions_by_id(suite)),
        tests_(suite.tests.size()),
        proved_(suite.specification.model->transition_count()) {}

  void add(const std::string& file, Results results) {
    const auto refuse = [&](const std::string& cause) {
      throw InputError(fmt::format("{}: {}", file, cause));
    };
    if (merged_.has_run() && results.shard_count != merged_.shard_count) {
      refuse(fmt::format("this is one of {}, but {} is one of {}",
                         count_of(results.shard_count, "shard"), files_.begin()->second,
                         merged_.shard_count));
    }
    merged_.shard_count = results.shard_count;
    if (const auto [earlier, is_new] = files_.try_emplace(results.shard, file); !is_new) {
      refuse(fmt::format("shard {} of {} is also in {}", results.shard, results.shard_count,
                         earlier->second));
    }
    for (TestResult& test : results.run.tests) {
      std::optional<TestResult>& slot = tests_[positions_.at(test.id)];
      if (slot) refuse(fmt::format("test {} has a result already", quote(test.id)));
      slot = std::move(test);
    }
    for (const TransitionId transition : results.run.proved) proved_.insert(transition);
    merged_.reruns.merge(results.reruns);
    is_partial_ |= results.is_partial;
  }

  MergedRun finish() && {
    for (std::size_t shard = 1; shard <= merged_.shard_count; ++shard) {
      if (!files_.contains(shard)) merged_.missing_shards.push_back(shard);
    }
    // Nothing says which tests a missing shard would have chosen, so none is taken as left out.
    const bool is_all_there = merged_.missing_shards.empty();
    const bool may_leave_out = !merged_.has_run() || (is_partial_ && is_all_there);
    const std::string reason =
        is_all_there ? "no results for this test" : merged_.describe_missing();

    const Model& model = *suite_.specification.model;
    TransitionSet aimed_at(model.transition_count());
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      const Test& test = suite_.tests[i];
      if (!tests_[i] && may_leave_out) {
        merged_.left_out.push_back(test.id);
        continue;
      }
      merged_.run.tests.push_back(std::move(tests_[i]).value_or(
          TestResult{.id = test.id, .verdict = Verdict::not_run, .reason = reason}));
      for (const TransitionId transition : test.path) aimed_at.insert(transition);
    }
    for (const TransitionId t : model.transitions()) {
      if (aimed_at.contains(t))
        (proved_.contains(t) ? merged_.run.proved : merged_.run.unproved).push_back(t);
    }
    return std::move(merged_);
  }

 private:
  const Suite& suite_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::vector<std::optional<TestResult>> tests_;
  TransitionSet proved_;
  std::map<std::size_t, std::string> files_;  ///< By shard.
  bool is_partial_ = false;
  MergedRun merged_;
};

}  // namespace

std::string MergedRun::rerun(const std::string& id) const {
  const auto entry = reruns.find(id);
  return entry == reruns.end() ? "" : entry->second;
}

std::string MergedRun::describe_missing() const {
  constexpr std::size_t most_named = 10;
  if (missing_shards.empty()) return "";
  if (missing_shards.size() > most_named)
    return fmt::format("no results for {} of the {} shards", missing_shards.size(), shard_count);
  return fmt::format("no results for shard{} {} of {}", missing_shards.size() > 1 ? "s" : "",
                     fmt::join(missing_shards, ", "), shard_count);
}

MergedRun merge_results(const Suite& suite, const std::string& fingerprint,
                        const std::vector<Source>& files) {
  Merger merger(suite);
  for (const Source& file : files) merger.add(file.name, read_results(file, suite, fingerprint));
  return std::move(merger).finish();
}

}  // namespace sogtest
