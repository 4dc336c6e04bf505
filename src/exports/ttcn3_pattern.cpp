#include "exports/ttcn3_pattern.h"

#include <algorithm>
#include <optional>
#include <vector>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <re2/re2.h>

#include "exports/ttcn3_text.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// Ranges of characters, each with both its ends.
using Ranges = std::vector<std::pair<char32_t, char32_t>>;

Ranges complement_of(Ranges ranges) {
  constexpr char32_t last_character = 0x10ffff;
  std::ranges::sort(ranges);
  Ranges others;
  char32_t next = 1;  // No pattern can name the character 0.
  for (const auto& [low, high] : ranges) {
    if (next < low) others.emplace_back(next, low - 1);
    next = std::max<char32_t>(next, high + 1);
  }
  if (next <= last_character) others.emplace_back(next, last_character);
  return others;
}

/// Titan 8.2 gets most sets of universal characters wrong, such as [J-m] and [^;]. It is right on
/// a single range in which one hexadecimal digit varies, with all those below it. So a set becomes
/// a choice among such ranges.
std::vector<std::string> simple_ranges(const Ranges& ranges) {
  std::vector<std::string> choices;
  for (const auto& [first, last] : ranges) {
    for (char32_t low = first, end = 0; low <= last; low = end) {
      char32_t unit = 1;
      while (low % (16 * unit) == 0 && low + 16 * unit - 1 <= last) unit *= 16;
      end = std::min(low / (16 * unit) * (16 * unit) + 16 * unit, (last + 1) / unit * unit);
      choices.push_back(
          end == low + 1 ? ttcn3_character(low)
                         : fmt::format("[{}-{}]", ttcn3_character(low), ttcn3_character(end - 1)));
    }
  }
  return choices;
}

/// Both notations go token by token, so no tree is needed.
class PatternTranslator {
 public:
  PatternTranslator(const TextTemplate& pattern, const TextTemplate::Lookup& identifier_of)
      : pattern_(pattern),
        identifier_of_(identifier_of),
        text_(pattern.fill([](const std::string& /*name*/) { return "\n"; })),
        rest_(text_) {}

  Ttcn3Pattern translate() && {
    take(R"(\^)");
    while (!rest_.empty() && rest_ != "$") translate_token();
    close_alternatives();
    if (result_.expression.find(ttcn3_character(0)) != std::string::npos) refuse("the character 0");
    if (!result_.groups.empty() && ambiguity_) refuse(*ambiguity_ + " beside a named group");
    result_.expression = fmt::format(R"(pattern "{}")", result_.expression);
    return std::move(result_);
  }

 private:
  /// The plain text that each alternative of an open group begins with.
  struct Alternatives {
    std::vector<std::u32string> starts{1};
    bool is_plain_so_far = true;
  };

  template <class... Parts>
  bool take(const char* token, Parts*... parts) {
    return RE2::Consume(&rest_, tokens_.try_emplace(token, token).first->second, parts...);
  }

  [[noreturn]] void refuse(const std::string& construct) const {
    throw InputError(fmt::format("TTCN-3 cannot express {}, in the pattern {}", construct,
                                 quote(pattern_.text())));
  }

  void translate_token() {
    std::string text;
    // RE2 takes braces as plain text if a count has a leading zero, or ten digits.
    if (take(R"(([*+?]|\{(?:0|[1-9]\d{0,3})(?:,(?:0|[1-9]\d{0,3})?)?\}))", &text))
      return repeat(text);
    if (take(R"(\(\?P<(\w+)>)", &text) || take(R"(\(\?:)")) return open_group(text);
    if (take(R"((\(\?[^:)]*.|[$^]))", &text)) refuse(quote(text));
    if (take(R"(\()")) return open_group("");
    if (take(R"(\))")) {
      close_alternatives();
      return add(")");
    }
    if (take(R"(\|)")) {
      fill_if_empty();
      open_.back().starts.emplace_back();
      open_.back().is_plain_so_far = true;
      result_.expression += '|';
      return;
    }
    if (take("\n")) {
      ++group_count_;
      return add(fmt::format("({{{}}})", identifier_of_(pattern_.names()[variable_count_++])));
    }
    if (take(R"(\.)")) return add("?");
    if (take(R"(\[\^)")) return add_set(complement_of(take_set()));
    if (take(R"(\[)")) return add_set(take_set());
    if (const auto members = take_class()) return add_set(*members);
    const char32_t c = take_character();
    if (open_.back().is_plain_so_far) open_.back().starts.back() += c;
    result_.expression += ttcn3_character(c);
  }

