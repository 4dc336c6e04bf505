#include "adapters/checker_process.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include "adapters/process.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

class CheckerProcess final : public Property {
 public:
  CheckerProcess(const Cluster& cluster, const Values& values, Duration timeout)
      : cluster_(&cluster), values_(&values), timeout_(timeout) {}

  Objection judge_outcome(const GlobalState& state) override {
    const std::string& command = *cluster_->checker;
    const auto [status, output] =
        run_filter(command, {cluster_->folder}, outcome_json(*cluster_, *values_, state), timeout_);
    if (!status) {
      throw EnvironmentError(fmt::format("the checker {} did not end within {:g} s", quote(command),
                                         seconds_of(timeout_)));
    }
    if (*status == 0) return std::nullopt;
    if (!WIFEXITED(*status) || WEXITSTATUS(*status) != 1) {
      throw EnvironmentError(
          fmt::format("the checker {} failed ({}); it must exit with 0 to accept, or 1 to reject",
                      quote(command), describe_status(*status)));
    }
    const std::string reason = on_one_line(output.substr(0, valid_utf8_length(output)));
    return reason.empty() ? "the checker rejects the outcome, and prints no reason" : reason;
  }

 private:
  const Cluster* cluster_;
  const Values* values_;
  Duration timeout_;
};

}  // namespace

std::unique_ptr<Property> checker_process(const Cluster& cluster, const Values& values,
                                          Duration timeout) {
  return std::make_unique<CheckerProcess>(cluster, values, timeout);
}

}  // namespace sogtest::exploration
