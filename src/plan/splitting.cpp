#include "plan/splitting.h"

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

namespace sogtest {

Path without_loops(Execution& run, std::span<const TransitionId> path) {
  using Visits = std::map<Snapshot, std::size_t>;
  run.restart();
  Visits visits{{run.save(), 0}};
  std::vector<Visits::iterator> after_step;
  Path direct;
  for (const TransitionId transition : path) {
    run.fire(transition);
    direct.push_back(transition);
    const auto [visit, is_new] = visits.try_emplace(run.save(), direct.size());
    if (is_new) after_step.push_back(visit);
    direct.resize(visit->second);
    for (; after_step.size() > direct.size(); after_step.pop_back())
      visits.erase(after_step.back());
  }
  return direct;
}

void split_paths(const Model& model, std::size_t count, std::vector<Path>& paths) {
  // Each further piece goes to the path whose pieces are the longest.
  std::vector<std::size_t> pieces(paths.size(), 1);
  std::priority_queue<std::pair<std::size_t, std::size_t>> longest;
  for (std::size_t i = 0; i < paths.size(); ++i) longest.emplace(paths[i].size(), i);
  for (std::size_t total = paths.size();
       total < count && !longest.empty() && longest.top().first > 1; ++total) {
    const std::size_t i = longest.top().second;
    longest.pop();
    longest.emplace(paths[i].size() / ++pieces[i], i);
  }

  const auto run = model.start();
  std::vector<Path> result;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::span<const TransitionId> path = paths[i];
    Path piece;
    for (std::size_t n = 0; n < pieces[i]; ++n) {
      const std::size_t first = path.size() * n / pieces[i];
      const std::size_t last = path.size() * (n + 1) / pieces[i];
      if (n > 0) {
        Path approach = without_loops(*run, std::span(piece).first(piece.size() - 1));
        approach.push_back(piece.back());
        if (approach.size() < piece.size())
          result.push_back(std::exchange(piece, std::move(approach)));
      }
      std::ranges::copy(path.subspan(first, last - first), std::back_inserter(piece));
    }
    result.push_back(std::move(piece));
  }
  paths = std::move(result);
}

}  // namespace sogtest
