#include "formats/tina.h"

#include "formats/grammar.h"
#include "formats/net_builder.h"

namespace sogtest {
namespace {

// clang-format off
struct Blanks : peg::star<peg::blank> {};
template <class Rule> struct Token : peg::seq<Rule, Blanks> {};
template <char... Cs> struct Sign : Token<peg::string<Cs...>> {};
struct NameByte : peg::sor<peg::identifier_other, peg::one<'\''>, peg::not_range<0, 127>> {};
template <char... Cs> struct Keyword : Token<peg::seq<peg::istring<Cs...>, peg::not_at<NameByte>>> {};
struct BraceEnd : peg::one<'}'> {};
struct Braced : peg::if_must<peg::one<'{'>,
    peg::star<peg::sor<peg::seq<peg::one<'\\'>, peg::any>, peg::not_one<'}'>>>, BraceEnd> {};
struct Name : peg::sor<Braced, peg::plus<NameByte>> {};
struct Number : peg::seq<peg::plus<peg::digit>, peg::opt<peg::one<'K', 'M', 'k', 'm'>>> {};
struct LineBreak : peg::sor<peg::one<'\r', '\n'>, peg::eof> {};

struct ArcName : Name {};
struct Reset : Sign<'*', '*'> {};
struct Weight : peg::if_must<Sign<'*'>, Token<Number>> {};
struct Inhibitor : peg::if_must<peg::seq<Sign<'?'>, Sign<'-'>>, Token<Number>> {};
struct Read : peg::if_must<Sign<'?'>, Token<Number>> {};
struct Stopwatch : peg::if_must<Sign<'!'>, peg::opt<Sign<'-'>>, Token<Number>> {};
struct Plain : peg::success {};
struct Arcs : peg::star<Token<ArcName>, peg::sor<Reset, Weight, Inhibitor, Read, Stopwatch, Plain>> {};
struct Arrow : Sign<'-', '>'> {};
struct NoMore : peg::at<peg::sor<peg::one<'#'>, LineBreak>> {};
struct Sides : peg::sor<NoMore, peg::seq<Arcs, peg::must<Arrow>, Arcs>> {};

struct Label : Name {};
struct Labelled : peg::opt_must<Sign<':'>, Token<Label>> {};
struct Bracket : peg::one<'[', ']'> {};
struct Interval : peg::seq<Bracket, peg::star<peg::not_one<'[', ']', '\r', '\n'>>, peg::must<Bracket>> {};
struct TransitionName : Name {};
struct TransitionLine : peg::if_must<Keyword<'t', 'r'>, Token<TransitionName>, Labelled,
                                     peg::star<Token<Interval>>, Sides> {};
struct PlaceName : Name {};
struct InitialMarking : peg::if_must<Sign<'('>, Token<Number>, Sign<')'>> {};
struct PlaceLine : peg::if_must<Keyword<'p', 'l'>, Token<PlaceName>, Labelled,
                                peg::opt<InitialMarking>, Sides> {};
struct LabelledName : Name {};
struct LabelLine : peg::if_must<Keyword<'l', 'b'>, Token<LabelledName>, Token<Label>> {};
struct PriorityLine : peg::seq<Keyword<'p', 'r'>, peg::star<Token<peg::sor<Name, peg::one<'<', '>'>>>>> {};
struct NoteLine : peg::seq<Keyword<'n', 't'>, peg::star<Token<Name>>> {};
struct NetLine : peg::seq<Keyword<'n', 'e', 't'>, peg::until<peg::at<LineBreak>>> {};

struct Declaration : peg::sor<TransitionLine, PlaceLine, LabelLine, PriorityLine, NoteLine, NetLine, NoMore> {};
struct LineEnd : peg::sor<peg::seq<peg::one<'#'>, peg::until<LineBreak>>, LineBreak> {};
struct File : peg::until<peg::eof, Blanks, peg::must<Declaration, LineEnd>> {};

template <class Rule> constexpr const char* expected = "a name";
template <> constexpr const char* expected<Token<Number>> = "a number";
template <> constexpr const char* expected<Sign<')'>> = ")";
template <> constexpr const char* expected<BraceEnd> = "}";
template <> constexpr const char* expected<Bracket> = "[ or ] to end the interval";
template <> constexpr const char* expected<Arrow> = "an arc or ->";
template <> constexpr const char* expected<Declaration> = "tr, pl, net, pr, lb or nt";
template <> constexpr const char* expected<LineEnd> = "the end of the line";
// clang-format on

std::string name_in(std::string_view text) {
  if (!text.starts_with('{')) return std::string(text);
  std::string name;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == '\\' && is_among(text.substr(at + 1, 1), {"\\", "{", "}"})) ++at;
    name += text[at];
  }
  return name;
}

