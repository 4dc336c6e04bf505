// A test case is the product of a test's path with the oracle: a point for each thing that the
// tester may know and have in mind. Points are expanded in the order of their progress, so that
// detours merge with the path again, and all that lies behind can be forgotten.

#include "exports/derivation.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "conformance/session.h"
#include "exports/steering.h"
#include "plan/selection.h"
#include "support/errors.h"

namespace sogtest {
namespace {

using Kind = Branch::Kind;

// Concurrent outputs can come in exponentially many orders. Each planned point earns credit, and
// the other points spend it, so a test case grows in step with its path. A detour that has begun
// may run into debt.
constexpr Work point_cost = 32;
constexpr Work credit_per_planned_point = 8 * point_cost;
constexpr Work max_credit = 2000 * point_cost;

class Derivation {
 public:
  Derivation(Foresight& foresight, Vocabulary& vocabulary, const Wire& wire, const Test& test,
             const TransitionSet& avoided)
      : foresight_(foresight),
        tracker_(foresight.tracker()),
        vocabulary_(vocabulary),
        wire_(wire),
        steering_(foresight, wire, test, avoided),
        result_{test.id} {}

  TestCase run(Budget& budget) && {
    arrive({.point = {.is_planned = true}});
    while (planned_ || !others_.empty()) {
      budget.spend(point_cost);
      expand(*take_next());
    }
    return tidied(std::move(result_));
  }

 private:
  struct Pending {
    PointId id;
    Situation situation;
    Knowledge knowledge;
  };
  struct Known {
    PointId id;
    std::size_t closing_outputs;
  };

  std::string key_of(const Situation& situation) const {
    return fingerprint(situation, tracker_.knowledge(), tracker_.lead(), wire_.bindings(),
                       foresight_.lasting_variables());
  }

  void recall(const Pending& point) {
    if (std::exchange(recalled_, point.id) != point.id) tracker_.recall(point.knowledge);
  }

  std::unique_ptr<Pending> take_next() {
    const bool is_behind =
        !others_.empty() &&
        (!planned_ || others_.begin()->first < planned_->situation.point.progress);
    if (is_behind) return std::move(others_.extract(others_.begin()).mapped());
    credit_ = std::min(max_credit, credit_ + credit_per_planned_point);
    if (others_.empty()) forget_all_before(*planned_);
    return std::move(planned_);
  }

  void forget_all_before(Pending& only) {
    recall(only);
    if (!steering_.start_afresh(only.situation)) return;
    known_.clear();
    known_.emplace(key_of(only.situation), Known{only.id, 0});
    only.knowledge.states = tracker_.states();
  }

  void expand(const Pending& from) {
    recall(from);
    Point point = from.situation.point;
    point.first_branch = static_cast<std::uint32_t>(result_.branches.size());
    if (const std::optional<TransitionId> input = steering_.input_to_send(from.situation)) {
      send(from, *input);
    } else {
      observe(from, point);
    }
    point.branch_count = static_cast<std::uint32_t>(result_.branches.size()) - point.first_branch;
    result_.points[from.id] = point;
    if (point.is_planned && std::ranges::none_of(result_.branches_of(from.id), &Branch::is_planned))
      throw LimitReached("the model does not allow what its path expects");
  }

  void send(const Pending& from, TransitionId transition) {
    const Exchange& exchange = wire_[transition];
    Situation next = from.situation;
    next.point.is_unconfirmed = true;
    next.owes_silence = exchange.expects_silence();
    if (exchange.timeout || next.owes_silence) next.point.patience.raise(exchange.timeout);
    add_branch(from, {Kind::send, exchange.stimulus->channel}, true, next, [&](Branch& branch) {
      branch.sent = foresight_.send(*tracker_.lead(), transition,
                                    steering_.arguments_for(transition, next.point.progress));
      return true;
    });
  }

