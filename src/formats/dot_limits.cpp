#include "formats/dot_limits.h"

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "formats/grammar.h"

namespace sogtest {
namespace {

constexpr std::size_t max_token_bytes = 65'536;
constexpr std::size_t max_joins = 100;
constexpr std::size_t max_nesting = 64;
constexpr std::size_t max_attribute_names = 256;
/// A file may also have as many edges as it has bytes.
constexpr std::size_t max_edges = 1'000'000;

// Each token may end at the end of the file, so that nothing is scanned twice.
// clang-format off
struct RestOfLine : peg::star<peg::not_one<'\n'>> {};
struct CommentEnd : peg::string<'*', '/'> {};
struct CommentLine : peg::plus<peg::not_at<CommentEnd>, peg::not_one<'\n'>> {};
struct Comment : peg::sor<peg::seq<peg::sor<peg::two<'/'>, peg::one<'#'>>, RestOfLine>,
    peg::seq<peg::string<'/', '*'>, peg::star<peg::sor<peg::one<'\n'>, CommentLine>>, peg::opt<CommentEnd>>> {};
struct Quoted : peg::seq<peg::one<'"'>,
    peg::star<peg::sor<peg::seq<peg::one<'\\'>, peg::any>, peg::not_one<'"'>>>, peg::opt<peg::one<'"'>>> {};
struct Word : peg::plus<peg::sor<peg::identifier_other, peg::one<'.'>, peg::not_range<0, 127>>> {};
// clang-format on

/// From `<` to the `>` that balances it. A recursive rule would need a stack as deep as the text.
struct Html {
  using rule_t = Html;
  using subs_t = peg::empty_list;

  template <class Input>
  static bool match(Input& input) {
    if (input.empty() || input.peek_char() != '<') return false;
    std::size_t depth = 0;
    do {
      if (input.peek_char() == '<') ++depth;
      if (input.peek_char() == '>') --depth;
      input.bump();
    } while (depth > 0 && !input.empty());
    return true;
  }
};

struct Name : peg::sor<Word, Quoted, Html> {};
struct Arrow : peg::seq<peg::one<'-'>, peg::one<'>', '-'>> {};
struct Sign : peg::one<'{', '}', '[', ']', '=', '+', ',', ':', ';'> {};
struct File : peg::star<peg::sor<peg::space, Name, Arrow, Sign, Comment, peg::any>> {};

void require_at_most(std::size_t count, std::size_t limit, const char* what) {
  if (count > limit) throw ModelFault(fmt::format("more than the limit of {} {}", limit, what));
}

/// Counts the edges from above: an arrow joins each node that is named on its left to each on its
/// right, and a subgraph that is opened again still has its earlier nodes.
class Meter {
 public:
  explicit Meter(std::size_t bytes) : edge_limit_(std::max(max_edges, bytes)) {}

  const char* position = nullptr;

  static void on(RestOfLine /*rule*/, std::string_view text) { check_length(text.size()); }
  static void on(CommentLine /*rule*/, std::string_view text) { check_length(text.size()); }

  void on(Name /*rule*/, std::string_view text) {
    const char sign = std::exchange(last_sign_, '\0');
    joins_ = sign == '+' ? joins_ + 1 : 0;
    name_bytes_ = (sign == '+' ? name_bytes_ : 0) + text.size();
    require_at_most(joins_, max_joins, "joins with + in one string");
    check_length(name_bytes_);
    last_name_ = text;
    if (is_in_attributes_ || sign == '=' || sign == ':' || sign == '+') return;
    if (text.size() == 8 && lower_case(text) == "subgraph") {
      subgraph_ = "";
    } else if (subgraph_) {
      subgraph_ = text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
    } else {
      add_nodes(1, sign == ',');
    }
  }

  void on(Arrow /*rule*/, std::string_view /*text*/) { scopes_.back().is_after_arrow = true; }

  void on(Sign /*rule*/, std::string_view text) {
    last_sign_ = text.front();
    if (last_sign_ == '[' || last_sign_ == ']') is_in_attributes_ = last_sign_ == '[';
    if (last_sign_ == '{') open_scope();
    if (last_sign_ == '}' && scopes_.size() > 1) close_scope();
    if (last_sign_ == '=' && attribute_names_.insert(last_name_).second)
      require_at_most(attribute_names_.size(), max_attribute_names, "different attributes");
  }

 private:
  struct Scope {
    std::string_view name;
    std::size_t nodes = 0;
    std::size_t tails = 0;  ///< Of the latest arrow, while its heads are being listed.
    std::size_t listed = 0;
    bool is_after_arrow = false;
  };

  static void check_length(std::size_t bytes) {
    require_at_most(bytes, max_token_bytes, "bytes in a name, a string or a line of a comment");
  }

  void add_nodes(std::size_t count, bool continues_list) {
    Scope& scope = scopes_.back();
    if (!continues_list) {
      scope.tails = std::exchange(scope.is_after_arrow, false) ? scope.listed : 0;
      scope.listed = 0;
    }
    scope.listed += count;
    scope.nodes += count;
    edges_ += scope.tails * count;
    require_at_most(edges_, edge_limit_, "edges, as an arrow between groups joins every pair");
  }

  void open_scope() {
    require_at_most(scopes_.size(), max_nesting, "levels of nesting");
    scopes_.push_back({std::exchange(subgraph_, std::nullopt).value_or("")});
  }

  void close_scope() {
    const Scope closed = scopes_.back();
    scopes_.pop_back();
    const std::size_t earlier = closed.name.empty() ? 0 : subgraph_nodes_[closed.name];
    add_nodes(earlier + closed.nodes, false);
    if (!closed.name.empty()) subgraph_nodes_[closed.name] += closed.nodes;
    scopes_.back().nodes -= earlier;
  }

  std::size_t edge_limit_;
  std::size_t edges_ = 0;
  std::vector<Scope> scopes_{1};
  std::unordered_map<std::string_view, std::size_t> subgraph_nodes_;
  std::unordered_set<std::string_view> attribute_names_;
  std::optional<std::string_view> subgraph_;  ///< Its name, between the keyword and the brace.
  std::string_view last_name_;
  std::size_t name_bytes_ = 0;
  std::size_t joins_ = 0;
  char last_sign_ = '\0';
  bool is_in_attributes_ = false;
};

}  // namespace

void check_dot_limits(const Source& source) {
  Meter meter(source.bytes.size());
  try {
    parse_text<File>(source.bytes, meter);
  } catch (const ModelFault& fault) {
    source.fail_at(meter.position, fault.what());
  }
}

}  // namespace sogtest
