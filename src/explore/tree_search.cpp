// Stateless depth-first search, in which each branch is a new run of the nodes.
//
// `dpor` is Source-DPOR (Abdulla, Aronis, Jonsson, Sagonas, POPL 2014): a state tries one step, and
// others only as races further down call for them, while sleep sets keep any two runs from being
// reorderings of each other. Races say nothing of steps that a fault has disabled, so a state where
// a fault is possible tries every step that is awake.

#include <algorithm>

#include "explore/causality.h"
#include "explore/search.h"
#include "explore/splitter.h"

namespace sogtest::exploration {
namespace {

struct Branching {
  std::vector<Step> wanted;
  /// Every run that could begin with one of these has been covered.
  std::vector<Footprint> asleep;
  bool wants_all = false;

  bool is_asleep(const Step& step) const {
    return std::ranges::find(asleep, step, &Footprint::step) != asleep.end();
  }
  void want_one_of(const std::vector<Step>& steps) {
    const auto is_covered = [&](const Step& step) {
      return is_asleep(step) || std::ranges::find(wanted, step) != wanted.end();
    };
    if (!wants_all && std::ranges::none_of(steps, is_covered)) wanted.push_back(steps.front());
  }
};

class TreeSearch {
 public:
  explicit TreeSearch(Search& search)
      : search_(search),
        reduces_(search.options.strategy == Strategy::dpor),
        splitter_(search.options),
        causality_(search.cluster) {}

  void run() {
    search_.begin_run();
    turns_ = search_.driver.start();
    visit(state_after(search_.cluster, turns_), {}, splitter_.root());
  }

 private:
  void visit(const GlobalState& state, std::vector<Footprint> asleep, Splitter::Share share) {
    if (state.is_quiet()) search_.reach_quiet(state);
    Branching branching = branching_at(state, std::move(asleep), share);
    if (branching.wanted.empty() || search_.cuts_at_depth(state)) return;
    const std::size_t bytes = 3 * state.bytes() + branching.asleep.size() * sizeof(Footprint);
    search_.hold(bytes);
    branchings_.push_back(&branching);
    for (std::size_t done = 0; done < branching.wanted.size(); ++done) {
      const Splitter::Share child = splitter_.next_child(share, branching.wanted.size());
      // Another shard's step must still be taken once, if it is to fall asleep.
      if (child.is_mine || reduces_) follow(state, branching.wanted[done], branching, child);
    }
    branchings_.pop_back();
    search_.release(bytes);
  }

  Branching branching_at(const GlobalState& state, std::vector<Footprint> asleep,
                         Splitter::Share share) const {
    Branching branching{state.enabled(search_.cluster), std::move(asleep)};
    // A sleeper that is observed here may wake up unobserved, and then shows none of its races.
    branching.wants_all = !reduces_ || share.is_top() ||
                          std::ranges::any_of(branching.wanted, &Step::is_fault) ||
                          std::ranges::any_of(branching.asleep, &Footprint::is_observed);
    std::erase_if(branching.wanted, [&](const Step& step) { return branching.is_asleep(step); });
    if (!branching.wants_all && !branching.wanted.empty()) branching.wanted.resize(1);
    return branching;
  }

  void follow(GlobalState state, Step step, Branching& branching, Splitter::Share share) {
    const Reaction reaction = take(step);
    const Footprint footprint(step, reaction);
    std::vector<Footprint> asleep = branching.asleep;
    std::erase_if(asleep,
                  [&](const Footprint& other) { return !are_independent(footprint, other); });
    if (reduces_) {
      branching.asleep.push_back(footprint);
      causality_.push(footprint, state);
      for (const Causality::Race& race : causality_.races_of_last_step())
        branchings_[race.position]->want_one_of(race.initials);
    }
    state.apply(search_.cluster, step, reaction);
    if (share.is_mine) visit(state, std::move(asleep), share);
    if (reduces_) causality_.pop();
    search_.path.pop_back();
  }

  /// Nodes cannot step back, so a new run repeats the path if they have gone beyond it.
  Reaction take(const Step& step) {
    if (const std::size_t on_path = search_.cluster.nodes.size() + search_.path.size();
        turns_.size() > on_path) {
      turns_.resize(on_path);
      search_.begin_run();
      search_.driver.repeat(turns_);
    }
    search_.path.push_back(step);
    turns_.push_back({step, search_.driver.take(step)});
    return turns_.back().reaction;
  }

  Search& search_;
  bool reduces_;
  Splitter splitter_;
  Causality causality_;
  std::vector<Turn> turns_;             ///< Of the current run.
  std::vector<Branching*> branchings_;  ///< One for each state on the path.
};

}  // namespace

void search_tree(Search& search) {
  TreeSearch(search).run();
}

}  // namespace sogtest::exploration
