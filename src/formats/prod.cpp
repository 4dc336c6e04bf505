#include "formats/prod.h"

#include <fmt/core.h>

#include "formats/grammar.h"
#include "formats/net_builder.h"
#include "support/text.h"

namespace sogtest {
namespace {

// clang-format off
struct CommentRest : peg::until<peg::string<'*', '/'>> {};
struct Comment : peg::sor<peg::seq<peg::two<'/'>, peg::star<peg::not_one<'\r', '\n'>>>,
                          peg::if_must<peg::string<'/', '*'>, peg::at<CommentRest>, CommentRest>> {};
struct Skip : peg::star<peg::sor<peg::space, Comment>> {};
template <class Rule> struct Token : peg::seq<Rule, Skip> {};
template <char C> struct Sign : Token<peg::one<C>> {};
struct NameByte : peg::seq<peg::not_at<Comment>,
    peg::not_one<' ', '\t', '\r', '\n', '#', ':', ';', '<', '{', '}', '(', ')'>> {};
template <char... Cs> struct Keyword : Token<peg::seq<peg::istring<Cs...>, peg::not_at<NameByte>>> {};

struct Number : peg::plus<peg::digit> {};
struct Dots : peg::seq<Sign<'<'>, Sign<'.'>, Sign<'.'>, Sign<'>'>> {};
struct OneToken : Dots {};
struct Amount : peg::sor<peg::seq<Token<Number>, peg::opt<peg::opt<Sign<'*'>>, Dots>>, OneToken> {};

struct PlaceName : peg::plus<NameByte> {};
struct InitialMarking : peg::if_must<Keyword<'m', 'k'>, Sign<'('>, Amount, Sign<')'>> {};
struct Capacity : peg::if_must<Keyword<'c', 'p'>, Sign<'('>, Amount, Sign<')'>> {};
struct PlaceLine : peg::if_must<Keyword<'#', 'p', 'l', 'a', 'c', 'e'>, Token<PlaceName>,
                                peg::star<peg::sor<InitialMarking, Capacity>>> {};

struct ArcPlace : peg::plus<NameByte> {};
struct Inhibitor : peg::seq<Sign<'<'>, Token<Number>> {};
struct Reset : peg::seq<Sign<':'>, Keyword<'r', 'e', 's', 'e', 't'>> {};
struct Weight : peg::seq<peg::opt<Sign<':'>>, Amount> {};
struct PlaceAsWeight : peg::seq<Sign<':'>, peg::identifier> {};
struct Inscription : peg::sor<Inhibitor, Reset, Weight, PlaceAsWeight> {};
struct ArcEnd : peg::sor<Sign<';'>, peg::at<peg::one<'}'>>> {};
struct Arcs : peg::must<Sign<'{'>, peg::star<peg::if_must<Token<ArcPlace>, Inscription, ArcEnd>>,
                        Sign<'}'>> {};
struct In : Keyword<'i', 'n'> {};
struct Out : Keyword<'o', 'u', 't'> {};
struct TransitionName : peg::plus<NameByte> {};
struct End : Keyword<'#', 'e', 'n', 'd', 't', 'r'> {};
// Real files leave #endtr out after the out arcs. Before them, the file may have been cut short.
struct OptionalEnd : peg::sor<End, peg::at<peg::one<'#'>>, peg::eof> {};
struct Rest : peg::sor<End, peg::if_must<Out, Arcs, peg::star<peg::sor<In, Out>, Arcs>, OptionalEnd>> {};
struct TransitionBlock : peg::if_must<Keyword<'#', 't', 'r', 'a', 'n', 's'>, Token<TransitionName>,
                                      peg::star<In, Arcs>, Rest> {};

struct Unsupported : peg::seq<peg::one<'#'>, peg::identifier> {};
struct File : peg::seq<Skip, peg::star<peg::sor<PlaceLine, TransitionBlock, Unsupported>>,
                       peg::must<peg::eof>> {};

template <class Rule> constexpr const char* expected = "a name";
template <> constexpr const char* expected<peg::at<CommentRest>> = "a comment that ends in */";
template <> constexpr const char* expected<Sign<'('>> = "(";
template <> constexpr const char* expected<Sign<')'>> = ")";
template <> constexpr const char* expected<Sign<'{'>> = "{";
template <> constexpr const char* expected<Sign<'}'>> = "an arc or }";
template <> constexpr const char* expected<Amount> = "a number of tokens, such as <..> or 3<..>";
template <> constexpr const char* expected<Inscription> = "an arc such as p:<..>, p<2 or p:reset";
template <> constexpr const char* expected<ArcEnd> = "; after the arc";
template <> constexpr const char* expected<Rest> = "in, out or #endtr";
template <> constexpr const char* expected<OptionalEnd> = "#endtr";
template <> constexpr const char* expected<peg::eof> = "#place or #trans";
// clang-format on

struct Parser {
  struct NamedArc {
    TransitionId transition;
    std::string_view place;
    ArcKind kind;
    Tokens weight;
  };

