#include "mutation/syntax.h"

#include <array>

#include "formats/grammar.h"

namespace sogtest::mutation {
namespace {

using Kind = Syntax::Kind;

// clang-format off
struct CommentRest : peg::until<peg::string<'*', '/'>> {};
struct CommentEnd : peg::at<CommentRest> {};
struct Comment : peg::sor<peg::seq<peg::two<'/'>, peg::star<peg::not_one<'\r', '\n'>>>,
                          peg::if_must<peg::string<'/', '*'>, CommentEnd, CommentRest>> {};
struct NoBreakSpace : peg::utf8::one<0xA0> {};
struct Skip : peg::star<peg::sor<peg::space, NoBreakSpace, Comment>> {};

// Each token takes the space after it, so that an error points at the next token.
template <char... Cs> struct Sign : peg::seq<peg::string<Cs...>, Skip> {};
template <class Letters> struct Keyword : peg::seq<Letters, peg::not_at<peg::identifier_other>, Skip> {};
#define SOGTEST_KEYWORD(letters) Keyword<TAO_PEGTL_ISTRING(letters)>
struct With : SOGTEST_KEYWORD("with") {};
struct From : SOGTEST_KEYWORD("from") {};
struct To : SOGTEST_KEYWORD("to") {};

template <Kind K, class Rule> struct Matched : peg::seq<Rule> {};
template <Kind K, class Rule> struct Leaf : peg::seq<Matched<K, Rule>, Skip> {};
template <Kind K> struct Open : peg::success {};
struct Close : peg::success {};
/// Once `First` has matched there is no way back, so no node is ever built in vain.
template <Kind K, class First, class... Rest>
struct Tree : peg::seq<peg::at<First>, Open<K>, First, peg::must<Rest...>, Close> {};

template <char Q> struct QuoteRest : peg::seq<peg::star<peg::not_one<Q, '\r', '\n'>>, peg::one<Q>> {};
template <char Q> struct QuoteEnd : peg::at<QuoteRest<Q>> {};
template <char Q> struct Quoted : peg::if_must<peg::one<Q>, QuoteEnd<Q>, QuoteRest<Q>> {};
struct AnyQuoted : peg::sor<Quoted<'"'>, Quoted<'\''>> {};
struct Text : Leaf<Kind::text, AnyQuoted> {};
struct Name : Leaf<Kind::name, peg::identifier> {};
struct TypeName : Name {};
struct Number : Leaf<Kind::number, peg::seq<peg::opt<peg::one<'-'>>, peg::plus<peg::digit>>> {};
template <Kind K, class... Words>
struct Constant : Leaf<K, peg::seq<peg::sor<Words...>, peg::not_at<peg::identifier_other>>> {};
template <class Item, class Separator>
struct Several : peg::seq<peg::must<Item>, peg::star<Separator, peg::must<Item>>> {};

struct Sum;
struct Relation : Leaf<Kind::sign, peg::sor<peg::one<'='>, peg::string<'<', '>'>>> {};
struct Comparison : Tree<Kind::comparison, peg::success, Sum, Relation, Sum> {};
struct ConditionEnd : Sign<'}'> {};
struct Where : peg::opt<SOGTEST_KEYWORD("where"), peg::must<Sign<'{'>>,
                        Several<Comparison, SOGTEST_KEYWORD("and")>, peg::must<ConditionEnd>> {};
struct One : Tree<Kind::one, SOGTEST_KEYWORD("one"), TypeName, Where> {};
struct Other : Tree<Kind::other, SOGTEST_KEYWORD("other"), TypeName, Where> {};
struct All : Tree<Kind::all, SOGTEST_KEYWORD("all"), TypeName, Where> {};
struct Path : Tree<Kind::path, Name, peg::star<Sign<'-', '>'>, peg::must<Name>>> {};
struct Item : peg::sor<Number, Text> {};
struct Operand : peg::sor<
    One, Other, Number, Text,
    Constant<Kind::truth, TAO_PEGTL_ISTRING("true"), TAO_PEGTL_ISTRING("false")>,
    Constant<Kind::null_value, TAO_PEGTL_ISTRING("null")>,
    Tree<Kind::list, Sign<'['>, Several<Item, Sign<','>>, Sign<']'>>,
    Tree<Kind::random_text, SOGTEST_KEYWORD("random-string"), Sign<'('>, Number, Sign<','>, Number, Sign<')'>>,
    Path> {};
struct Sum : Tree<Kind::sum, peg::success, Several<Operand, Leaf<Kind::sign, peg::one<'+', '-'>>>> {};

struct Change : peg::sor<
    Tree<Kind::reverse, SOGTEST_KEYWORD("reverse"), Sign<'('>, Path, Sign<')'>>,
    Tree<Kind::swap, SOGTEST_KEYWORD("swapref"), Sign<'('>, Path, Sign<','>, Path, Sign<')'>>,
    Tree<Kind::assignment, peg::at<peg::identifier>, Path, Sign<'='>, Sum>> {};
struct ChangesEnd : Sign<'}'> {};
struct Changes : peg::seq<With, peg::must<Sign<'{'>>, Several<Change, Sign<','>>, peg::must<ChangesEnd>> {};

/// A name that is followed by another is a misspelt `one`, unless that begins what comes next.
struct Next : peg::sor<With, To, SOGTEST_KEYWORD("create"), SOGTEST_KEYWORD("select"), SOGTEST_KEYWORD("remove"),
                       SOGTEST_KEYWORD("modify"), peg::seq<peg::identifier, Skip, peg::one<'='>>> {};
struct Bound : peg::seq<peg::not_at<peg::identifier, Skip, peg::not_at<Next>, peg::identifier>, Path> {};
struct Target : peg::sor<One, Bound> {};
struct Victims : peg::sor<One, All, Bound> {};
struct ModifyTarget : peg::seq<SOGTEST_KEYWORD("modify"), SOGTEST_KEYWORD("target"), peg::not_at<With>> {};
struct Command : peg::sor<
    Tree<Kind::create, SOGTEST_KEYWORD("create"), TypeName, peg::opt<Changes>>,
    Tree<Kind::select, SOGTEST_KEYWORD("select"), One>,
    Tree<Kind::remove, SOGTEST_KEYWORD("remove"), Victims>,
    Tree<Kind::retarget, ModifyTarget, Name, From, Target, To, Sum>,
    Tree<Kind::modify, SOGTEST_KEYWORD("modify"), Target, Changes>> {};
struct Statement : peg::seq<peg::sor<Tree<Kind::binding, peg::seq<Name, Sign<'='>>, Command>, Command>,
                            peg::star<Sign<';'>>> {};
struct Statements : peg::seq<peg::must<Statement>, peg::until<Sign<'}'>, peg::must<Statement>>> {};

// Wodel's header and counts say where files go and how many to make, as the command line does here.
struct Count : peg::seq<Sign<'['>, peg::plus<peg::digit>, Skip, Sign<']'>> {};
struct Setting : peg::sor<
    peg::seq<SOGTEST_KEYWORD("generate"), peg::opt<peg::sor<peg::plus<peg::digit>, SOGTEST_KEYWORD("exhaustive")>, Skip>,
             SOGTEST_KEYWORD("mutants")>,
    peg::seq<peg::sor<SOGTEST_KEYWORD("in"), From, SOGTEST_KEYWORD("metamodel")>, AnyQuoted, Skip>> {};
struct Block : Tree<Kind::block, peg::seq<Name, peg::opt<Text>, Sign<'{'>>, Statements, peg::opt<Count>> {};
struct Part : peg::sor<
    peg::seq<With, SOGTEST_KEYWORD("blocks"), peg::must<Sign<'{'>>, peg::until<Sign<'}'>, peg::must<Block>>>,
    peg::seq<With, SOGTEST_KEYWORD("commands"), peg::must<Sign<'{'>>, Statements>,
    Block, Statement> {};
struct File : peg::seq<Skip, peg::star<Setting>, peg::must<Part>, peg::until<peg::eof, peg::must<Part>>> {};

template <class Rule> constexpr const char* expected = "a value";
template <char C> constexpr std::array<char, 2> sign_name{C, 0};
template <char C> constexpr const char* expected<Sign<C>> = sign_name<C>.data();
template <char Q> constexpr const char* expected<QuoteEnd<Q>> = "the text's closing quote on this line";
template <> constexpr const char* expected<CommentEnd> = "the comment to end with */";
template <> constexpr const char* expected<From> = "from";
template <> constexpr const char* expected<To> = "to";
template <> constexpr const char* expected<Name> = "a name";
template <> constexpr const char* expected<Path> = "a name";
template <> constexpr const char* expected<TypeName> = "a type";
template <> constexpr const char* expected<Number> = "a number";
template <> constexpr const char* expected<Item> = "a number or a quoted text";
template <> constexpr const char* expected<Relation> = "= or <>";
template <> constexpr const char* expected<ConditionEnd> = "} or and";
template <> constexpr const char* expected<ChangesEnd> = "} or a comma";
template <> constexpr const char* expected<Change> = "an assignment, reverse or swapref";
template <> constexpr const char* expected<Changes> = "with {...}";
template <> constexpr const char* expected<One> = "one TYPE";
template <> constexpr const char* expected<Target> = "one TYPE or a bound name";
template <> constexpr const char* expected<Victims> = "one TYPE, all TYPE or a bound name";
template <> constexpr const char* expected<Command> = "create, select, modify or remove";
template <> constexpr const char* expected<Statement> = "create, select, modify or remove";
template <> constexpr const char* expected<Block> = "an operator, written NAME {...}";
template <> constexpr const char* expected<Part> = "an operator, written NAME {...}, or a statement";
// clang-format on

struct Parser {
  static constexpr std::size_t max_nesting = 64;

  std::vector<Syntax> open{{Kind::file}};
  const char* position = nullptr;

  template <class Rule>
  static constexpr const char* expects = expected<Rule>;

  template <Kind K, class Rule>
  void on(grammar::Exactly<Matched<K, Rule>> /*rule*/, std::string_view text) {
    open.back().parts.push_back({K, text});
  }
  template <Kind K>
  void on(grammar::Exactly<Open<K>> /*rule*/, std::string_view text) {
    if (open.size() > max_nesting)
      throw ModelFault(fmt::format("nested deeper than {} levels", max_nesting));
    open.push_back({K, text});
  }
  void on(Close /*rule*/, std::string_view /*text*/) {
    Syntax closed = std::move(open.back());
    open.pop_back();
    open.back().parts.push_back(std::move(closed));
  }
};

}  // namespace

Syntax parse_wodel(const Source& source) {
  Parser parser;
  try {
    parse_text<File>(source.text(), parser);
  } catch (const ModelFault& fault) {
    source.fail_at(parser.position, fault.what());
  }
  return std::move(parser.open.front());
}

}  // namespace sogtest::mutation
