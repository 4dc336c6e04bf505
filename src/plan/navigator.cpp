#include "plan/navigator.h"

#include <set>

#include "model/net_execution.h"
#include "model/petri_net.h"
#include "plan/search.h"

namespace sogtest {

/// Directed search, for nets whose concurrency is too much for a breadth-first one.
class Navigator::NetSearch {
 public:
  explicit NetSearch(Net net) : net_(std::move(net)), search_(net_, budget_, random_) {}

  std::optional<Path> route(const Marking& from, TransitionSet wanted) {
    constexpr int attempts = 8;
    const Work work = 1'000'000 + 300 * static_cast<Work>(net_.size());
    for (int attempt = 0; attempt < attempts; ++attempt) {
      const auto goal = search_.relaxation().nearest(from, wanted);
      if (!goal) break;
      if (Path path; search_.find(from, *goal, {work}, path) == Search::Result::found) return path;
      wanted.erase(*goal);
    }
    return std::nullopt;
  }

 private:
  Net net_;
  Budget budget_{{.seconds = std::numeric_limits<double>::infinity()}};
  Random random_{1};
  Search search_;
};

Navigator::Navigator(const Model& model) : model_(&model), avoided_(model.transition_count()) {}

Navigator::~Navigator() = default;

void Navigator::avoid(TransitionId transition) {
  if (avoided_.insert(transition)) net_search_.reset();
}

void Navigator::avoid_nothing() {
  if (!avoided_.empty()) net_search_.reset();
  avoided_.clear();
}

std::optional<Path> Navigator::route(Execution& run, const TransitionSet& wanted) {
  constexpr std::size_t work_before_directed_search = 2'000;
  constexpr std::size_t work_for_other_models = 4'000'000;
  const auto* net = dynamic_cast<const PetriNet*>(model_);
  const Snapshot start = run.save();
  bool was_cut = false;
  auto path = nearest(
      run, wanted, net != nullptr ? work_before_directed_search : work_for_other_models, was_cut);
  if (path || !was_cut || net == nullptr) return path;
  if (!net_search_) {
    net_search_ = std::make_unique<NetSearch>(
        net->net().filtered([&](TransitionId t) { return !avoided_.contains(t); }));
  }
  run.restore(start);
  return net_search_->route(dynamic_cast<const NetExecution&>(run).marking(), wanted);
}

std::optional<Path> Navigator::nearest(Execution& run, const TransitionSet& wanted,
                                       std::size_t max_work, bool& was_cut) const {
  struct Visit {
    const Snapshot* state;
    std::size_t parent;
    TransitionId step;
  };
  std::set<Snapshot> seen{run.save()};
  std::vector<Visit> visits{{&*seen.begin(), 0, {}}};
  std::size_t work = 0;
  for (std::size_t next = 0; next < visits.size(); ++next) {
    run.restore(*visits[next].state);
    std::vector<TransitionId> enabled(run.enabled().begin(), run.enabled().end());
    std::erase_if(enabled, [&](TransitionId t) { return avoided_.contains(t); });
    if (const auto goal =
            std::ranges::find_if(enabled, [&](TransitionId t) { return wanted.contains(t); });
        goal != enabled.end()) {
      Path path{*goal};
      for (std::size_t at = next; at != 0; at = visits[at].parent) path.push_back(visits[at].step);
      std::ranges::reverse(path);
      return path;
    }
    for (const TransitionId transition : enabled) {
      run.restore(*visits[next].state);
      run.fire(transition);
      const auto [state, is_new] = seen.insert(run.save());
      if (is_new) visits.push_back({&*state, next, transition});
      if ((was_cut = (work += 1 + state->size()) > max_work)) return std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace sogtest
