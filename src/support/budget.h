#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace sogtest {

/// A machine-independent measure of effort: about one arc or table entry looked at.
using Work = std::int64_t;

struct Limits {
  double seconds = 600;
  std::size_t megabytes = 900;
};

/// Counts the work of a run. Algorithms decide by work and bytes alone, so that their results do
/// not depend on load; the clock only ever stops them.
class Budget {
 public:
  using Progress = std::function<void(const std::string& stage, double seconds)>;

  explicit Budget(Limits limits = {}, Progress progress = {});

  /// Throws TimeLimitReached once the time is up.
  void spend(Work work) {
    spent_ += work;
    if (spent_ >= next_poll_) poll();
  }
  void spend_on(std::size_t items) { spend(static_cast<Work>(items)); }
  Work spent() const { return spent_; }
  /// If the clock has stopped any stage, the cause that it gave.
  const std::optional<std::string>& time_out() const { return time_out_; }

  std::size_t memory_limit() const { return limits_.megabytes << 20U; }
  // The memory limit is shared out, as a search may run while diagrams wait for their next turn.
  // A search gets half of what is left, because its arrays double as they grow.
  std::size_t bytes_for_nodes() const { return percent_of_memory(42); }
  std::size_t bytes_for_caches() const { return percent_of_memory(34); }
  std::size_t bytes_for_search() const { return percent_of_memory(12); }
  [[noreturn]] void exceed_memory() const;

  /// Lets the run use this part of its time limit, keeping the rest for a later stage.
  void allow_time_share(double share) { share_ = share; }
  void set_stage(std::string stage) { stage_ = std::move(stage); }

 private:
  void poll();
  std::size_t percent_of_memory(std::size_t percent) const {
    return memory_limit() / 100 * percent;
  }

  Limits limits_;
  Progress progress_;
  std::string stage_;
  std::optional<std::string> time_out_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double share_ = 1;
  Work spent_ = 0;
  Work next_poll_ = 0;
};

/// A part of a budget, set aside for one attempt.
class Allowance {
 public:
  Allowance(const Budget& budget, Work work) : budget_(&budget), end_(budget.spent() + work) {}
  bool is_spent() const { return budget_->spent() >= end_; }

  static constexpr Work unlimited = Work{1} << 60;

 private:
  const Budget* budget_;
  Work end_;
};

}  // namespace sogtest
