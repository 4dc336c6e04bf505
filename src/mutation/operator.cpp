#include "mutation/operator.h"

#include <set>

#include <fmt/format.h>

#include "mutation/expression_compiler.h"
#include "support/text.h"

namespace sogtest::mutation {
namespace {

using Kind = Syntax::Kind;
using Parts = std::span<const Syntax>;

/// Turns the statements of one operator into instructions.
class Compiler : private ExpressionCompiler {
 public:
  Compiler(const Source& source, ObjectGraph& graph, Random& random)
      : ExpressionCompiler(source, graph, random) {}

  Operator compile(std::string name, std::string fault, Parts statements) {
    for (const Syntax& part : statements) {
      statement(part);
      if (program().instructions.size() > Operator::max_instructions)
        fail(part, fmt::format("an operator may have at most {} choices and changes",
                               Operator::max_instructions));
    }
    return {std::move(name), std::move(fault), program().instructions, program().slot_count};
  }

 private:
  /// A feature that can be written.
  Typed place(const Syntax& syntax, Named self) const {
    return path(syntax, self, syntax.parts.size() > 1);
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
    const std::vector<Feature>& features = features_of(self.type);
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
    const Named bound = statement(command);
    give_name(name.text, bound);
    return bound;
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
