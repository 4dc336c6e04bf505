#pragma once

#include <string_view>
#include <type_traits>

#include <fmt/core.h>
#include <tao/pegtl.hpp>

#include "formats/model_fault.h"
#include "support/text.h"

namespace sogtest {

// Runs a PEGTL grammar against a parser object, which has:
//   on(Rule, text)   for each rule that it acts on;
//   expects<Rule>    the words for a required rule that is missing;
//   position         where the text of the latest match or fault starts.

namespace peg = tao::pegtl;

namespace grammar {

/// Converts to `Rule` alone, so that an action for a rule is not taken for the rules derived from
/// it.
template <class Rule>
struct Exactly {
  template <class Other, class = std::enable_if_t<std::is_same_v<Other, Rule>>>
  operator Other() const {
    return {};
  }
};

template <class Parser>
struct Hooks {
  template <class Rule>
  struct Acting {
    template <class Match>
    static void apply(const Match& match, Parser& parser) {
      parser.position = match.begin();
      parser.on(Exactly<Rule>{}, match.string_view());
    }
  };

  template <class Rule>
  static constexpr bool acts_on = requires(Parser parser) {
    parser.on(Exactly<Rule>{}, "");
  };

  template <class Rule>
  struct Action : std::conditional_t<acts_on<Rule>, Acting<Rule>, peg::nothing<Rule>> {};

  template <class Rule>
  struct Control : peg::normal<Rule> {
    template <class Input>
    [[noreturn]] static void raise(const Input& input, Parser& parser) {
      const std::string_view rest(input.current(), input.size());
      const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
      parser.position = rest.data();
      const std::string found = rest.empty()   ? "the end of the file"
                                : line.empty() ? "the end of the line"
                                               : quote(line);
      throw ModelFault(
          fmt::format("expected {}, but found {}", Parser::template expects<Rule>, found));
    }
  };
};

}  // namespace grammar

/// Throws ModelFault.
template <class Grammar, class Parser>
void parse_text(std::string_view text, Parser& parser) {
  using Hooks = grammar::Hooks<Parser>;
  peg::memory_input<peg::tracking_mode::lazy> input(text.begin(), text.end(), "");
  peg::parse<Grammar, Hooks::template Action, Hooks::template Control>(input, parser);
}

}  // namespace sogtest
