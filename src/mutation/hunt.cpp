#include "mutation/hunt.h"

#include <map>

namespace sogtest::mutation {
namespace {

/// The end of the trace that some quarries share, from where they leave the model.
struct Tail {
  Trace events;
  std::vector<std::size_t> quarries;
};

struct Candidate {
  bool resets = false;
  Trace events;
};

/// Where some tails begin, and a shortest way there from the start.
struct Anchor {
  Belief belief;
  Trace way;
};

struct Visit {
  Belief belief;
  std::size_t parent;
  std::size_t distance;
  Event event;
};

Trace way_to(const std::vector<Visit>& visits, std::size_t at) {
  Trace way;
  for (; at != 0; at = visits[at].parent) way.push_back(visits[at].event);
  std::ranges::reverse(way);
  return way;
}

class Hunt {
 public:
  Hunt(const std::vector<Quarry>& quarries, Behaviour& behaviour, Product& product,
       const HuntOptions& options, Budget& budget)
      : quarries_(quarries),
        behaviour_(behaviour),
        product_(product),
        options_(options),
        budget_(budget),
        pack_(quarries, behaviour, product),
        start_(pack_.start()) {
    std::map<std::pair<Belief, Trace>, std::vector<std::size_t>> sharing;
    for (std::size_t quarry = 0; quarry < quarries.size(); ++quarry) {
      const Difference& difference = quarries[quarry].difference;
      const auto split = difference.trace.begin() + static_cast<std::ptrdiff_t>(difference.lead_in);
      Belief belief = start_.belief;
      for (const Event event : std::span(difference.trace.begin(), split))
        belief = product.after(belief, event).value();
      if (tails_.try_emplace(product.core(belief)).second)
        anchors_.push_back({belief, {difference.trace.begin(), split}});
      sharing[{product.core(belief), {split, difference.trace.end()}}].push_back(quarry);
    }
    for (auto& [key, members] : sharing)
      tails_[key.first].push_back({key.second, std::move(members)});
    std::ranges::stable_sort(anchors_, std::greater(),
                             [](const Anchor& a) { return a.way.size(); });
  }

  void run(std::vector<Trace>& traces) {
    traces.emplace_back();
    Pack::Standing now = start_;
    for (std::size_t oldest = 0; oldest < quarries_.size();) {
      if (!pack_.is_alive(oldest)) {
        ++oldest;
        continue;
      }
      Choice best = choose(now, traces.back().size(), oldest);
      if (best.resets && !traces.back().empty()) traces.emplace_back();
      traces.back().insert(traces.back().end(), best.events.begin(), best.events.end());
      if (best.end.exposed.empty()) best.end.exposed.push_back(oldest);  // It has had its chance.
      pack_.retire(best.end);
      now = std::move(best.end);
    }
  }

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): moving a Few allocates nothing.
  struct Choice : Candidate {
    Pack::Standing end;
    double yield = -1;
  };

  Choice choose(const Pack::Standing& now, std::size_t length, std::size_t oldest) {
    constexpr std::size_t max_detour = 8;
    std::vector<Candidate> candidates;
    add_pursuits(now, oldest, candidates);
    const std::size_t by_reset = add_first_tails(candidates) + options_.reset_cost;
    add_near_tails(now.belief, behaviour_.is_plain() ? by_reset + max_detour : 0, candidates);
    Choice best = tried({true, quarries_[oldest].difference.trace}, now);
    for (Candidate& candidate : candidates) {
      if (candidate.events.size() + (candidate.resets ? 0 : length) > options_.max_length) continue;
      Choice other = tried(std::move(candidate), now);
      if (other.yield > best.yield) best = std::move(other);
    }
    return best;
  }

  /// Follows the events, and then the outputs that are due. A tail that lacks a value has no yield.
  Choice tried(Candidate candidate, const Pack::Standing& now) {
    constexpr std::size_t max_due = 8;
    Choice choice{std::move(candidate)};
    choice.end = choice.resets ? start_ : now;
    for (const Event event : choice.events) {
      if (!pack_.advance(choice.end, event)) return choice;
    }
    for (std::size_t due = 0; due < max_due; ++due) {
      const Event next{Event::Kind::output, product_.allowed(choice.end.belief).back()};
      if (next == silence || !pack_.advance(choice.end, next)) break;
      choice.events.push_back(next);
    }
    const std::size_t cost = choice.events.size() + (choice.resets ? options_.reset_cost : 0);
    choice.yield = static_cast<double>(choice.end.exposed.size()) /
                   static_cast<double>(std::max<std::size_t>(cost, 1));
    return choice;
  }

