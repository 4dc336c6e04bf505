#include "oracle/clusters.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "explore/playback.h"
#include "explore/schedule_file.h"

namespace sogtest::exploration::oracle {
namespace {

class NodesInMemory final : public Nodes {
 public:
  NodesInMemory(const Protocol& protocol, Values& values)
      : protocol_(&protocol),
        values_(&values),
        states_(protocol.cluster.nodes.size()),
        queues_(states_.size()) {}

  void post(const Step& step) override { queues_[step.node].push_back(step); }

  Reaction collect(NodeId node) override {
    const Step step = queues_[node].front();
    queues_[node].pop_front();
    if (!step.is_delivery()) states_[node] = {ValueId::null, step.value};
    Moment moment = moment_of(states_[node], step);
    try {
      protocol_->react(moment);
    } catch (const NodeError&) {
      for (auto& queue : queues_) queue.clear();
      throw;
    }
    Reaction reaction{states_[node] = {value(moment.state), value(moment.disk)}};
    for (const auto& [to, message] : moment.sends)
      reaction.sends.push_back({protocol_->cluster.find(to).value(), value(message)});
    for (const std::string& event : moment.events) reaction.events.push_back(value(event));
    return reaction;
  }

  Claim classify(LocalState state, const Step& delivery) override {
    if (!protocol_->classify) return {};
    const auto [kind, constant] = protocol_->classify(moment_of(state, delivery));
    return {kind, value(constant)};
  }

 private:
  ValueId value(const std::string& plain) {
    return values_->intern(plain.empty() ? "null" : '"' + plain + '"');
  }
  std::string text(ValueId id) const {
    const std::string& json = values_->json(id);
    return id == ValueId::null ? "" : json.substr(1, json.size() - 2);
  }
  Moment moment_of(LocalState state, const Step& step) const {
    const Cluster& cluster = protocol_->cluster;
    return {step.kind,
            cluster.name(step.node),
            cluster.name(step.from),
            step.is_delivery() ? text(step.value) : "",
            text(state.memory),
            text(state.disk)};
  }

  const Protocol* protocol_;
  Values* values_;
  PerNode<LocalState> states_;
  PerNode<std::deque<Step>> queues_;
};

class CheckerInMemory final : public Property {
 public:
  CheckerInMemory(const Protocol& protocol, const Values& values)
      : protocol_(&protocol), values_(&values) {}

  Objection judge_outcome(const GlobalState& state) override {
    const auto& rejects = protocol_->rejects;
    if (rejects && rejects(outcome_json(protocol_->cluster, *values_, state))) return "rejected";
    return std::nullopt;
  }

 private:
  const Protocol* protocol_;
  const Values* values_;
};

struct Bench {
  Bench(const Protocol& protocol, Limits limits)
      : nodes(protocol, values),
        budget(limits),
        driver(protocol.cluster, values, nodes, budget),
        property(protocol.model ? conformance_to(protocol.model, values)
                                : std::make_unique<CheckerInMemory>(protocol, values)) {}

  Values values;
  NodesInMemory nodes;
  Budget budget;
  Driver driver;
  std::unique_ptr<Property> property;
};

}  // namespace

Cluster cluster_of(std::size_t nodes, Delivery delivery) {
  Cluster cluster{.delivery = delivery};
  for (std::size_t i = 1; i <= nodes; ++i) cluster.nodes.add({fmt::format("n{}", i)});
  return cluster;
}

Explored explore(const Protocol& protocol, const ExploreOptions& options, Limits limits) {
  Bench bench(protocol, limits);
  Explored result{exploration::explore(bench.driver, *bench.property, bench.budget, options)};
  if (!result.finding) return result;
  const Schedule schedule = schedule_of(*result.finding);
  for (const Step& step : schedule) result.steps.push_back(bench.driver.narrator()(step));
  result.schedule_file = write_schedule(protocol.cluster, bench.values, schedule, "");
  return result;
}

Exploration replay(const Protocol& protocol, const std::string& schedule_file) {
  Bench bench(protocol, {});
  const Schedule schedule =
      read_schedule(protocol.cluster, bench.values, {"s.json", schedule_file});
  return replay_schedule(bench.driver, *bench.property, schedule, ExploreOptions().max_depth);
}

}  // namespace sogtest::exploration::oracle
