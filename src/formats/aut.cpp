#include "formats/aut.h"

#include <algorithm>

#include <fmt/format.h>

#include "formats/automaton_builder.h"
#include "formats/net_builder.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Fields = std::array<std::string_view, 3>;

/// The fields of `(A, B, C)`. Only the middle one can hold commas, so it needs no quotes.
Fields fields_of(std::string_view text, std::string_view form) {
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  if (!text.starts_with('(') || !text.ends_with(')') || first == last) {
    throw ModelFault(fmt::format("expected {}, but found {}", form, quote(text)));
  }
  return {trimmed(text.substr(1, first - 1)), trimmed(text.substr(first + 1, last - first - 1)),
          trimmed(text.substr(last + 1, text.size() - last - 2))};
}

std::string_view label_in(std::string_view field) {
  if (field.starts_with('"')) {
    if (field.size() < 2 || !field.ends_with('"'))
      throw ModelFault("the label's quote is not closed");
    field = field.substr(1, field.size() - 2);
  }
  return field == "i" ? Labels::internal : field;
}

class AutReader {
 public:
  explicit AutReader(const Source& source) : source_(source), rest_(source.text()), line_(rest_) {}

  AutomatonDrawing read(const ReadOptions& options) && {
    try {
      const Tokens stated = read_header();
      const std::string_view header = line_;
      while (next_line()) read_edge();
      line_ = header;
      if (static_cast<Tokens>(edge_lines_.size()) != stated) {
        throw ModelFault(fmt::format("the header states {} transitions, but the file has {}",
                                     stated, edge_lines_.size()));
      }
    } catch (const ModelFault& fault) {
      source_.fail_at(line_.data(), fault.what());
    }
    return std::move(builder_).finish(options, [this](std::size_t edge, const std::string& cause) {
      source_.fail_at(edge_lines_[edge], cause);
    });
  }

 private:
  bool next_line() {
    rest_ = trimmed(rest_);
    if (rest_.empty()) return false;
    const auto* const end =
        std::ranges::find_if(rest_, [](char c) { return c == '\r' || c == '\n'; });
    line_ = trimmed({rest_.begin(), end});
    rest_.remove_prefix(line_.size());
    return true;
  }

  Tokens read_header() {
    constexpr std::string_view form = "des (INITIAL, TRANSITIONS, STATES)";
    if (!next_line() || lower_case(line_.substr(0, 3)) != "des") {
      throw ModelFault(fmt::format("expected the header {}", form));
    }
    const auto [initial, transitions, states] = fields_of(trimmed(line_.substr(3)), form);
    state_count_ = parse_tokens(states);
    builder_.drawing().initial = state(initial);
    return parse_tokens(transitions);
  }

  void read_edge() {
    const auto [from, label, to] = fields_of(line_, "(FROM, LABEL, TO)");
    const StateId source = state(from);
    builder_.add_edge(source, label_in(label), state(to));
    edge_lines_.push_back(line_.data());
  }

  /// States are made as they are met, so that a header alone cannot ask for memory.
  StateId state(std::string_view field) {
    if (field.find('/') != std::string_view::npos) {
      throw ModelFault(fmt::format("probabilistic states ({}) are not supported", quote(field)));
    }
    const Tokens number = parse_tokens(field);
    if (number >= state_count_) {
      throw ModelFault(
          fmt::format("state {} is past the header's {} states", number, state_count_));
    }
    std::string id = std::to_string(number);
    const auto known = builder_.find_state(id);
    return known ? *known : builder_.add_state({std::move(id)});
  }

  const Source& source_;
  std::string_view rest_;
  std::string_view line_;
  AutomatonBuilder builder_;
  Tokens state_count_ = 0;
  std::vector<const char*> edge_lines_;
};

}  // namespace

AutomatonDrawing read_aut(const Source& source, const ReadOptions& options) {
  return AutReader(source).read(options);
}

std::string write_aut(const Automaton& automaton) {
  const AutomatonDrawing& drawing = automaton.drawing();
  std::string text = fmt::format("des ({}, {}, {})\n", index_of(drawing.initial),
                                 drawing.edges.size(), drawing.states.size());
  for (const Edge& edge : drawing.edges) {
    const std::string& label = drawing.labels[edge.label];
    if (label == "i") throw InputError("the label \"i\" would become internal in .aut; rename it");
    fmt::format_to(std::back_inserter(text), "({}, \"{}\", {})\n", index_of(edge.source),
                   label == Labels::internal ? "i" : label, index_of(edge.target));
  }
  return text;
}

}  // namespace sogtest
