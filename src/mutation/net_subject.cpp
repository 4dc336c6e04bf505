#include <fmt/format.h>

#include "model/firing_rule.h"
#include "mutation/net_refusal.h"
#include "mutation/net_shortcuts.h"
#include "mutation/shipped.h"
#include "mutation/subject.h"
#include "support/text.h"

namespace sogtest::mutation {
namespace {

constexpr TypeId place_type{3};
constexpr TypeId transition_type{4};
constexpr TypeId arc_type{5};
enum PlaceFeature : std::uint8_t { place_name, tokens };
enum TransitionFeature : std::uint8_t { transition_name, symbol };
enum ArcFeature : std::uint8_t { arc_place, arc_transition, kind, weight };

/// Indexed by ArcKind.
constexpr std::array<std::string_view, 5> kind_names{"take", "give", "read", "inhibit", "reset"};

class NetSubject final : public Subject {
 public:
  explicit NetSubject(const Suite& suite)
      : Subject(suite.specification, types()),
        net_(dynamic_cast<const PetriNet&>(*suite.specification.model)),
        drawing_(net_.drawing()),
        first_place_(graph().size()),
        first_transition_(first_place_ + drawing_.places.size()),
        shortcuts_(net_, suite, alphabet()) {
    for (const Place& place : drawing_.places)
      objects().add({place_type, {take_name(place.id), place.tokens}});
    for (const TransitionId t : net_.transitions())
      objects().add({transition_type, {objects().intern(net_.id(t)), symbol_of(net_.label(t))}});
    for (const TransitionId t : net_.transitions()) {
      for (const Arc& arc : drawing_.transitions[t].arcs) {
        const Datum name = objects().intern(std::string(kind_names.at(index_of(arc.kind))));
        objects().add({arc_type,
                       {datum_of(first_place_ + index_of(arc.place)),
                        datum_of(first_transition_ + index_of(t)), name, arc.weight}});
      }
    }
  }

  std::vector<Source> shipped_operators() const override { return {net_operators()}; }

  std::optional<Patch> patch_of(const Edits& edits) override {
    Patch patch;
    const std::vector<ObjectId> places = edits.touched(place_type);
    Numbering<PlaceId> place_of{first_place_, drawing_.places.size(), places};
    std::erase_if(place_of.created, [&](ObjectId place) { return !edits.is_created(place); });
    if (!add_places(edits, places, place_of, patch)) return std::nullopt;

    std::vector<ObjectId> arcs = edits.touched(arc_type);
    add_referrers(arc_type, arc_place, places, arcs);
    for (const ObjectId id : touched_transitions(edits, arcs)) {
      const TransitionId t = edits.is_created(id)
                                 ? no_transition
                                 : static_cast<TransitionId>(index_of(id) - first_transition_);
      if (!edits[id].is_removed) {
        const auto label = label_of(edits, id, symbol);
        auto own_arcs = arcs_of(edits, id, place_of);
        if (!label || !own_arcs) return std::nullopt;
        AddedTransition added{t, *label, effects_of(*own_arcs, drawing_.places), {*own_arcs}};
        if (t != no_transition && is_unchanged(added)) continue;
        patch.transitions.push_back(std::move(added));
      }
      if (t != no_transition) patch.removed.push_back(t);
    }
    sort_and_merge(patch.transitions);
    return patch;
  }

  std::string describe(const Patch& patch) const override {
    const std::vector<std::string> names = new_names(patch);
    std::vector<std::string> parts;
    for (const TransitionId t : patch.removed) {
      if (std::ranges::count(patch.transitions, t, &AddedTransition::replaces) == 0)
        parts.push_back("without " + net_.id(t));
    }
    for (const AddedTransition& added : patch.transitions) parts.push_back(describe(added, names));
    for (const Change& change : patch.tokens)
      parts.push_back(fmt::format("{} starts with {}", name_of(PlaceId{change.slot}, names),
                                  count_of(change.value, "token")));
    return fmt::format("{}", fmt::join(parts, "; "));
  }

  std::unique_ptr<Model> build(const Patch& patch) const override {
    NetDrawing mutant{drawing_.places};
    for (const std::string& name : new_names(patch)) mutant.places.add({name});
    for (const Change& change : patch.tokens)
      mutant.places[PlaceId{change.slot}].tokens = change.value;
    for (const TransitionId t : net_.transitions()) {
      if (!std::ranges::binary_search(patch.removed, t))
        mutant.transitions.add(drawing_.transitions[t]);
    }
    for (const AddedTransition& added : patch.transitions) {
      std::string id = added.replaces == no_transition ? "extra" : net_.id(added.replaces);
      while (std::ranges::count(mutant.transitions, id, &Transition::id) > 0) id += '\'';
      mutant.transitions.add({std::move(id), alphabet().labels()[added.label], added.arcs.value});
    }
    // A file must have a transition; this one changes nothing.
    if (mutant.transitions.empty()) mutant.transitions.add({"idle", "delta"});
    return std::make_unique<PetriNet>(std::move(mutant));
  }

  std::unique_ptr<Behaviour> behaviour(Budget& budget) const override {
    return net_behaviour(net_, no_maximum, alphabet(), budget);
  }

  std::unique_ptr<Behaviour> blurred_behaviour(const Patch& patch, Budget& budget) const override {
    const auto ceiling = shortcuts_.ceiling_for(patch);
    return ceiling ? net_behaviour(net_, *ceiling, alphabet(), budget) : nullptr;
  }

  bool plainly_conforms(const Patch& patch) const override {
    return shortcuts_.plainly_conforms(patch);
  }