/// A node exists from its first mention, and later lines add to it.
struct Parser {
  const ReadOptions& options;
  const char* position = nullptr;
  NetBuilder builder;
  PerPlace<Tokens> marking;
  std::unordered_map<std::string, std::string> labels;
  std::string subject;  ///< The node that the line is about.
  std::string other;    ///< The other end of the current arc.
  bool is_about_place = false;
  bool is_past_arrow = false;
  Tokens amount = 0;

  template <class Rule>
  static constexpr const char* expects = expected<Rule>;

  void on(TransitionName /*rule*/, std::string_view text) {
    begin_line(text, false);
    transition(subject);
  }
  void on(PlaceName /*rule*/, std::string_view text) {
    begin_line(text, true);
    place(subject);
  }
  void on(LabelledName /*rule*/, std::string_view text) { begin_line(text, false); }
  void on(Label /*rule*/, std::string_view text) {
    if (!is_about_place) labels[subject] = name_in(text);
  }
  void on(Number /*rule*/, std::string_view text) {
    const std::string suffix = lower_case(text.substr(text.size() - 1));
    const std::string zeros = suffix == "k" ? "000" : suffix == "m" ? "000000" : "";
    amount =
        parse_tokens(std::string(text.substr(0, text.size() - (zeros.empty() ? 0 : 1))) + zeros);
  }
  void on(InitialMarking /*rule*/, std::string_view /*text*/) { marking[place(subject)] = amount; }
  void on(ArcName /*rule*/, std::string_view text) { other = name_in(text); }
  void on(Arrow /*rule*/, std::string_view /*text*/) { is_past_arrow = true; }
  void on(Plain /*rule*/, std::string_view /*text*/) { add_arc(ArcKind::take, 1); }
  void on(Weight /*rule*/, std::string_view /*text*/) { add_arc(ArcKind::take, amount); }
  void on(Read /*rule*/, std::string_view /*text*/) { add_arc(ArcKind::read, amount); }
  void on(Inhibitor /*rule*/, std::string_view /*text*/) { add_arc(ArcKind::inhibit, amount); }
  void on(Reset /*rule*/, std::string_view /*text*/) { add_arc(ArcKind::reset, 1); }
  void on(Stopwatch /*rule*/, std::string_view /*text*/) const {
    options.drop_if_untimed("a stopwatch arc");
  }
  void on(PriorityLine /*rule*/, std::string_view /*text*/) const {
    options.drop_if_untimed("a priority (pr)");
  }
  void on(Interval /*rule*/, std::string_view text) const {
    std::string interval = lower_case(text);
    std::erase_if(interval, [](char c) { return c == ' ' || c == '\t'; });
    if (interval != "[0,w[")
      options.drop_if_untimed(fmt::format("the time interval {}", quote(text)));
  }

  void begin_line(std::string_view name, bool is_place) {
    subject = name_in(name);
    is_about_place = is_place;
    is_past_arrow = false;
  }
  PlaceId place(const std::string& name) {
    if (const auto known = builder.find_place(name)) return *known;
    marking.add(0);
    return builder.add_place({name});
  }
  TransitionId transition(const std::string& name) {
    const auto known = builder.find_transition(name);
    return known ? *known : builder.add_transition(name, name);
  }
  void add_arc(ArcKind kind, Tokens weight) {
    if (is_about_place != is_past_arrow) {
      if (kind != ArcKind::take) throw ModelFault("an arc into a place can only have a weight");
      kind = ArcKind::give;
    }
    const PlaceId p = place(is_about_place ? subject : other);
    builder.add_arc(transition(is_about_place ? other : subject), {kind, p, weight});
  }
};

}  // namespace

NetDrawing read_tina(const Source& source, const ReadOptions& options) {
  Parser parser{options};
  try {
    parse_text<File>(source.text(), parser);
  } catch (const ModelFault& fault) {
    source.fail_at(parser.position, fault.what());
  }
  NetDrawing net = std::move(parser.builder).finish();
  for (const PlaceId p : net.places.ids()) net.places[p].tokens = parser.marking[p];
  for (Transition& transition : net.transitions) {
    const std::string label = on_one_line(parser.labels[transition.id]);
    if (!label.empty()) transition.label = label;
  }
  return net;
}

}  // namespace sogtest
