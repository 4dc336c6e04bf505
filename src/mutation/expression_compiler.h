#pragma once

#include <map>

#include "mutation/operator.h"
#include "mutation/syntax.h"
#include "support/random.h"

namespace sogtest::mutation {

constexpr Sort truth_sort{Sort::Kind::truth};
constexpr Sort number_sort{Sort::Kind::number};
constexpr Sort text_sort{Sort::Kind::text};

inline std::string unquoted(const Syntax& text) {
  return std::string(text.text.substr(1, text.text.size() - 2));
}

struct Typed {
  Sum sum;
  std::optional<Sort> sort;  ///< `null` has none.
};

/// An object in a slot.
struct Named {
  Slot slot;
  TypeId type;

  Typed typed() const { return {{{slot}}, Sort{Sort::Kind::reference, type}}; }
};

/// Checks the types of one operator's values and queries, and moves each choice in them into an
/// instruction of its own. Calls throw InputError.
class ExpressionCompiler {
 public:
  /// It borrows its arguments.
  ExpressionCompiler(const Source& source, ObjectGraph& graph, Random& random)
      : source_(source), graph_(graph), random_(random) {}

  const Operator& program() const { return program_; }
  Slot new_slot() { return static_cast<Slot>(program_.slot_count++); }
  void emit(Instruction instruction) { program_.instructions.push_back(std::move(instruction)); }
  void give_name(std::string_view name, Named object) { names_[name] = object; }

  [[noreturn]] void fail(const Syntax& at, const std::string& cause) const {
    source_.fail_at(at.text.data(), cause);
  }
  std::string describe(std::optional<Sort> sort) const;
  void expect(const Syntax& at, std::optional<Sort> wanted, std::optional<Sort> found) const;

  TypeId type(const Syntax& name) const;
  const std::vector<Feature>& features_of(TypeId type) const {
    return graph_.types()[type].features;
  }
  Typed follow(Typed from, const Syntax& name, std::string_view noun = "feature") const;
  /// A path begins with a bound name, with `self`, or with a feature of `self`.
  Typed path(const Syntax& syntax, std::optional<Named> self, bool may_be_bound = true) const;
  /// `replaced` is what the value is to be assigned to, if anything.
  Typed sum(const Syntax& syntax, Named self, const Typed* replaced = nullptr);
  Query query(const Syntax& syntax);
  Named choose(Query query);

 private:
  template <class Items>
  std::size_t look_up(const Syntax& name, const Items& items, std::string_view owner,
                      std::string_view noun) const;
  Datum number(const Syntax& syntax, Datum min, Datum max) const;
  Datum random_text(const Syntax& syntax);
  Typed list(const Syntax& syntax);
  Typed constant(const Syntax& syntax);
  Typed operand(const Syntax& syntax, Named self, const Typed* replaced);

  const Source& source_;
  ObjectGraph& graph_;
  Random& random_;
  std::map<std::string_view, Named> names_;
  Operator program_;
};

}  // namespace sogtest::mutation
