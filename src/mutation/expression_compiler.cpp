#include "mutation/expression_compiler.h"

#include <charconv>

#include <fmt/format.h>

#include "model/net.h"
#include "support/text.h"

namespace sogtest::mutation {
namespace {

using Kind = Syntax::Kind;
using Parts = std::span<const Syntax>;

}  // namespace

/// The position of the type or feature with this name, in any letter case.
template <class Items>
std::size_t ExpressionCompiler::look_up(const Syntax& name, const Items& items,
                                        std::string_view owner, std::string_view noun) const {
  std::vector<std::string> names;
  for (const auto& item : items) {
    if (lower_case(item.name) == lower_case(name.text)) return names.size();
    names.emplace_back(item.name);
  }
  fail(name, fmt::format("{} has no {} {}, only {}", owner, noun, quote(name.text),
                         fmt::join(names, ", ")));
}

std::string ExpressionCompiler::describe(std::optional<Sort> sort) const {
  constexpr std::array names{"true or false", "a number", "a text"};
  if (!sort) return "null";
  if (sort->kind != Sort::Kind::reference) return names.at(index_of(sort->kind));
  return fmt::format("an object of type {}", graph_.types()[sort->type].name);
}

void ExpressionCompiler::expect(const Syntax& at, std::optional<Sort> wanted,
                                std::optional<Sort> found) const {
  const Sort known = wanted.value_or(found.value_or(Sort{Sort::Kind::reference}));
  if (wanted && found ? wanted != found : known.kind != Sort::Kind::reference)
    fail(at, fmt::format("expected {}, but found {}", describe(wanted), describe(found)));
}

TypeId ExpressionCompiler::type(const Syntax& name) const {
  return static_cast<TypeId>(look_up(name, graph_.types(), "this kind of model", "type"));
}

Typed ExpressionCompiler::follow(Typed from, const Syntax& name, std::string_view noun) const {
  if (!from.sort || from.sort->kind != Sort::Kind::reference)
    fail(name, fmt::format("-> needs an object, but follows {}", describe(from.sort)));
  const ObjectType& owner = graph_.types()[from.sort->type];
  const std::size_t feature = look_up(name, owner.features, owner.name, noun);
  from.sum.front().features.push_back(feature);
  return {std::move(from.sum), owner.features[feature].sort};
}

Typed ExpressionCompiler::path(const Syntax& syntax, std::optional<Named> self,
                               bool may_be_bound) const {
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

Datum ExpressionCompiler::number(const Syntax& syntax, Datum min, Datum max) const {
  Datum value = 0;
  const auto error = std::from_chars(syntax.text.begin(), syntax.text.end(), value).ec;
  if (error != std::errc() || value < min || value > max)
    fail(syntax, fmt::format("{} is not from {} to {}", quote(syntax.text), min, max));
  return value;
}

Datum ExpressionCompiler::random_text(const Syntax& syntax) {
  constexpr Datum max_length = 1000;
  const Datum min = number(syntax.parts[0], 1, max_length);
  const Datum max = number(syntax.parts[1], min, max_length);
  std::string text(min + random_.below(max - min + 1), ' ');
  for (char& letter : text) letter = random_.pick(std::string_view("abcdefghijklmnopqrstuvwxyz"));
  return graph_.intern(text);
}

Typed ExpressionCompiler::list(const Syntax& syntax) {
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

Typed ExpressionCompiler::constant(const Syntax& syntax) {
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

Typed ExpressionCompiler::operand(const Syntax& syntax, Named self, const Typed* replaced) {
  if (syntax.kind == Kind::path) return path(syntax, self);
  if (syntax.kind == Kind::list) return list(syntax);
  if (syntax.kind == Kind::one) return choose(query(syntax)).typed();
  if (syntax.kind != Kind::other) return constant(syntax);
  if (replaced == nullptr) fail(syntax, "other can only be assigned; compare with one, or <>");
  Query others = query(syntax);
  others.conditions.push_back({{{others.slot}}, replaced->sum, false});
  return choose(std::move(others)).typed();
}

Typed ExpressionCompiler::sum(const Syntax& syntax, Named self, const Typed* replaced) {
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

Query ExpressionCompiler::query(const Syntax& syntax) {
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

Named ExpressionCompiler::choose(Query query) {
  const Named chosen{query.slot, query.type};
  emit(ChooseObject{std::move(query)});
  return chosen;
}

}  // namespace sogtest::mutation
