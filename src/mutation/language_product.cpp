#include "mutation/product.h"
#include "mutation/set_store.h"

namespace sogtest::mutation {
namespace {

/// Both sides are sets of states, as they are before internal steps.
class LanguageProduct final : public Product {
 public:
  LanguageProduct(Behaviour& behaviour, Alphabet& alphabet)
      : model_(behaviour), yes_(alphabet.named("yes")), no_(alphabet.named("no")) {
    for (const LabelId label : alphabet.labels().ids()) {
      if (alphabet[label].input != nothing) symbols_.push_back(alphabet[label].input);
    }
    sort_and_merge(symbols_);
  }

  Pair start(const Variant& mutant) override {
    return {position_of({mutant.initial()}), sets_.insert({model_.initial()})};
  }

  std::span<const Move> moves(Belief belief) override {
    const auto [entry, is_new] = moves_.try_emplace(belief);
    for (std::size_t i = 0; is_new && i < symbols_.size(); ++i) {
      entry->second.push_back({{Event::Kind::input, symbols_[i]},
                               sets_.insert(model_.after(sets_[belief], symbols_[i]))});
    }
    return entry->second;
  }

  std::optional<Belief> after(Belief belief, Event event) override {
    if (event.kind != Event::Kind::input) return std::nullopt;
    return sets_.insert(model_.after(sets_[belief], event.message));
  }

  Few<Position> after(const Variant& mutant, Position position, Event event) override {
    if (event.kind != Event::Kind::input) return {};
    return {position_of(mutant.after(set_at(position), event.message))};
  }

  std::vector<Message> allowed(Belief belief) override { return {answer(model_, sets_[belief])}; }

  std::optional<Message> fault(const Variant& mutant, Pair pair) override {
    const Message given = answer(mutant, set_at(pair.mutant));
    return given == answer(model_, sets_[pair.model]) ? std::nullopt : std::optional(given);
  }

  Few<StateId> states(Position position) override { return model_.closed(set_at(position)); }

  std::size_t bytes() const override {
    return sets_.bytes() + moves_.size() * symbols_.size() * sizeof(Move);
  }

 private:
  Position position_of(Few<StateId> states) {
    return static_cast<Position>(sets_.insert(std::move(states)));
  }
  const Few<StateId>& set_at(Position position) const {
    return sets_[static_cast<Belief>(position)];
  }
  Message answer(const Variant& system, const Few<StateId>& states) const {
    return system.accepts(states) ? yes_ : no_;
  }

  Variant model_;
  Message yes_;
  Message no_;
  std::vector<Message> symbols_;
  SetStore<Belief, StateId> sets_;
  std::unordered_map<Belief, std::vector<Move>> moves_;
};

}  // namespace

std::unique_ptr<Product> language_product(Behaviour& behaviour, Alphabet& alphabet) {
  return std::make_unique<LanguageProduct>(behaviour, alphabet);
}

}  // namespace sogtest::mutation