  void observe(const Pending& from, Point& point) {
    const Offer offer = foresight_.offer();
    const Wish wish = steering_.wish_of(from.situation, offer, point.patience);
    point.patience.is_default |= offer.patience.is_default;
    point.patience.raise(offer.patience.at_least);
    point.patience.is_default |= point.patience.at_least == Duration::zero();
    if (tracker_.left_specification()) point.otherwise = PointId::inconclusive;

    const bool hears_silence = offer.silence && point.unheard == 0;
    const std::size_t channels = wire_.bindings().channel_count();
    StateClosure::Channels awaited = 0;
    for (std::size_t c = 0; c < channels; ++c) awaited |= offer.lines[c].empty() ? 0U : 1U << c;
    awaited &= ~point.unheard;
    if (!hears_silence && awaited != 0) point.unheard = ~awaited;

    Situation heard = from.situation;
    heard.point.is_unconfirmed = heard.owes_silence = false;
    heard.point.unheard = 0;
    heard.point.patience = {};
    heard.closing_outputs += point.is_closing ? 1 : 0;
    for (std::size_t c = 0; c < channels; ++c) {
      if ((point.unheard >> c & 1U) != 0) continue;
      const auto channel = static_cast<Channel>(c);
      receive(from, heard, channel, offer.lines[c], wish.channel == c ? wish.line : std::nullopt);
      if ((awaited & ~(1U << c)) == 0) continue;
      Situation holding = from.situation;
      holding.point.unheard |= 1U << c;
      add_branch(from, {Kind::hold, channel}, false, holding,
                 [](Branch& /*branch*/) { return true; });
    }
    if (hears_silence && point.is_closing) {
      result_.branches.push_back(
          {.kind = Kind::silence, .is_planned = point.is_planned, .next = PointId::pass});
    } else if (hears_silence) {
      add_branch(from, {Kind::silence}, wish.is_silence, heard,
                 [&](Branch& /*branch*/) { return tracker_.heard_silence(); });
    }
  }

  void receive(const Pending& from, const Situation& heard, Channel channel,
               const std::vector<AwaitedId>& offered, std::optional<AwaitedId> wish) {
    const std::vector<ClassId>& classes = vocabulary_.classify(offered);
    const auto wished = std::find_if(classes.rbegin(), classes.rend(), [&](ClassId lines) {
      return wish && std::ranges::count(vocabulary_[lines].all_of, *wish) > 0;
    });
    for (const ClassId lines : classes) {
      add_branch(from, {.kind = Kind::receive, .channel = channel, .lines = lines},
                 wished != classes.rend() && *wished == lines, heard,
                 [&](Branch& /*branch*/) { return foresight_.receive(channel, lines); });
    }
  }

  /// `take` tells the oracle of the branch. A limit ends a detour, but must not cut the plan short.
  template <class Take>
  void add_branch(const Pending& from, Branch branch, bool is_wished, Situation next, Take take) {
    branch.is_planned = next.point.is_planned = is_wished && from.situation.point.is_planned;
    if (next.point.is_closing) branch.next = PointId::pass;
    try {
      if (branch.is_planned || credit_ > (is_wished ? -max_credit : 0)) {
        recall(from);
        recalled_.reset();
        const bool is_allowed = take(branch);
        const bool loses_oracle =
            tracker_.left_specification() && !from.knowledge.left_specification;
        if (is_allowed && (branch.is_planned || !loses_oracle))
          branch.next = arrive(std::move(next));
      }
    } catch (const InputError&) {
      if (from.situation.point.is_planned) throw;
    } catch (const LimitReached&) {
      if (branch.is_planned) throw;
    } catch (const std::overflow_error&) {
      if (branch.is_planned) throw;
    }
    if (branch.is_planned && branch.next == PointId::inconclusive)
      throw LimitReached("the model's own answers lead away from its path");
    result_.branches.push_back(branch);
  }

