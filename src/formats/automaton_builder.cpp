#include "formats/automaton_builder.h"

#include <algorithm>

#include <fmt/core.h>

#include "formats/mealy_label.h"
#include "support/errors.h"

namespace sogtest {
namespace {

/// Sorting by hash reads each id once, where a table would chase a pointer at each probe.
PerTransition<TransitionId> first_with_same_id(const PerTransition<Edge>& edges) {
  std::vector<std::pair<std::size_t, TransitionId>> order;
  for (const TransitionId t : edges.ids())
    order.emplace_back(std::hash<std::string>()(edges[t].id), t);
  std::ranges::sort(order, [&](const auto& a, const auto& b) {
    if (a.first != b.first) return a.first < b.first;
    return std::tie(edges[a.second].id, a.second) < std::tie(edges[b.second].id, b.second);
  });
  PerTransition<TransitionId> first(edges.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto [hash, t] = order[i];
    const bool repeats =
        i > 0 && order[i - 1].first == hash && edges[order[i - 1].second].id == edges[t].id;
    first[t] = repeats ? first[order[i - 1].second] : t;
  }
  return first;
}

}  // namespace

StateId AutomatonBuilder::add_state(State state) {
  const auto id = static_cast<StateId>(drawing_.states.size());
  check_id("state", state.id, states_.try_emplace(state.id, id).second);
  return drawing_.states.add(std::move(state));
}

/// A file can state a long name once, and each edge that it applies to then repeats it in its id.
void AutomatonBuilder::count_names(std::size_t bytes) {
  constexpr std::size_t free_bytes = std::size_t{16} << 20U;
  constexpr std::size_t bytes_per_edge = 4096;
  name_bytes_ += bytes;
  if (name_bytes_ <= free_bytes + bytes_per_edge * drawing_.edges.size()) return;
  throw ModelFault(fmt::format(
      "the edges' labels and ends are longer than the limit of {} bytes an edge, on average",
      bytes_per_edge));
}

void AutomatonBuilder::add_edge(StateId source, std::string_view label, StateId target,
                                std::string id, OptionalDetails details) {
  count_names(id.empty() ? drawing_.states[source].id.size() + label.size() +
                               drawing_.states[target].id.size()
                         : label.size());
  std::string line = on_one_line(label);
  if (line.empty()) {
    if (id.empty()) id = edge_id(drawing_.states[source].id, "", drawing_.states[target].id);
    line = on_one_line(id);
  }
  drawing_.edges.add(
      {source, drawing_.labels.intern(line), target, std::move(id), std::move(details)});
}

std::optional<StateId> AutomatonBuilder::find_state(const std::string& id) const {
  const auto entry = states_.find(id);
  return entry == states_.end() ? std::nullopt : std::optional(entry->second);
}

StateId AutomatonBuilder::state(const std::string& id) const {
  if (const auto found = find_state(id)) return *found;
  throw ModelFault(fmt::format("state {} is not declared", quote(id)));
}

void AutomatonBuilder::refuse_odd_label(const FailAtEdge& fail_at_edge) const {
  struct Kind {
    std::size_t count = 0;
    TransitionId first{};
  };
  Kind slashed;
  Kind plain;
  for (const TransitionId t : drawing_.edges.ids()) {
    const std::string& label = drawing_.labels[drawing_.edges[t].label];
    if (!is_message(label)) continue;
    Kind& kind = split_mealy_label(label) ? slashed : plain;
    if (kind.count++ == 0) kind.first = t;
  }
  const bool slash_is_odd = slashed.count < plain.count;
  const TransitionId odd = slash_is_odd ? slashed.first : plain.first;
  const Edge& edge = drawing_.edges[odd];
  const std::string& source = drawing_.states[edge.source].id;
  const std::string& target = drawing_.states[edge.target].id;
  if (!slash_is_odd && edge.id == edge_id(source, "", target)) {
    fail_at_edge(index_of(odd),
                 fmt::format("the edge from {} to {} has no label, where others have input/output",
                             quote(source), quote(target)));
  }
  fail_at_edge(index_of(odd),
               fmt::format("the label {} has {} /, unlike others, so this may or may not be a "
                           "Mealy machine; say which with --labels mealy, io or call",
                           quote(drawing_.labels[edge.label]), slash_is_odd ? "a" : "no"));
}

void AutomatonBuilder::settle_labels(LabelStyle style) {
  if (style == LabelStyle::mealy) {
    Labels settled;
    IdVector<LabelId, LabelId> renamed;
    for (const LabelId label : drawing_.labels.ids()) {
      const auto step = split_mealy_label(drawing_.labels[label]);
      renamed.add(settled.intern(step ? fmt::format("{}/{}", step->input, step->output)
                                      : drawing_.labels[label]));
    }
    for (Edge& edge : drawing_.edges) edge.label = renamed[edge.label];
    drawing_.labels = std::move(settled);
  }
  drawing_.labels.style = style;
}

void AutomatonBuilder::name_and_merge_edges(const FailAtEdge& fail_at_edge) {
  PerTransition<Edge>& edges = drawing_.edges;
  for (Edge& edge : edges) {
    if (edge.id.empty())
      edge.id = edge_id(drawing_.states[edge.source].id, drawing_.labels[edge.label],
                        drawing_.states[edge.target].id);
  }
  const PerTransition<TransitionId> first = first_with_same_id(edges);
  for (const TransitionId t : edges.ids()) {
    const Edge& a = edges[first[t]];
    const Edge& b = edges[t];
    const bool are_alike = a.source == b.source && a.label == b.label && a.target == b.target &&
                           !a.details && !b.details;
    if (first[t] != t && !are_alike)
      fail_at_edge(index_of(t), "two different edges have the id " + quote(b.id));
  }
  const std::optional<TransitionId> start_edge = drawing_.start_edge;
  std::size_t kept = 0;
  for (const TransitionId t : edges.ids()) {
    if (first[t] != t) continue;
    const auto place = static_cast<TransitionId>(kept++);
    if (place != t) edges[place] = std::move(edges[t]);
    if (start_edge && first[*start_edge] == t) drawing_.start_edge = place;
  }
  edges.resize(kept);
}

AutomatonDrawing AutomatonBuilder::finish(const ReadOptions& options,
                                          const FailAtEdge& fail_at_edge) && {
  if (options.initial) {
    const auto initial = find_state(*options.initial);
    if (!initial) throw InputError("--initial: the model has no state " + quote(*options.initial));
    drawing_.initial = *initial;
    drawing_.start_edge.reset();
  }
  if (const auto style = options.labels ? options.labels : evident_style(drawing_.labels)) {
    settle_labels(*style);
  } else {
    refuse_odd_label(fail_at_edge);
  }
  name_and_merge_edges(fail_at_edge);
  return std::move(drawing_);
}

}  // namespace sogtest
