#include "formats/javascript.h"

#include "formats/grammar.h"
#include "formats/net_builder.h"

namespace sogtest {
namespace {

using Op = Script::Op;

// clang-format off
struct Comment : peg::sor<peg::seq<peg::two<'/'>, peg::star<peg::not_one<'\r', '\n'>>>,
                          peg::seq<peg::string<'/', '*'>, peg::until<peg::string<'*', '/'>>>> {};
struct Skip : peg::star<peg::sor<peg::space, Comment>> {};
struct SkipInLine : peg::star<peg::sor<peg::blank, Comment>> {};
template <char... Cs> struct Sign : peg::seq<Skip, peg::string<Cs...>> {};
struct WordByte : peg::sor<peg::identifier_other, peg::one<'$'>, peg::not_range<0, 127>> {};
template <char... Cs> struct Keyword : peg::seq<peg::string<Cs...>, peg::not_at<WordByte>> {};
struct Name : peg::seq<peg::not_at<peg::digit>, peg::list<peg::plus<WordByte>, peg::one<'.'>>> {};

struct Expression;
struct Unary;
struct Number : peg::seq<peg::digit, peg::star<peg::sor<WordByte, peg::one<'.'>>>> {};
struct True : Keyword<'t', 'r', 'u', 'e'> {};
struct False : Keyword<'f', 'a', 'l', 's', 'e'> {};
struct Call : peg::seq<Name, Sign<'('>> {};
struct Text : peg::one<'"', '\'', '`'> {};
struct Collection : peg::one<'[', '{'> {};
struct Variable : Name {};
struct Descend : peg::success {};
struct Ascend : peg::success {};
template <class Rule> struct Nested : peg::seq<Descend, peg::must<Rule>, Ascend> {};
template <Op O> struct Emit : peg::success {};
template <char C> struct Single : peg::seq<Sign<C>, peg::not_at<peg::one<C>>> {};
struct Unary : peg::seq<Skip, peg::sor<
    peg::seq<peg::one<'!'>, Nested<Unary>, Emit<Op::logical_not>>,
    peg::seq<Single<'-'>, Nested<Unary>, Emit<Op::negate>>,
    peg::seq<peg::one<'('>, Nested<Expression>, peg::must<Sign<')'>>>,
    Number, True, False, Call, Text, Collection, Variable>> {};

template <class Operator, Op O> struct Infix {
  template <class Operand> using Then = peg::seq<Operator, Skip, peg::must<Operand>, Emit<O>>;
};
template <class Operand, class... Infixes>
struct Chain : peg::seq<Operand, peg::star<peg::sor<typename Infixes::template Then<Operand>...>>> {};
struct Product : Chain<Unary, Infix<Single<'*'>, Op::multiply>, Infix<Sign<'%'>, Op::remainder>> {};
struct Sum : Chain<Product, Infix<Single<'+'>, Op::add>, Infix<Single<'-'>, Op::subtract>> {};
struct Order : Chain<Sum, Infix<Sign<'<', '='>, Op::at_most>, Infix<Sign<'>', '='>, Op::at_least>,
                     Infix<Single<'<'>, Op::less>, Infix<Single<'>'>, Op::greater>> {};
struct Equality : Chain<Order,
    Infix<Sign<'=', '=', '='>, Op::identical>, Infix<Sign<'!', '=', '='>, Op::not_identical>,
    Infix<Sign<'=', '='>, Op::equal>, Infix<Sign<'!', '='>, Op::unequal>> {};
struct Conjunction : Chain<Equality, Infix<Sign<'&', '&'>, Op::logical_and>> {};
struct Expression : Chain<Conjunction, Infix<Sign<'|', '|'>, Op::logical_or>> {};

struct GuardEnd : peg::seq<peg::star<Sign<';'>>, Skip, peg::eof> {};
struct Guard : peg::seq<Skip, peg::sor<peg::eof,
    peg::seq<peg::must<Expression, Skip, GuardEnd>, Emit<Op::require>>>> {};

struct Assigned : Name {};
struct OldValue : peg::success {};
struct One : peg::success {};
struct Store : peg::success {};
template <char C, Op O> struct Count : peg::seq<Sign<C, C>, OldValue, One, Emit<O>> {};
template <char C, Op O> struct Update : peg::seq<Sign<C, '='>, OldValue, peg::must<Expression>, Emit<O>> {};
struct Change : peg::sor<Count<'+', Op::add>, Count<'-', Op::subtract>, Update<'+', Op::add>,
                         Update<'-', Op::subtract>, Update<'*', Op::multiply>,
                         peg::if_must<Sign<'='>, Expression>> {};
template <char C, Op O> struct CountFirst
    : peg::seq<Sign<C, C>, Skip, peg::must<Assigned>, OldValue, One, Emit<O>> {};
struct Declarator : peg::sor<Keyword<'v', 'a', 'r'>, Keyword<'l', 'e', 't'>> {};
struct Statement : peg::sor<CountFirst<'+', Op::add>, CountFirst<'-', Op::subtract>, Call,
                            peg::seq<peg::opt<Declarator, Skip>, Assigned, Skip, peg::must<Change>>> {};
struct StatementEnd : peg::sor<peg::one<';', ',', '\r', '\n'>, peg::eof> {};
struct Gap : peg::seq<peg::star<Sign<';'>>, Skip> {};
struct Statements : peg::seq<Gap, peg::until<peg::eof,
    peg::must<Statement>, Store, SkipInLine, peg::must<StatementEnd>, Gap>> {};

template <class Rule> constexpr const char* expected = "a boolean or integer expression";
template <> constexpr const char* expected<Sign<')'>> = ") or a supported operator";
template <> constexpr const char* expected<GuardEnd> = "a supported operator";
template <> constexpr const char* expected<StatementEnd> = "; or a supported operator";
template <> constexpr const char* expected<Statement> = "an assignment";
template <> constexpr const char* expected<Change> = "=, +=, -=, *=, ++ or --";
// clang-format on

[[noreturn]] void refuse(std::string_view construct) {
  throw ModelFault(fmt::format("{} is not supported", construct));
}

struct Parser {
  static constexpr int max_nesting = 64;

