#include "support/pattern.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

Pattern::Pattern(std::string text)
    : text_(std::move(text)), expression_(std::make_shared<RE2>(text_, RE2::Quiet)) {}

bool Pattern::matches(std::string_view name) const {
  return name == text_ ||
         (expression_->ok() && RE2::FullMatch({name.data(), name.size()}, *expression_));
}

void Pattern::fail_unmatched(std::string_view option, std::string_view noun) const {
  const std::string hint =
      expression_->ok() ? "a pattern is a whole name or a regular expression, such as 'open.*'"
                        : fmt::format("nor is it a regular expression ({})", expression_->error());
  throw InputError(fmt::format("{} {} matches no {}; {}", option, quote(text_), noun, hint));
}

}  // namespace sogtest