  NetBuilder builder;
  std::vector<NamedArc> arcs;  ///< Resolved at the end, as a place may follow its first use.
  const char* position = nullptr;
  Place place;
  NamedArc arc{};
  ArcKind side = ArcKind::take;
  Tokens amount = 0;

  template <class Rule>
  static constexpr const char* expects = expected<Rule>;

  void on(Number /*rule*/, std::string_view text) { amount = parse_tokens(text); }
  void on(OneToken /*rule*/, std::string_view /*text*/) { amount = 1; }
  void on(PlaceName /*rule*/, std::string_view text) { place = {std::string(text)}; }
  void on(InitialMarking /*rule*/, std::string_view /*text*/) { place.tokens = amount; }
  void on(Capacity /*rule*/, std::string_view /*text*/) { place.capacity = amount; }
  void on(PlaceLine /*rule*/, std::string_view /*text*/) { builder.add_place(std::move(place)); }
  void on(In /*rule*/, std::string_view /*text*/) { side = ArcKind::take; }
  void on(Out /*rule*/, std::string_view /*text*/) { side = ArcKind::give; }
  void on(ArcPlace /*rule*/, std::string_view text) { arc.place = text; }
  void on(Weight /*rule*/, std::string_view /*text*/) { add_arc(side, amount); }
  void on(Reset /*rule*/, std::string_view /*text*/) { add_arc(ArcKind::reset, 1); }

  void on(TransitionName /*rule*/, std::string_view text) {
    arc.transition = builder.add_transition(std::string(text), text);
  }
  void on(Inhibitor /*rule*/, std::string_view /*text*/) {
    if (side == ArcKind::give) throw ModelFault("an inhibitor arc belongs under in, not out");
    add_arc(ArcKind::inhibit, amount);
  }
  void on(PlaceAsWeight /*rule*/, std::string_view text) const {
    throw ModelFault(
        fmt::format("a weight read from a place ({}{}) is not supported", arc.place, text));
  }
  static void on(Unsupported /*rule*/, std::string_view text) {
    throw ModelFault(fmt::format("{} is not supported here; expected #place or #trans", text));
  }

  void add_arc(ArcKind kind, Tokens weight) {
    arcs.push_back({arc.transition, arc.place, kind, weight});
  }
};

}  // namespace

NetDrawing read_prod(const Source& source) {
  const std::string_view text = source.text();
  Parser parser;
  try {
    parse_text<File>(text, parser);
    for (const Parser::NamedArc& arc : parser.arcs) {
      parser.position = arc.place.data();
      const PlaceId place = parser.builder.place(std::string(arc.place));
      parser.builder.add_arc(arc.transition, {arc.kind, place, arc.weight});
    }
  } catch (const ModelFault& fault) {
    source.fail_at(parser.position, fault.what());
  }
  return std::move(parser.builder).finish();
}

}  // namespace sogtest
