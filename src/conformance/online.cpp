#include "conformance/online.h"

#include "conformance/shrink.h"

namespace sogtest {
namespace {

using Outcome = Session::Outcome;
using Stop = OnlineResult::Stop;

class OnlineTest {
 public:
  OnlineTest(const Specification& specification, const Connector& connect,
             const OnlineOptions& options)
      : specification_(specification),
        connect_(connect),
        options_(options),
        wire_(specification, options.keeps_marks),
        moves_(wire_),
        session_(moves_, connect, options.timeout),
        pilot_(session_, wire_, options.seed),
        random_(options.seed) {}

  OnlineResult run() && {
    constexpr int max_attempts = 8;
    constexpr int max_idle_walks = 10;
    std::vector<TransitionId> all;
    for (const TransitionId transition : wire_.model().transitions()) all.push_back(transition);
    if (!options_.walks_at_random) pilot_.want(all, max_attempts);
    pilot_.limit_steps(options_.steps.value_or(SIZE_MAX));
    std::optional<Stop> stop;
    for (int idle_walks = 0; !stop; ++result_.resets) {
      const std::size_t before = pilot_.steps();
      const Outcome outcome = walk();
      if (outcome == Outcome::failed) result_.failure = session_.failure();
      if (outcome == Outcome::unsure)
        std::tie(result_.doubts, result_.doubt) = std::pair(result_.doubts + 1, session_.doubt());
      if (outcome != Outcome::as_planned) session_.abandon();
      idle_walks = pilot_.steps() == before ? idle_walks + 1 : 0;
      stop = result_.failure                ? Stop::failure
             : idle_walks == max_idle_walks ? Stop::impasse
                                            : reason_to_stop();
    }
    result_.stop = *stop;
    result_.verdict = verdict();
    result_.steps = pilot_.steps();
    result_.proved = session_.tracker().proved().members();
    if (result_.failure) reproduce();
    return std::move(result_);
  }

 private:
  Verdict verdict() const {
    if (result_.failure) return Verdict::fail;
    const Stop goal = options_.coverage ? Stop::coverage
                      : options_.steps  ? Stop::steps
                                        : Stop::time;
    return result_.stop == goal && result_.doubts < result_.resets ? Verdict::pass
                                                                   : Verdict::inconclusive;
  }

  bool is_time_up() const {
    return options_.seconds &&
           seconds_of(std::chrono::steady_clock::now() - start_) >= *options_.seconds;
  }

  std::optional<Stop> reason_to_stop() {
    const std::size_t proved = session_.tracker().proved().size();
    if (options_.coverage && 100 * proved >= *options_.coverage * wire_.model().transition_count())
      return Stop::coverage;
    if (options_.steps && pilot_.steps() >= *options_.steps) return Stop::steps;
    return is_time_up() ? std::optional(Stop::time) : std::nullopt;
  }

  /// One walk from a reset. Its length is bounded, which bounds memory and the failure to shrink.
  /// Random walks start short, as some states are never left.
  Outcome walk() {
    constexpr std::size_t longest = 10'000;
    const std::size_t first = pilot_.steps();
    const bool steers = !pilot_.wanted().empty();
    const std::size_t length =
        steers ? longest : 1 + random_.below(std::min(longest, 16 + first / 8));
    const auto is_long_enough = [&] { return pilot_.steps() - first >= length; };
    Outcome outcome = session_.begin();
    while (Session::can_go_on(outcome) && !reason_to_stop() && !is_long_enough()) {
      const std::optional<Outcome> next = steers ? pilot_.steer() : pilot_.wander();
      // What cannot be reached from the initial state is not worth another reset.
      if (!next && pilot_.steps() == first) pilot_.want({}, 0);
      if (!next) break;
      outcome = *next;
      if ((steers && pilot_.wanted().empty()) || session_.tracker().left_specification()) break;
    }
    return Session::can_go_on(outcome) ? session_.end(steers || reason_to_stop()) : outcome;
  }

  void reproduce() {
    const TransitionSet none(wire_.model().transition_count());
    TestRunner runner(moves_, connect_, options_.timeout, none);
    Reproduction found =
        shrink(*result_.failure, wire_.model(), runner, [this] { return !is_time_up(); });
    result_.failure = std::move(found.failure);
    result_.failure->fails_alone = found.is_confirmed;
    Suite& suite = result_.reproduction.emplace(Suite{specification_, {.seed = options_.seed}});
    suite.coverage.covered =
        TransitionSet(wire_.model().transition_count(), found.test.path).size();
    suite.tests.push_back(std::move(found.test));
    check_and_name_tests(suite);
  }

  const Specification& specification_;
  const Connector& connect_;
  const OnlineOptions& options_;
  Wire wire_;
  Moves moves_;
  Session session_;
  Pilot pilot_;
  Random random_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  OnlineResult result_;
};

}  // namespace

OnlineResult test_online(const Specification& specification, const Connector& connect,
                         const OnlineOptions& options) {
  return OnlineTest(specification, connect, options).run();
}

}  // namespace sogtest
