#include "mutation/operator.h"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "model/net.h"
#include "mutation/syntax.h"
#include "support/random.h"
#include "support/text.h"

namespace sogtest::mutation {
namespace {

using Kind = Syntax::Kind;
using Parts = std::span<const Syntax>;

constexpr Sort truth_sort{Sort::Kind::truth};
constexpr Sort number_sort{Sort::Kind::number};
constexpr Sort text_sort{Sort::Kind::text};

std::string unquoted(const Syntax& text) {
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

/// Checks the types of one operator, and moves each choice into an instruction of its own.
class Compiler {
 public:
  Compiler(const Source& source, ObjectGraph& graph, Random& random)
      : source_(source), graph_(graph), random_(random) {}

  Operator compile(std::string name, std::string fault, Parts statements) && {
    result_ = {std::move(name), std::move(fault)};
    for (const Syntax& part : statements) {
      statement(part);
      if (result_.instructions.size() > Operator::max_instructions)
        fail(part, fmt::format("an operator may have at most {} choices and changes",
                               Operator::max_instructions));
    }
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(const Syntax& at, const std::string& cause) const {
    source_.fail_at(at.text.data(), cause);
  }
  Slot new_slot() { return static_cast<Slot>(result_.slot_count++); }
  void emit(Instruction instruction) { result_.instructions.push_back(std::move(instruction)); }

  std::string describe(std::optional<Sort> sort) const {
    constexpr std::array names{"true or false", "a number", "a text"};
    if (!sort) return "null";
    if (sort->kind != Sort::Kind::reference) return names.at(index_of(sort->kind));
    return fmt::format("an object of type {}", graph_.types()[sort->type].name);
  }

  void expect(const Syntax& at, std::optional<Sort> wanted, std::optional<Sort> found) const {
    const Sort known = wanted.value_or(found.value_or(Sort{Sort::Kind::reference}));
    if (wanted && found ? wanted != found : known.kind != Sort::Kind::reference)
      fail(at, fmt::format("expected {}, but found {}", describe(wanted), describe(found)));
  }

  /// The position of the type or feature with this name, in any letter case.
  template <class Items>
  std::size_t look_up(const Syntax& name, const Items& items, std::string_view owner,
                      std::string_view noun) const {
    std::vector<std::string> names;
    for (const auto& item : items) {
      if (lower_case(item.name) == lower_case(name.text)) return names.size();
      names.emplace_back(item.name);
    }
    fail(name, fmt::format("{} has no {} {}, only {}", owner, noun, quote(name.text),
                           fmt::join(names, ", ")));
  }

  TypeId type(const Syntax& name) const {
    return static_cast<TypeId>(look_up(name, graph_.types(), "this kind of model", "type"));
  }

  Typed follow(Typed from, const Syntax& name, std::string_view noun = "feature") const {
    if (!from.sort || from.sort->kind != Sort::Kind::reference)
      fail(name, fmt::format("-> needs an object, but follows {}", describe(from.sort)));
    const ObjectType& owner = graph_.types()[from.sort->type];
    const std::size_t feature = look_up(name, owner.features, owner.name, noun);
    from.sum.front().features.push_back(feature);
    return {std::move(from.sum), owner.features[feature].sort};
  }

  /// A path begins with a bound name, with `self`, or with a feature of `self`.
  Typed path(const Syntax& syntax, std::optional<Named> self, bool may_be_bound = true) const {
    const Syntax& first = syntax.parts.front();
    const auto bound = names_.find(first.text);
    Typed result;
    if (bound != names_.end() && may_be_bound) {
      result = bound->second.typed();
    } else if (!self) {
      fail(first, fmt::format("no statement before this binds the name {}", quote(first.text)));
    } else if (lower_case(first.text) == "self") {
      result = self->typed();
    } else {
      result = follow(self->typed(), first, "feature or bound name");
    }
    for (const Syntax& name : Parts(syntax.parts).subspan(1)) result = follow(result, name);
    return result;
  }

  /// A feature that can be written.
  Typed place(const Syntax& syntax, Named self) const {
    return path(syntax, self, syntax.parts.size() > 1);
  }

  Datum number(const Syntax& syntax, Datum min, Datum max) const {
    Datum value = 0;
    const auto error = std::from_chars(syntax.text.begin(), syntax.text.end(), value).ec;
    if (error != std::errc() || value < min || value > max)
      fail(syntax, fmt::format("{} is not from {} to {}", quote(syntax.text), min, max));
    return value;
  }

  Datum random_text(const Syntax& syntax) {
    constexpr Datum max_length = 1000;
    const Datum min = number(syntax.parts[0], 1, max_length);
    const Datum max = number(syntax.parts[1], min, max_length);
    std::string text(min + random_.below(max - min + 1), ' ');
    for (char& letter : text) letter = random_.pick(std::string_view("abcdefghijklmnopqrstuvwxyz"));
    return graph_.intern(text);
  }

  Typed list(const Syntax& syntax) {
    ChooseValue choice{new_slot()};
    const std::optional<Sort> sort = constant(syntax.parts.front()).sort;
    for (const Syntax& item : syntax.parts) {
      const Typed value = constant(item);
      expect(item, sort, value.sort);
      choice.values.push_back(value.sum.front().constant);
    }
    emit(choice);
    return {{{choice.slot}}, sort};
  }

  Typed constant(const Syntax& syntax) {
    const auto of = [](Datum value, Sort sort) { return Typed{{{.constant = value}}, sort}; };
    switch (syntax.kind) {
      case Kind::number:
        return of(number(syntax, -max_stated_tokens, max_stated_tokens), number_sort);
      case Kind::text:
        return of(graph_.intern(unquoted(syntax)), text_sort);
      case Kind::random_text:
        return of(random_text(syntax), text_sort);
      case Kind::truth:
        return of(lower_case(syntax.text) == "true" ? 1 : 0, truth_sort);
      default:
        return {{Term{}}, std::nullopt};
    }
  }

  /// `replaced` is what the value is to be assigned to, if anything.
  Typed operand(const Syntax& syntax, Named self, const Typed* replaced) {
    if (syntax.kind == Kind::path) return path(syntax, self);
    if (syntax.kind == Kind::list) return list(syntax);
    if (syntax.kind == Kind::one) return choose(query(syntax)).typed();
    if (syntax.kind != Kind::other) return constant(syntax);
    if (replaced == nullptr) fail(syntax, "other can only be assigned; compare with one, or <>");
    Query others = query(syntax);
    others.conditions.push_back({{{others.slot}}, replaced->sum, false});
    return choose(std::move(others)).typed();
  }

  Typed sum(const Syntax& syntax, Named self, const Typed* replaced = nullptr) {
    constexpr std::size_t max_terms = 100;
    if (syntax.parts.size() > 2 * max_terms)
      fail(syntax, fmt::format("a sum may have at most {} terms", max_terms));
    Typed result = operand(syntax.parts.front(), self, replaced);
    for (std::size_t at = 2; at < syntax.parts.size(); at += 2) {
      Typed next = operand(syntax.parts[at], self, replaced);
      expect(syntax, number_sort, result.sort);
      expect(syntax.parts[at], number_sort, next.sort);
      next.sum.front().is_negated = syntax.parts[at - 1].text == "-";
      result.sum.push_back(next.sum.front());
    }
    return result;
  }

  Query query(const Syntax& syntax) {
    const Named self{new_slot(), type(syntax.parts.front())};
    Query result{self.slot, self.type};
    for (const Syntax& comparison : Parts(syntax.parts).subspan(1)) {
      Typed left = sum(comparison.parts[0], self);
      Typed right = sum(comparison.parts[2], self);
      expect(comparison.parts[2], left.sort, right.sort);
      result.conditions.push_back(
          {std::move(left.sum), std::move(right.sum), comparison.parts[1].text == "="});
    }
    return result;
  }

  Named choose(Query query) {
    const Named chosen{query.slot, query.type};
    emit(ChooseObject{std::move(query)});
    return chosen;
  }

  Slot copy(Sum value) {
    const Slot slot = new_slot();
    emit(Copy{slot, std::move(value)});
    return slot;
  }

  Named target(const Syntax& syntax) {
    if (syntax.kind == Kind::one) return choose(query(syntax));
    Typed bound = path(syntax, std::nullopt);
    if (!bound.sort || bound.sort->kind != Sort::Kind::reference)
      fail(syntax, "expected an object, but found " + describe(bound.sort));
    return {copy(std::move(bound.sum)), bound.sort->type};
  }

  void write(const Syntax& at, const Typed& target, Sum value) {
    if (target.sum.front().features.empty()) fail(at, "only a feature can be changed");
    emit(Assign{target.sum.front(), std::move(value)});
  }

  void assign(const Typed& target, const Syntax& value, Named self) {
    Typed given = sum(value, self, &target);
    expect(value, target.sort, given.sort);
    write(value, target, std::move(given.sum));
  }

  void change(const Syntax& syntax, Named self) {
    const Typed first = place(syntax.parts[0], self);
    if (syntax.kind == Kind::assignment) {
      assign(first, syntax.parts[1], self);
    } else if (syntax.kind == Kind::reverse) {
      expect(syntax, truth_sort, first.sort);
      Term negated = first.sum.front();
      negated.is_negated = true;
      write(syntax, first, {{.constant = 1}, negated});
    } else {
      const Typed second = place(syntax.parts[1], self);
      expect(syntax.parts[1], first.sort, second.sort);
      const Slot kept = copy(first.sum);
      write(syntax, first, second.sum);
      write(syntax, second, {{kept}});
    }
  }

  Named create(const Syntax& syntax) {
    const Named self{new_slot(), type(syntax.parts.front())};
    emit(Create{self.slot, self.type});
    std::set<std::vector<std::size_t>> given;
    for (const Syntax& part : Parts(syntax.parts).subspan(1)) {
      change(part, self);
      const Term written = place(part.parts[0], self).sum.front();
      if (written.slot == self.slot) given.insert(written.features);
    }
    const std::vector<Feature>& features = graph_.types()[self.type].features;
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
      if (!features[feature].is_required || given.contains({feature})) continue;
      const Named any = choose({new_slot(), features[feature].sort.type});
      emit(Assign{{self.slot, {feature}}, any.typed().sum});
    }
    return self;
  }

  Named bind(const Syntax& name, const Syntax& command) {
    if (is_among(lower_case(name.text), {"self", "null", "true", "false", "one", "other", "all"}))
      fail(name, quote(name.text) + " is a keyword, and cannot be bound");
    return names_[name.text] = statement(command);
  }

  /// Returns the object that the statement is about.
  Named statement(const Syntax& syntax) {
    const Syntax& first = syntax.parts.front();
    if (syntax.kind == Kind::binding) return bind(first, syntax.parts[1]);
    if (syntax.kind == Kind::create) return create(syntax);
    if (first.kind == Kind::all) {
      const Query victims = query(first);
      emit(RemoveAll{victims});
      return {victims.slot, victims.type};
    }
    const Named self = target(syntax.parts[syntax.kind == Kind::retarget ? 1 : 0]);
    if (syntax.kind == Kind::remove) emit(Remove{self.slot});
    if (syntax.kind == Kind::retarget) assign(follow(self.typed(), first), syntax.parts[2], self);
    if (syntax.kind == Kind::modify) {
      for (const Syntax& part : Parts(syntax.parts).subspan(1)) change(part, self);
    }
    return self;
  }

  const Source& source_;
  ObjectGraph& graph_;
  Random& random_;
  std::map<std::string_view, Named> names_;
  Operator result_;
};

}  // namespace

std::vector<Operator> read_operators(const Source& source, ObjectGraph& graph, std::uint64_t seed) {
  const Syntax file = parse_wodel(source);
  Random random(seed);
  const auto compile = [&](std::string name, std::string fault, Parts statements) {
    return Compiler(source, graph, random).compile(std::move(name), std::move(fault), statements);
  };
  const bool has_blocks = file.parts.empty() || file.parts.front().kind == Kind::block;
  for (const Syntax& part : file.parts) {
    if ((part.kind == Kind::block) != has_blocks)
      source.fail_at(part.text.data(), "a file holds named operators or bare statements, not both");
  }
  if (!has_blocks) return {compile(std::filesystem::path(source.name).stem(), "", file.parts)};

  std::vector<Operator> operators;
  std::set<std::string_view> names;
  for (const Syntax& block : file.parts) {
    const std::string_view name = block.parts[0].text;
    if (!names.insert(name).second)
      source.fail_at(name.data(), "two operators have the name " + quote(name));
    const bool is_described = block.parts[1].kind == Kind::text;
    operators.push_back(compile(std::string(name), is_described ? unquoted(block.parts[1]) : "",
                                Parts(block.parts).subspan(is_described ? 2 : 1)));
  }
  return operators;
}

}  // namespace sogtest::mutation
