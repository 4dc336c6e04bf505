#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_set>

#include "mutation/behaviour.h"
#include "mutation/objects.h"
#include "suite/suite.h"

namespace sogtest::mutation {

/// Numbers a mutant's states or places: the model's, whose objects are in a row, and then its own.
template <class Id>
struct Numbering {
  std::size_t first_drawn;
  std::size_t drawn_count;
  std::vector<ObjectId> created;

  Id operator()(Datum object) const {
    const std::size_t offset = index_of(object) - first_drawn;
    if (offset < drawn_count) return static_cast<Id>(offset);
    const auto rank = std::ranges::find(created, static_cast<ObjectId>(object)) - created.begin();
    return static_cast<Id>(drawn_count + rank);
  }
};

/// What is known of a mutant without running it beside the model.
struct Clue {
  bool conforms = false;
  /// A path of the model whose last step the mutant cannot take; empty if none is known.
  Path refused;
};

/// The model under mutation: what hides its formalism from operators and from scoring.
class Subject {
 public:
  virtual ~Subject() = default;

  ObjectGraph& objects() { return objects_; }
  Alphabet& alphabet() { return alphabet_; }
  const Alphabet& alphabet() const { return alphabet_; }

  virtual std::vector<Source> shipped_operators() const = 0;
  /// Nothing if the edits leave no valid model.
  virtual std::optional<Patch> patch_of(const Edits& edits) = 0;
  virtual std::string describe(const Patch& patch) const = 0;
  /// The mutant as a model of its own.
  virtual std::unique_ptr<Model> build(const Patch& patch) const = 0;

  /// It borrows this and the budget.
  virtual std::unique_ptr<Behaviour> behaviour(Budget& budget) const = 0;
  /// The same, but a mutant has few states and may do more than it really can; null if there is
  /// none such for this patch.
  virtual std::unique_ptr<Behaviour> blurred_behaviour(const Patch& /*patch*/,
                                                       Budget& /*budget*/) const {
    return nullptr;
  }
  /// Whether the patch alone shows that the mutant conforms.
  virtual bool plainly_conforms(const Patch& /*patch*/) const { return false; }
  /// What the planner's proofs and searches say, for about that much work each.
  virtual Clue investigate(const Patch& /*patch*/, Work /*work*/, Budget& /*budget*/) const {
    return {};
  }

 protected:
  static constexpr TypeId symbol_type{0};
  static constexpr TypeId input_type{1};
  static constexpr TypeId output_type{2};

  /// The graph has the types of symbols, inputs and outputs, and then `own_types`.
  Subject(const Specification& specification, const std::vector<ObjectType>& own_types);

  const ObjectGraph& graph() const { return objects_; }
  /// Null for an internal label.
  Datum symbol_of(LabelId label) const { return symbols_[label]; }
  /// The label of an object that has a symbol; nothing if that has no name.
  std::optional<LabelId> label_of(const Edits& edits, ObjectId owner, std::size_t feature);
  /// Adds the objects of a type whose feature refers to one of the targets.
  void add_referrers(TypeId type, std::size_t feature, const std::vector<ObjectId>& targets,
                     std::vector<ObjectId>& referrers) const;
  /// The symbols whose label may have changed.
  std::vector<ObjectId> touched_symbols(const Edits& edits) const;
  /// Borrows the name of a state or a place of the model, and returns it as a value.
  Datum take_name(const std::string& text);
  /// The names of a mutant's new states or places, with primes added where they are taken.
  std::vector<std::string> new_names(const Patch& patch) const;

 private:
  ObjectGraph objects_;
  Alphabet alphabet_;
  IdVector<LabelId, Datum> symbols_;
  IdVector<ObjectId, LabelId> labels_;  ///< Of the symbols.
  std::unordered_set<std::string_view> names_;
};

// The suite must outlive its subject.

std::unique_ptr<Subject> automaton_subject(const Suite& suite, Budget& budget);
std::unique_ptr<Subject> net_subject(const Suite& suite);

}  // namespace sogtest::mutation