  ScriptCompiler& compiler;
  const std::string& part;
  const char* position = nullptr;
  std::vector<Script::Instruction> code;
  std::int64_t assigned = 0;
  int depth = 0;

  template <class Rule>
  static constexpr const char* expects = expected<Rule>;

  // clang-format off
  void on(True /*rule*/, std::string_view /*text*/) { code.push_back({Op::push, boolean_value(true)}); }
  void on(False /*rule*/, std::string_view /*text*/) { code.push_back({Op::push, boolean_value(false)}); }
  void on(One /*rule*/, std::string_view /*text*/) { code.push_back({Op::push, integer_value(1)}); }
  // clang-format on
  void on(Variable /*rule*/, std::string_view text) { code.push_back({Op::load, variable(text)}); }
  void on(Assigned /*rule*/, std::string_view text) { assigned = variable(text); }
  void on(OldValue /*rule*/, std::string_view /*text*/) { code.push_back({Op::load, assigned}); }
  void on(Store /*rule*/, std::string_view /*text*/) { code.push_back({Op::store, assigned}); }
  template <Op O>
  void on(grammar::Exactly<Emit<O>> /*rule*/, std::string_view /*text*/) {
    code.push_back({O});
  }
  void on(Number /*rule*/, std::string_view text) {
    // A leading zero makes JavaScript read octal.
    if (text.find_first_not_of("0123456789") != std::string_view::npos ||
        (text.size() > 1 && text[0] == '0')) {
      refuse(fmt::format("the number {}", quote(text)));
    }
    code.push_back({Op::push, integer_value(parse_tokens(text))});
  }
  void on(Descend /*rule*/, std::string_view /*text*/) {
    if (++depth > max_nesting) refuse(fmt::format("nesting deeper than {} levels", max_nesting));
  }
  void on(Ascend /*rule*/, std::string_view /*text*/) { --depth; }
  static void on(Text /*rule*/, std::string_view /*text*/) { refuse("a string"); }
  static void on(Collection /*rule*/, std::string_view /*text*/) { refuse("an array or object"); }
  static void on(Call /*rule*/, std::string_view text) {
    refuse(fmt::format("{}...)", on_one_line(text)));
  }

  std::int64_t variable(std::string_view name) {
    constexpr std::string_view global = "global.";
    if (name.find('.', name.starts_with(global) ? global.size() : 0) != std::string_view::npos) {
      refuse(fmt::format("the property {}", quote(name)));
    }
    if (is_among(name, {"null", "undefined", "NaN", "Infinity", "const", "new", "typeof",
                        "function", "return", "this"})) {
      refuse(name);
    }
    return compiler.variable(name, name.starts_with(global) ? "" : part);
  }
};

template <class Grammar>
Script compile(const std::string& text, Parser parser) {
  try {
    parse_text<Grammar>(text, parser);
  } catch (const ModelFault& fault) {
    std::string cause = fault.what();
    if (cause.ends_with("the end of the file")) cause.replace(cause.size() - 4, 4, "script");
    throw ModelFault(fmt::format("in the JavaScript {}: {}", quote(text), cause));
  }
  return {parser.code.empty() ? "" : text, std::move(parser.code)};
}

}  // namespace

Script ScriptCompiler::guard(const std::string& text, const std::string& part) {
  return compile<Guard>(text, {*this, part});
}

Script ScriptCompiler::action(const std::string& text, const std::string& part) {
  Script script = compile<Statements>(text, {*this, part});
  for (const auto [op, operand] : script.code) {
    if (op == Op::store) is_assigned_[operand] = true;
  }
  return script;
}

std::int64_t ScriptCompiler::variable(std::string_view name, const std::string& part) {
  const std::string full_name = part.empty() ? std::string(name) : fmt::format("{}/{}", part, name);
  const auto [entry, is_new] = numbers_.try_emplace(full_name, names_.size());
  if (is_new) {
    names_.push_back(full_name);
    is_assigned_.push_back(false);
  }
  return entry->second;
}

void ScriptCompiler::check_reads(const Script& script) const {
  for (const auto [op, operand] : script.code) {
    if (op != Op::load || is_assigned_[operand]) continue;
    throw ModelFault(fmt::format("{} reads the variable {}, which no action sets",
                                 quote(script.text), quote(names_[operand])));
  }
}

}  // namespace sogtest