  void add(const std::string& token) {
    open_.back().is_plain_so_far = false;
    result_.expression += token;
  }

  /// TTCN-3 takes no empty alternative.
  void fill_if_empty() {
    if (open_.back().is_plain_so_far && open_.back().starts.back().empty())
      result_.expression += "?#(0,0)";
  }

  void repeat(const std::string& counts) {
    if (take(R"(\?)")) ambiguity_ = "a lazy repetition";
    std::u32string& start = open_.back().starts.back();
    if (open_.back().is_plain_so_far && !start.empty()) start.pop_back();
    add(counts == "*"   ? "#(0,)"
        : counts == "+" ? "+"
        : counts == "?" ? "#(0,1)"
                        : fmt::format("#({})", counts.substr(1, counts.size() - 2)));
  }

  void open_group(const std::string& name) {
    add("(");
    if (!name.empty()) result_.groups[name] = group_count_;
    ++group_count_;
    open_.emplace_back();
  }

  /// RE2 takes the first alternative that fits, and TTCN-3 tools the longest. That matches the same
  /// lines, but captures the same only if at most one can fit.
  void close_alternatives() {
    fill_if_empty();
    std::vector<std::u32string>& starts = open_.back().starts;
    std::ranges::sort(starts);
    const auto may_both_fit = [](const auto& a, const auto& b) { return b.starts_with(a); };
    if (std::ranges::adjacent_find(starts, may_both_fit) != starts.end())
      ambiguity_ = "alternatives that may begin alike";
    open_.pop_back();
  }

  void add_set(const Ranges& members) {
    const std::vector<std::string> choices = simple_ranges(members);
    if (choices.empty()) refuse("an empty set");
    if (choices.size() == 1) return add(choices.front());
    ++group_count_;
    add(fmt::format("({})", fmt::join(choices, "|")));
  }

  /// `\d`, `\s` and `\w` mean other things in TTCN-3.
  std::optional<Ranges> take_class() {
    std::string letter;
    if (!take(R"(\\([dswDSW]))", &letter)) return std::nullopt;
    const std::string kind = lower_case(letter);
    const Ranges members = kind == "d"   ? Ranges{{'0', '9'}}
                           : kind == "s" ? Ranges{{'\t', '\n'}, {'\f', '\r'}, {' ', ' '}}
                                         : Ranges{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
    return letter == kind ? members : complement_of(members);
  }

  Ranges take_set() {
    Ranges members;
    do {
      if (std::string name; take(R"((\[:\^?\w+:\]))", &name)) refuse(quote(name));
      if (const auto more = take_class()) {
        members.insert(members.end(), more->begin(), more->end());
        continue;
      }
      const char32_t low = take_character();
      members.emplace_back(low, !rest_.starts_with("-]") && take("-") ? take_character() : low);
    } while (!take(R"(\])"));
    return members;
  }

  char32_t take_character() {
    constexpr std::string_view letters = "afnrtv";
    constexpr std::string_view controls = "\a\f\n\r\t\v";
    std::string text;
    if (take(R"(\\x\{([[:xdigit:]]+)\})", &text) || take(R"(\\x([[:xdigit:]]{2}))", &text))
      return static_cast<char32_t>(std::stoul(text, nullptr, 16));
    if (take(R"(\\([afnrtv]))", &text))
      return static_cast<unsigned char>(controls[letters.find(text)]);
    if (take(R"((\\[[:alnum:]]))", &text)) refuse(quote(text));
    take(R"((?s)\\?(.))", &text);
    if (text == "\n") refuse("a variable in a set, or after a backslash");
    return boost::locale::conv::utf_to_utf<char32_t>(text).at(0);
  }

  const TextTemplate& pattern_;
  const TextTemplate::Lookup& identifier_of_;
  std::string text_;  ///< With a line break for each variable.
  re2::StringPiece rest_;
  std::map<const char*, RE2> tokens_;
  Ttcn3Pattern result_;
  std::size_t group_count_ = 0;
  std::size_t variable_count_ = 0;
  std::vector<Alternatives> open_{1};
  std::optional<std::string> ambiguity_;
};

}  // namespace

Ttcn3Pattern ttcn3_pattern(const TextTemplate& pattern, const TextTemplate::Lookup& identifier_of) {
  return PatternTranslator(pattern, identifier_of).translate();
}

}  // namespace sogtest