  Clue investigate(const Patch& patch, Work work, Budget& budget) const override {
    return shortcuts_.is_driven_alike(patch) ? seek_refusal(net_, patch, work, budget) : Clue();
  }

 private:
  static std::vector<ObjectType> types() {
    const Feature named{"name", {Sort::Kind::text}};
    const Sort number{Sort::Kind::number};
    return {{"Place", {named, {"tokens", number, 0}}},
            {"Transition", {named, {"symbol", {Sort::Kind::reference, symbol_type}}}},
            {"Arc",
             {{"place", {Sort::Kind::reference, place_type}, null, true},
              {"transition", {Sort::Kind::reference, transition_type}, null, true},
              {"kind", {Sort::Kind::text}},
              {"weight", number, 1}}}};
  }

  bool is_drawn(PlaceId place) const { return index_of(place) < drawing_.places.size(); }

  /// Returns false if a place cannot hold its tokens. A removed place only loses its arcs.
  bool add_places(const Edits& edits, const std::vector<ObjectId>& touched,
                  const Numbering<PlaceId>& place_of, Patch& patch) const {
    for (const ObjectId id : touched) {
      const PlaceId place = place_of(datum_of(id));
      const Place before = is_drawn(place) ? drawing_.places[place] : Place{};
      const Tokens count = edits.read(id, tokens);
      if (count < 0 || count > before.capacity.value_or(max_stated_tokens)) return false;
      if (count != before.tokens)
        patch.tokens.push_back({static_cast<std::uint32_t>(place), count});
      if (!is_drawn(place))
        patch.new_names.value.push_back(graph().text(edits.read(id, place_name)));
    }
    return true;
  }

  std::vector<ObjectId> touched_transitions(const Edits& edits,
                                            const std::vector<ObjectId>& arcs) const {
    std::vector<ObjectId> ids = edits.touched(transition_type);
    add_referrers(transition_type, symbol, touched_symbols(edits), ids);
    for (const ObjectId arc : arcs) {
      const Datum before = edits.is_created(arc) ? null : graph()[arc].values[arc_transition];
      for (const Datum owner : {before, edits.read(arc, arc_transition)}) {
        if (owner != null) ids.push_back(static_cast<ObjectId>(owner));
      }
    }
    sort_and_merge(ids);
    return ids;
  }

  /// Nothing if an arc has no such kind, or a weight below 1. One with no kind takes.
  std::optional<std::vector<Arc>> arcs_of(const Edits& edits, ObjectId transition,
                                          const Numbering<PlaceId>& place_of) const {
    std::vector<ObjectId> ids = edits.touched(arc_type);
    add_referrers(arc_type, arc_transition, {transition}, ids);
    sort_and_merge(ids);
    std::vector<Arc> arcs;
    for (const ObjectId id : ids) {
      const Datum place = edits.read(id, arc_place);
      if (edits[id].is_removed || place == null) continue;
      if (edits.read(id, arc_transition) != datum_of(transition)) continue;
      const std::string name = lower_case(graph().text(edits.read(id, kind)));
      const auto* const known = std::ranges::find(kind_names, name.empty() ? "take" : name);
      if (known == kind_names.end()) return std::nullopt;
      if (edits.is_touched(id) && edits.read(id, weight) < 1) return std::nullopt;
      arcs.push_back({static_cast<ArcKind>(known - kind_names.begin()), place_of(place),
                      edits.read(id, weight)});
    }
    return arcs;
  }

  bool is_unchanged(const AddedTransition& added) const {
    return has_same_label(added) &&
           std::ranges::equal(added.effects, net_.net().effects(added.replaces));
  }

  bool has_same_label(const AddedTransition& added) const {
    const LabelId before = net_.label(added.replaces);
    return added.label == before ||
           (alphabet()[added.label].is_internal() && alphabet()[before].is_internal());
  }

  std::string name_of(PlaceId place, const std::vector<std::string>& names) const {
    return is_drawn(place) ? net_.id(place) : names[index_of(place) - drawing_.places.size()];
  }

  std::string describe(const AddedTransition& added, const std::vector<std::string>& names) const {
    const bool is_new = added.replaces == no_transition;
    std::vector<Arc> lost = is_new ? std::vector<Arc>() : drawing_.transitions[added.replaces].arcs;
    std::vector<std::string> parts;
    const auto add = [&](std::string_view verb, const Arc& arc) {
      parts.push_back(fmt::format("{} {} {}{}", verb, kind_names.at(index_of(arc.kind)),
                                  name_of(arc.place, names),
                                  arc.weight == 1 ? "" : fmt::format("*{}", arc.weight)));
    };
    if (is_new || !has_same_label(added))
      parts.push_back("labelled " + alphabet().labels()[added.label]);
    for (const Arc& arc : added.arcs.value) {
      if (const auto kept = std::ranges::find(lost, arc); kept != lost.end()) {
        lost.erase(kept);
      } else {
        add("with", arc);
      }
    }
    for (const Arc& arc : lost) add("without", arc);
    return fmt::format("{} {}", is_new ? "a new transition" : net_.id(added.replaces),
                       fmt::join(parts, ", "));
  }

  const PetriNet& net_;
  const NetDrawing& drawing_;
  std::size_t first_place_;
  std::size_t first_transition_;
  NetShortcuts shortcuts_;
};

}  // namespace

std::unique_ptr<Subject> net_subject(const Suite& suite) {
  return std::make_unique<NetSubject>(suite);
}

}  // namespace sogtest::mutation
