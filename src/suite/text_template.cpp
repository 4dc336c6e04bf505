#include "suite/text_template.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

namespace sogtest {

std::optional<TextTemplate> TextTemplate::parse(std::string_view source) {
  TextTemplate result;
  for (std::size_t open = 0; (open = source.find("${")) != std::string_view::npos;) {
    if (open > 0 && source[open - 1] == '$') {
      result.texts_.back().append(source.substr(0, open)) += '{';
      source.remove_prefix(open + 2);
      continue;
    }
    const std::size_t close = source.find('}', open);
    if (close == std::string_view::npos) return std::nullopt;
    result.texts_.back() += source.substr(0, open);
    result.names_.emplace_back(source.substr(open + 2, close - open - 2));
    result.texts_.emplace_back();
    source.remove_prefix(close + 1);
  }
  result.texts_.back() += source;
  return result;
}

std::string TextTemplate::fill(const Lookup& lookup) const {
  std::string text = texts_.front();
  for (std::size_t i = 0; i < names_.size(); ++i)
    text.append(lookup(names_[i])).append(texts_[i + 1]);
  return text;
}

std::optional<std::string> TextTemplate::fill(const Variables& variables) const {
  if (!std::ranges::all_of(names_, [&](const auto& name) { return variables.contains(name); }))
    return std::nullopt;
  return fill([&](const std::string& name) { return variables.at(name); });
}

TextTemplate TextTemplate::with(const Variables& variables) const {
  TextTemplate result(texts_.front());
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (const auto value = variables.find(names_[i]); value != variables.end()) {
      result.texts_.back().append(value->second).append(texts_[i + 1]);
    } else {
      result.names_.push_back(names_[i]);
      result.texts_.push_back(texts_[i + 1]);
    }
  }
  return result;
}

std::string TextTemplate::text() const {
  if (names_.empty()) return texts_.front();
  TextTemplate escaped = *this;
  for (std::string& text : escaped.texts_) boost::algorithm::replace_all(text, "${", "$${");
  return escaped.fill([](const std::string& name) { return "${" + name + "}"; });
}

}  // namespace sogtest