  /// The point for what the oracle knows now.
  PointId arrive(Situation situation) {
    if (!situation.point.is_closing && !steering_.steer(situation, credit_))
      return PointId::inconclusive;
    if (situation.closing_outputs == Session::max_closing_outputs) return PointId::pass;
    const bool is_planned = situation.point.is_planned;
    const auto [entry, is_new] = known_.try_emplace(
        key_of(situation),
        Known{static_cast<PointId>(result_.points.size()), situation.closing_outputs});
    const PointId id = entry->second.id;
    if (!is_planned) credit_ -= point_cost + std::ssize(entry->first) / 8;
    // Outputs that go round and round have shown all that they can.
    if (entry->second.closing_outputs < situation.closing_outputs) return PointId::pass;
    if (is_new) result_.points.add({});
    if (!is_new && !is_planned) return id;
    if (!is_new) claim(id);
    const std::size_t progress = situation.point.progress;
    auto pending =
        std::make_unique<Pending>(Pending{id, std::move(situation), tracker_.knowledge()});
    recalled_ = id;
    if (is_planned) {
      planned_ = std::move(pending);
    } else {
      others_.emplace(progress, std::move(pending));
    }
    return id;
  }

  /// The plan has come to a point that a detour found first.
  void claim(PointId id) {
    if (result_.points[id].is_planned) throw LimitReached("its path goes round in a circle");
    std::erase_if(others_, [&](const auto& entry) { return entry.second->id == id; });
  }

  Foresight& foresight_;
  Tracker& tracker_;
  Vocabulary& vocabulary_;
  const Wire& wire_;
  Steering steering_;

  TestCase result_;
  std::unordered_map<std::string, Known> known_;
  std::unique_ptr<Pending> planned_;
  std::multimap<std::size_t, std::unique_ptr<Pending>> others_;  ///< By progress.
  std::optional<PointId> recalled_;  ///< The point whose knowledge the oracle still has.
  Work credit_ = max_credit;
};

TestCase derive(const Test& test, Foresight& foresight, const Wire& wire, Vocabulary& vocabulary,
                const TransitionSet& avoided, Budget& budget) {
  if (!test.question) return Derivation(foresight, vocabulary, wire, test, avoided).run(budget);
  const Specification question = Language(wire.specification()).asking(*test.question);
  const Wire own_wire(question);
  const Moves moves(own_wire);
  Foresight own(moves, vocabulary);
  return derive({test.id, {TransitionId{}}}, own, own_wire, vocabulary, TransitionSet(1), budget);
}

/// The labels that the system sees, if some steps are hidden from it and none has values. Tests
/// with the same ones make the same test case.
std::optional<std::vector<LabelId>> outward_form(const Test& test,
                                                 const Specification& specification) {
  std::vector<LabelId> labels;
  for (const TransitionId transition : test.path) {
    if (!specification.action(transition).is_internal())
      labels.push_back(specification.model->label(transition));
  }
  if (labels.size() == test.path.size() || !test.arguments.empty()) return std::nullopt;
  return labels;
}

}  // namespace

TestCases derive_test_cases(const Suite& suite, const Wire& wire, Budget& budget) {
  const TransitionSet avoided(wire.model().transition_count(),
                              select_transitions(wire.model(), "avoid", suite.options.avoid));
  const Moves moves(wire);
  TestCases result;
  Foresight foresight(moves, result.vocabulary);
  budget.set_stage("deriving test cases");
  std::map<std::vector<LabelId>, std::size_t> derived;
  std::size_t bytes = 0;
  for (const Test& test : suite.tests) {
    const std::size_t own = result.cases.size();
    auto form = outward_form(test, wire.specification());
    const std::size_t first = form ? derived.try_emplace(std::move(*form), own).first->second : own;
    try {
      result.cases.push_back(
          first != own ? result.cases[first]
                       : derive(test, foresight, wire, result.vocabulary, avoided, budget));
    } catch (const TimeLimitReached&) {
      throw;
    } catch (const std::runtime_error& cause) {
      throw InputError(fmt::format("test {} cannot be exported: {}", test.id, cause.what()));
    }
    TestCase& added = result.cases.back();
    added.id = test.id;
    bytes += added.points.size() * sizeof(Point) + added.branches.size() * sizeof(Branch);
    if (bytes > budget.memory_limit()) budget.exceed_memory();
  }
  return result;
}

}  // namespace sogtest