  /// Short ways on to a fault, for a few of the mutants that have left the model's state.
  void add_pursuits(const Pack::Standing& now, std::size_t oldest,
                    std::vector<Candidate>& candidates) {
    constexpr std::size_t max_pursuits = 6;
    const std::size_t stride = now.astray.size() / max_pursuits + 1;
    for (std::size_t at = 0; at < now.astray.size(); at += stride)
      add_pursuit(now.astray[at].quarry, now.astray[at].positions, now.belief, candidates);
    // A net seldom comes back to the very marking that a tail starts from.
    if (!behaviour_.is_plain() && now.astray.empty())
      add_pursuit(oldest, now.model, now.belief, candidates);
  }

  void add_pursuit(std::size_t quarry, const Few<Position>& positions, Belief belief,
                   std::vector<Candidate>& candidates) {
    const Work work = behaviour_.is_plain() ? 3'000 : 100'000;
    PairSearch search(product_, quarries_[quarry].variant(behaviour_), budget_);
    for (const Position position : positions) search.add_root({position, belief}, 0);
    search.run(Allowance(budget_, work));
    if (!search.has_fault()) return;
    Trace events = search.difference().second.trace;
    if (std::ranges::find(candidates, events, &Candidate::events) == candidates.end())
      candidates.push_back({false, std::move(events)});
  }

  void add_tails(Belief anchor, const Candidate& way, std::size_t count,
                 std::vector<Candidate>& candidates) {
    for (const Tail& tail : live_tails(anchor, count)) {
      Trace& events = candidates.emplace_back(way).events;
      events.insert(events.end(), tail.events.begin(), tail.events.end());
    }
  }

  /// The live tails that are nearest to the start. Returns how far that is.
  std::size_t add_first_tails(std::vector<Candidate>& candidates) {
    constexpr std::size_t wanted = 4;
    while (!anchors_.empty() && live_tails(anchors_.back().belief, 1).empty()) anchors_.pop_back();
    if (anchors_.empty()) return 0;
    add_tails(anchors_.back().belief, {true, anchors_.back().way}, wanted, candidates);
    return anchors_.back().way.size();
  }

  /// The live tails that are nearest to here, each with the way to it.
  void add_near_tails(Belief from, std::size_t max_distance, std::vector<Candidate>& candidates) {
    // Once a tail is in sight, those that are much further have no chance.
    constexpr std::size_t slack = 2;
    const std::size_t wanted = candidates.size() + 16;
    std::vector<Visit> visits{{from, 0, 0, silence}};
    ++searches_;
    see(from);
    for (std::size_t at = 0; at < visits.size() && candidates.size() < wanted; ++at) {
      const Visit visit = visits[at];
      if (visit.distance > max_distance) break;
      if (!live_tails(visit.belief, 1).empty()) {
        add_tails(visit.belief, {false, way_to(visits, at)}, wanted - candidates.size(),
                  candidates);
        max_distance = std::min(max_distance, visit.distance + slack);
      }
      if (visit.distance == max_distance || candidates.size() == wanted) continue;
      for (const Move& move : product_.moves(visit.belief)) {
        budget_.spend(2);
        if (move.event != silence && see(move.target))
          visits.push_back({move.target, at, visit.distance + 1, move.event});
      }
    }
  }

  /// Whether this search comes to the belief for the first time.
  bool see(Belief belief) {
    if (index_of(belief) >= last_search_.size()) last_search_.resize(2 * index_of(belief) + 1);
    return std::exchange(last_search_[belief], searches_) != searches_;
  }

  std::span<const Tail> live_tails(Belief belief, std::size_t count) {
    const auto entry = tails_.find(product_.core(belief));
    if (entry == tails_.end()) return {};
    std::vector<Tail>& tails = entry->second;
    for (Tail& tail : tails)
      std::erase_if(tail.quarries, [&](std::size_t quarry) { return !pack_.is_alive(quarry); });
    std::erase_if(tails, [](const Tail& tail) { return tail.quarries.empty(); });
    std::ranges::stable_sort(tails, std::greater(),
                             [](const Tail& t) { return t.quarries.size(); });
    return std::span(tails).first(std::min(count, tails.size()));
  }

  const std::vector<Quarry>& quarries_;
  Behaviour& behaviour_;
  Product& product_;
  const HuntOptions& options_;
  Budget& budget_;
  Pack pack_;
  Pack::Standing start_;
  std::unordered_map<Belief, std::vector<Tail>> tails_;  ///< By core.
  std::vector<Anchor> anchors_;                          ///< The furthest first.
  IdVector<Belief, std::size_t> last_search_;
  std::size_t searches_ = 0;
};

}  // namespace

void hunt(const std::vector<Quarry>& quarries, Behaviour& behaviour, Product& product,
          const HuntOptions& options, Budget& budget, std::vector<Trace>& traces) {
  Hunt(quarries, behaviour, product, options, budget).run(traces);
}

}  // namespace sogtest::mutation
