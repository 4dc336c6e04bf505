#include "mutation/runnable_product.h"

#include <deque>
#include <map>

namespace sogtest::mutation {
namespace {

/// Positions in `ValueFlow::names`.
using Names = std::set<std::size_t>;

/// A belief is one of the inner product, with the variables that have a value by then.
class RunnableProduct final : public Product {
 public:
  RunnableProduct(std::unique_ptr<Product> inner, const ValueFlow& flow, const Model& model,
                  const Alphabet& alphabet)
      : inner_(std::move(inner)) {
    for (const TransitionId t : model.transitions()) {
      const Meaning& meaning = alphabet[model.label(t)];
      const ValueFlow::Role& role = flow.role(t);
      needs_[{meaning.input, meaning.output}].insert(role.needs.begin(), role.needs.end());
      if (meaning.input != nothing) note_gifts({Event::Kind::input, meaning.input}, role.gives);
      if (meaning.output != nothing) note_gifts({Event::Kind::output, meaning.output}, role.gives);
    }
  }

  Pair start(const Variant& mutant) override {
    const Pair first = inner_->start(mutant);
    return {first.mutant, belief_of({first.model, {}})};
  }

  std::span<const Move> moves(Belief belief) override {
    Entry& entry = entries_[index_of(belief)];
    if (entry.moves) return *entry.moves;
    std::vector<Move> found;
    for (const Move& move : inner_->moves(core(belief))) {
      if (const auto target = follow(belief, move)) found.push_back({move.event, *target});
    }
    bytes_ += found.size() * sizeof(Move);
    return entry.moves.emplace(std::move(found));
  }

  std::optional<Belief> after(Belief belief, Event event) override {
    const std::optional<Belief> target = inner_->after(core(belief), event);
    return target ? follow(belief, {event, *target}) : std::nullopt;
  }

  Few<Position> after(const Variant& mutant, Position position, Event event) override {
    return inner_->after(mutant, position, event);
  }
  std::vector<Message> allowed(Belief belief) override { return inner_->allowed(core(belief)); }
  std::optional<Message> fault(const Variant& mutant, Pair pair) override {
    return inner_->fault(mutant, {pair.mutant, core(pair.model)});
  }
  Belief core(Belief belief) const override { return entries_[index_of(belief)].key->first; }
  Few<StateId> states(Position position) override { return inner_->states(position); }
  std::size_t bytes() const override { return inner_->bytes() + bytes_; }

 private:
  using Key = std::pair<Belief, Names>;
  struct Entry {
    const Key* key;
    std::optional<std::vector<Move>> moves;
  };

  /// An event gives only what every step that shows it gives.
  void note_gifts(Event event, const Names& names) {
    Names& common = gifts_.try_emplace(event, names).first->second;
    std::erase_if(common, [&](std::size_t name) { return !names.contains(name); });
  }

  Belief belief_of(Key key) {
    constexpr std::size_t bytes_per_belief = 150;
    constexpr std::size_t bytes_per_name = 48;
    const auto [at, is_new] =
        beliefs_.try_emplace(std::move(key), static_cast<Belief>(entries_.size()));
    if (is_new) {
      entries_.push_back({&at->first});
      bytes_ += bytes_per_belief + bytes_per_name * at->first.second.size();
    }
    return at->second;
  }

  /// An input waits also for the values that its answers need.
  bool has_values_for(const Move& move, const Names& given) {
    const auto can_run = [&](Message input, Message output) {
      const auto entry = needs_.find({input, output});
      return entry == needs_.end() || std::ranges::includes(given, entry->second);
    };
    const Message message = move.event.message;
    if (move.event.kind == Event::Kind::output) return can_run(nothing, message);
    return can_run(message, nothing) &&
           std::ranges::all_of(inner_->allowed(move.target),
                               [&](Message answer) { return can_run(message, answer); });
  }

  /// Takes a move of the inner product.
  std::optional<Belief> follow(Belief from, const Move& move) {
    Names given = entries_[index_of(from)].key->second;
    if (!has_values_for(move, given)) return std::nullopt;
    if (const auto entry = gifts_.find(move.event); entry != gifts_.end())
      given.insert(entry->second.begin(), entry->second.end());
    return belief_of({move.target, std::move(given)});
  }

  std::unique_ptr<Product> inner_;
  std::map<std::pair<Message, Message>, Names> needs_;  ///< By a step's input and output.
  std::map<Event, Names> gifts_;
  std::map<Key, Belief> beliefs_;
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Product> runnable_product(std::unique_ptr<Product> inner, const ValueFlow& flow,
                                          const Model& model, const Alphabet& alphabet) {
  if (flow.names().empty()) return inner;
  return std::make_unique<RunnableProduct>(std::move(inner), flow, model, alphabet);
}

}  // namespace sogtest::mutation
