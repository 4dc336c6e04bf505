#include "report/exploration_diagram.h"

#include <map>

namespace sogtest::exploration {
namespace {

/// Gives each thing that happens a row of its own.
class Draughtsman {
 public:
  Draughtsman(const Cluster& cluster, const Values& values)
      : cluster_(&cluster), values_(&values), state_(cluster) {
    constexpr std::size_t most_rows = 400;
    diagram_.lifelines = cluster.names();
    diagram_.max_rows = most_rows;
  }

  void draw(const Turn& turn) {
    const Step& step = turn.step;
    if (step.is_delivery()) arrive(step);
    if (step.is_fault()) note(step.node, step.kind == Step::Kind::crash ? "crash" : "reboot", true);
    for (const ValueId event : turn.reaction.events) note(step.node, values_->string(event), false);
    std::uint32_t serial = state_.nodes[step.node].sent;
    for (const Send& send : turn.reaction.sends)
      depart({Step::Kind::deliver, send.to, step.node, send.message, serial++});
    state_.apply(*cluster_, step, turn.reaction);
    if (!step.is_fault()) return;
    for (const Step& delivery : state_.pending) {
      if (delivery.is_notice() && !sent_.contains({delivery.from, delivery.serial}))
        depart(delivery);
    }
  }

  void note(NodeId node, std::string text, bool is_highlighted) {
    diagram_.notes.push_back({index_of(node), row_++, std::move(text), is_highlighted});
  }

  /// What is still on its way is left out, as it is neither delivered nor lost.
  SequenceDiagram finish() && {
    for (const Step& delivery : state_.pending) sent_.erase({delivery.from, delivery.serial});
    for (auto& entry : sent_) diagram_.messages.push_back(std::move(entry.second));
    return std::move(diagram_);
  }

 private:
  /// A message is drawn as lost until it arrives.
  void depart(const Step& delivery) {
    sent_[{delivery.from, delivery.serial}] = {
        index_of(delivery.from), index_of(delivery.node),      row_, row_,
        text_of(delivery),       SequenceDiagram::Stroke::lost};
    ++row_;
  }

  void arrive(const Step& delivery) {
    SequenceDiagram::Message& message = sent_.at({delivery.from, delivery.serial});
    message.arrival_row = row_++;
    message.stroke =
        delivery.is_notice() ? SequenceDiagram::Stroke::dashed : SequenceDiagram::Stroke::solid;
  }

  /// Without its quotes, more of a message fits on its arrow.
  std::string text_of(const Step& delivery) const {
    if (delivery.is_notice()) return cluster_->name(delivery.from) + " is down";
    std::string text = values_->json(delivery.value);
    if (text.find('\\') == std::string::npos) std::erase(text, '"');
    return text;
  }

  const Cluster* cluster_;
  const Values* values_;
  GlobalState state_;
  SequenceDiagram diagram_;
  std::map<std::pair<NodeId, std::uint32_t>, SequenceDiagram::Message> sent_;  ///< By serial.
  std::size_t row_ = 0;
};

}  // namespace

SequenceDiagram diagram_of(const Cluster& cluster, const Values& values, const Finding& finding) {
  Draughtsman draughtsman(cluster, values);
  for (const Turn& turn : finding.turns) draughtsman.draw(turn);
  draughtsman.note(finding.turns.back().step.node, finding.reason, true);
  return std::move(draughtsman).finish();
}

}  // namespace sogtest::exploration
