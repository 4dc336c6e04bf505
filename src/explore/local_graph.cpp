#include "explore/local_graph.h"

#include <algorithm>

#include <boost/container_hash/hash.hpp>
#include <fmt/core.h>

namespace sogtest::exploration {
namespace {

bool commute(Claim a, Claim b) {
  if (a.kind != b.kind) return false;
  return a.kind == Claim::Kind::increment ||
         (a.kind == Claim::Kind::constant && a.constant == b.constant);
}

std::vector<Send> joined(std::vector<Send> first, const std::vector<Send>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

LocalGraph::LocalGraph(Search& search) : search_(&search) {
  search.begin_run();
  for (Turn& turn : search.driver.start()) {
    starts_.push_back(&add({nullptr, std::move(turn)}));
    real_.add(starts_.back()->target);
  }
}

std::size_t LocalGraph::KeyHash::operator()(const Key& key) const {
  return boost::hash_value(key);
}

LocalGraph::Key LocalGraph::key_of(LocalState state, const Step& step) {
  const auto word = [](auto id) { return static_cast<std::uint32_t>(id); };
  return {word(state.memory), word(state.disk), word(step.node), word(step.from), word(step.value)};
}

LocalGraph::Vertex& LocalGraph::vertex(NodeId node, LocalState state) {
  return vertices_.try_emplace(key_of(state, {.node = node}), Vertex{node, state}).first->second;
}

Claim LocalGraph::claim(const Vertex& at, const Step& delivery) {
  const Key key = key_of(at.state, delivery);
  if (const auto found = claims_.find(key); found != claims_.end()) return found->second;
  search_->hold(bytes_per_entry);
  return claims_[key] = search_->driver.classify(at.state, delivery);
}

LocalGraph::Edge* LocalGraph::known(const Vertex& source, const Step& delivery) const {
  const auto found = deliveries_.find(key_of(source.state, delivery));
  return found == deliveries_.end() ? nullptr : found->second;
}

LocalGraph::Edge& LocalGraph::edge(Vertex& source, const Step& delivery) {
  if (Edge* const found = known(source, delivery)) return *found;
  if (discards(source, delivery))
    return add({&source, {delivery, {source.state}}, Edge::Basis::discard});
  if (auto inferred = by_commutation(source, delivery)) return add(std::move(*inferred));
  return learn(&source, delivery);
}

LocalGraph::Edge& LocalGraph::reboot(const Step& step) {
  const auto found = reboots_.find(key_of({}, step));
  return found != reboots_.end() ? *found->second : learn(nullptr, step);
}

/// Closes a diamond: the delivery after a partner ends where the partner after the delivery does,
/// and sends what is left of all that those two send.
std::optional<LocalGraph::Edge> LocalGraph::by_commutation(Vertex& source, const Step& delivery) {
  const Driver& driver = search_->driver;
  const auto is_unobserved = [](const Edge* e) { return e && e->turn.reaction.events.empty(); };
  for (const Edge* partner : source.in) {
    if (partner->source == nullptr || !is_unobserved(partner)) continue;
    const Step& other = partner->turn.step;
    const Edge* first = known(*partner->source, delivery);
    const Edge* second = is_unobserved(first) ? known(*first->target, other) : nullptr;
    if (!is_unobserved(second)) continue;
    if (driver.cluster().delivery == Delivery::fifo && other.shares_link_with(delivery)) continue;
    if (!commute(claim(*partner->source, delivery), claim(*partner->source, other))) continue;

    std::vector<Send> all = joined(first->turn.reaction.sends, second->turn.reaction.sends);
    driver.normalize(all);
    std::vector<Send> rest = all;
    for (const Send& send : partner->turn.reaction.sends) {
      if (const auto at = std::ranges::find(rest, send); at != rest.end()) rest.erase(at);
    }
    std::vector<Send> reordered = joined(partner->turn.reaction.sends, rest);
    driver.normalize(reordered);
    Edge inferred{
        &source, {delivery, {second->target->state, rest}}, Edge::Basis::commutation, partner};
    if (reordered != all) blame(inferred, false, " the two orders send different messages");
    return inferred;
  }
  return std::nullopt;
}

LocalGraph::Edge& LocalGraph::learn(Vertex* source, const Step& step) {
  if (source == nullptr) search_->begin_run();
  if (source != nullptr && real_[step.node] != source) verify(route_to(*source));
  real_[step.node] = nullptr;
  Edge& learnt = add({source, {step, search_->driver.take(step)}});
  real_[step.node] = learnt.target;
  return learnt;
}

LocalGraph::Edge& LocalGraph::add(Edge edge) {
  Edge& added = edges_.emplace_back(std::move(edge));
  const auto& [step, reaction] = added.turn;
  added.target = &vertex(step.node, reaction.after);
  added.target->in.push_back(&added);
  if (step.kind == Step::Kind::reboot) reboots_[key_of({}, step)] = &added;
  if (added.source != nullptr) {
    added.source->out.push_back(&added);
    deliveries_[key_of(added.source->state, step)] = &added;
  }
  if (added.is_on_trust()) ++search_->semantic->claims;
  search_->hold(sizeof(Edge) + reaction.sends.size() * sizeof(Send) + 3 * bytes_per_entry);
  return added;
}

LocalGraph::Route LocalGraph::route_to(const Vertex& vertex) {
  Route route;
  for (const Vertex* at = &vertex; at != nullptr; at = route.back()->source)
    route.push_back(at->in.front());
  std::ranges::reverse(route);
  return route;
}

void LocalGraph::verify(const Route& route, Renaming* renaming) {
  Driver& driver = search_->driver;
  std::vector<Turn> turns;
  for (const Edge* edge : route) {
    Turn& turn = turns.emplace_back(edge->turn);
    if (renaming != nullptr) turn = {(*renaming)(turn.step), (*renaming)(turn.reaction)};
    driver.normalize(turn.reaction.sends);
    real_[turn.step.node] = nullptr;
  }
  search_->begin_run();
  std::optional<Deviation> deviation;
  try {
    deviation = driver.compare(turns);
  } catch (const NodeError& error) {
    const auto trusted = std::ranges::find_if(route, &Edge::is_on_trust);
    if (trusted == route.end() && renaming == nullptr) throw;
    blame(trusted == route.end() ? *route.back() : **trusted, renaming != nullptr,
          fmt::format(" {}, in these steps:{}", error.what(), driver.narrator().history(turns)));
  }
  if (deviation)
    blame(*route[deviation->turn], renaming != nullptr, driver.describe(turns, *deviation));
  if (renaming != nullptr) return;
  for (Edge* edge : route) {
    if (edge->is_on_trust()) ++search_->semantic->checked_claims;
    edge->is_checked = true;
    real_[edge->target->node] = edge->target;
  }
}

std::string LocalGraph::claim_behind(const Edge& edge) const {
  const Narrator say = search_->driver.narrator();
  if (edge.basis == Edge::Basis::discard) {
    return fmt::format("nothing happens in {} when {}", say(edge.source->state),
                       say(edge.turn.step));
  }
  return fmt::format("in {} it does not matter whether {} before or after {}",
                     say(edge.partner->source->state), say(edge.turn.step),
                     say(edge.partner->turn.step));
}

void LocalGraph::blame(const Edge& edge, bool is_renamed, const std::string& evidence) const {
  const std::string& node = search_->cluster.name(edge.turn.step.node);
  if (is_renamed) {
    throw NodeError(Problem::false_claim,
                    fmt::format("the nodes are declared symmetric, but a run of {} changes when "
                                "their names are swapped:{}",
                                node, evidence));
  }
  if (edge.is_on_trust()) {
    throw NodeError(Problem::false_claim, fmt::format("{} claims that {}, which is false:{}", node,
                                                      claim_behind(edge), evidence));
  }
  throw NodeError(Problem::nondeterministic,
                  fmt::format("{} behaves differently in the same state, so it is not "
                              "deterministic, or does not report all of its state:{}",
                              node, evidence));
}

}  // namespace sogtest::exploration
