#include "upkeep/touched.h"

#include <algorithm>
#include <map>

#include "upkeep/revision.h"

namespace sogtest {
namespace {

/// One side of an edit, on which a test runs.
struct Side {
  explicit Side(const Specification& specification)
      : wire(specification), run(specification.model->start()) {}

  /// Whether the system may take the transition when the tester does its part of `step`.
  bool is_open(TransitionId transition, const Exchange& step) const {
    const std::optional<Stimulus>& own = wire[transition].stimulus;
    const std::optional<Stimulus>& sent = step.stimulus;
    return !own || (sent && own->channel == sent->channel && own->lines == sent->lines &&
                    own->bytes == sent->bytes);
  }

  Wire wire;
  std::unique_ptr<Execution> run;
};

class Comparer {
 public:
  explicit Comparer(const Revision& revision)
      : revision_(revision), before_(revision.before()), after_(revision.after()) {}

  /// The tests must be the same, but for the numbers of their transitions.
  bool judges_alike(const Test& old, const Test& now) {
    if (now.question) {
      return Language(revision_.before()).accepts(*now.question) ==
             Language(revision_.after()).accepts(*now.question);
    }
    before_.run->restart();
    after_.run->restart();
    for (std::size_t step = 0; step < now.path.size(); ++step) {
      if (!revision_.is_unchanged(now.path[step]) || !allows_alike(after_.wire[now.path[step]]))
        return false;
      before_.run->fire(old.path[step]);
      after_.run->fire(now.path[step]);
    }
    return allows_alike({});
  }

 private:
  bool allows_alike(const Exchange& step) const {
    std::ptrdiff_t open_before = 0;
    for (const TransitionId old : before_.run->enabled()) {
      if (!before_.is_open(old, step)) continue;
      const std::optional<TransitionId> now = revision_.successor(old);
      if (!now || !revision_.is_unchanged(*now) || !after_.run->is_enabled(*now)) return false;
      ++open_before;
    }
    const auto is_open_after = [&](TransitionId t) { return after_.is_open(t, step); };
    return open_before == std::ranges::count_if(after_.run->enabled(), is_open_after);
  }

  const Revision& revision_;
  Side before_;
  Side after_;
};

}  // namespace

std::vector<bool> touched_tests(const Suite& before, const Suite& after) {
  const Revision revision(before.specification, after.specification);
  std::vector<bool> is_touched(after.tests.size(), true);
  if (revision.changes_every_test()) return is_touched;

  using Content = std::tuple<Path, TestArguments, std::optional<Symbols>>;
  std::map<Content, const Test*> old_tests;
  for (const Test& old : before.tests) {
    Path path = revision.successors(old.path);
    if (path.size() == old.path.size())
      old_tests[{std::move(path), old.arguments, old.question}] = &old;
  }
  Comparer comparer(revision);
  for (std::size_t i = 0; i < after.tests.size(); ++i) {
    const Test& test = after.tests[i];
    const auto old = old_tests.find({test.path, test.arguments, test.question});
    is_touched[i] = old == old_tests.end() || !comparer.judges_alike(*old->second, test);
  }
  return is_touched;
}

}  // namespace sogtest
