#include "suite/lengthening.h"

#include <algorithm>

#include "plan/splitting.h"
#include "suite/guarded_model.h"
#include "suite/near_search.h"

namespace sogtest {
namespace {

class Lengthener {
 public:
  Lengthener(const Suite& suite, Firings owed)
      : model_(guarded_model(suite.specification)),
        options_(suite.options),
        tests_(suite.tests),
        owed_(std::move(owed)),
        search_(*model_) {
    for (const Test& test : tests_) {
      search_.allow(test.path);
      ends_.push_back(search_.after({}, test.path));
    }
  }

  /// The dearest label goes first, as the ways to it often pass the others.
  std::vector<Test> run() && {
    std::multimap<std::size_t, LabelId, std::greater<>> by_price;
    for (const auto& entry : owed_) by_price.emplace(ways_to(entry.first).price, entry.first);
    for (const auto& entry : by_price) serve(entry.second);
    return std::move(tests_);
  }

 private:
  /// The first `steps` steps of a test.
  struct Start {
    std::size_t steps;
    std::size_t test;
    auto operator<=>(const Start&) const = default;
  };
  /// How a label can fire once more, other than by going on where a test ends.
  struct Ways {
    Path new_test;
    /// If it is no dearer than that: a way from the end of `before_loop` back to there.
    Path loop;
    Start before_loop{};
    std::size_t price = 0;
  };

  bool is_open(std::size_t test) const { return tests_[test].id.empty(); }
  std::size_t room_in(std::size_t test) const {
    return is_open(test) ? options_.max_length.value_or(SIZE_MAX) - tests_[test].path.size() : 0;
  }
  std::span<const TransitionId> steps_of(Start start) const {
    return std::span(tests_[start.test].path).first(start.steps);
  }

  Path route_to(LabelId label, const Snapshot& start, std::size_t max_length) {
    return search_.route(start, max_length, [&](TransitionId last, const Snapshot& /*reached*/) {
      return model_->label(last) == label;
    });
  }

  /// Shortest first.
  std::vector<Start> starts_that_end_in(LabelId label) const {
    std::vector<Start> starts;
    for (std::size_t test = 0; test < tests_.size(); ++test) {
      for (std::size_t step = 0; step < tests_[test].path.size(); ++step) {
        if (model_->label(tests_[test].path[step]) == label) starts.push_back({step + 1, test});
      }
    }
    std::sort(starts.begin(), starts.end());
    return starts;
  }

  Ways ways_to(LabelId label) {
    constexpr std::size_t starts_tried = 8;
    std::vector<Start> starts = starts_that_end_in(label);
    const std::span<const TransitionId> known = steps_of(starts.front());
    Ways ways{route_to(label, {}, known.size())};
    if (ways.new_test.empty()) {
      ways.new_test = without_loops(*model_->start(), known.first(known.size() - 1));
      ways.new_test.push_back(known.back());
    }
    ways.price = ways.new_test.size() + static_cast<std::size_t>(options_.reset_cost);
    // A loop keeps the state, but these two criteria also depend on the way to it.
    if (options_.criterion == Criterion::pairs || options_.criterion == Criterion::complete)
      return ways;
    std::erase_if(starts, [&](Start start) { return room_in(start.test) == 0; });
    starts.resize(std::min(starts.size(), starts_tried));
    for (const Start start : starts) {
      const Snapshot here = search_.after({}, steps_of(start));
      const std::size_t longest = ways.loop.empty() ? ways.price : ways.price - 1;
      Path loop = search_.route(here, std::min(longest, room_in(start.test)),
                                [&](TransitionId last, const Snapshot& reached) {
                                  return model_->label(last) == label && reached == here;
                                });
      if (loop.empty()) continue;
      ways.price = loop.size();
      ways.loop = std::move(loop);
      ways.before_loop = start;
    }
    return ways;
  }

  void serve(LabelId label) {
    if (owed_[label] == 0) return;
    const Ways ways = ways_to(label);
    // A loop is best, as the test goes on to look at what it has done.
    const std::size_t worth = ways.loop.empty() ? ways.price : ways.price - 1;
    for (std::size_t test = 0; test < tests_.size(); ++test) extend(test, label, worth);

    Path loops;
    while (owed_[label] > 0 && !ways.loop.empty() &&
           loops.size() + ways.loop.size() <= room_in(ways.before_loop.test))
      append(ways.loop, loops);
    Path& path = tests_[ways.before_loop.test].path;
    path.insert(path.begin() + static_cast<std::ptrdiff_t>(ways.before_loop.steps), loops.begin(),
                loops.end());

    while (owed_[label] > 0) {
      append(ways.new_test, tests_.emplace_back().path);
      ends_.push_back(search_.after({}, ways.new_test));
      extend(tests_.size() - 1, label,
             ways.new_test.size() + static_cast<std::size_t>(options_.reset_cost));
    }
  }

  /// Goes on from the test's end, while the label is at most `worth` steps away.
  void extend(std::size_t test, LabelId label, std::size_t worth) {
    while (owed_[label] > 0) {
      const Path route = route_to(label, ends_[test], std::min(worth, room_in(test)));
      if (route.empty()) return;
      append(route, tests_[test].path);
      ends_[test] = search_.after(ends_[test], route);
    }
  }

  void append(const Path& steps, Path& path) {
    for (const TransitionId transition : steps) {
      path.push_back(transition);
      const auto entry = owed_.find(model_->label(transition));
      if (entry != owed_.end() && entry->second > 0) --entry->second;
    }
  }

  std::shared_ptr<const Model> model_;
  const PlanOptions& options_;
  std::vector<Test> tests_;
  std::vector<Snapshot> ends_;  ///< For each test.
  Firings owed_;
  NearSearch search_;
};

}  // namespace

std::vector<Test> lengthened(const Suite& suite, Firings owed) {
  return owed.empty() ? suite.tests : Lengthener(suite, std::move(owed)).run();
}

}  // namespace sogtest
