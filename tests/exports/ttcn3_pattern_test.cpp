#include "exports/ttcn3_pattern.h"

#include <gtest/gtest.h>

#include "oracle/errors.h"

namespace sogtest {
namespace {

using testing::IsSubstring;

std::string translated(std::string_view pattern) {
  const auto identifier_of = [](const std::string& name) { return name; };
  return ttcn3_pattern(TextTemplate::parse(pattern).value(), identifier_of).expression;
}

std::string error_of(std::string_view pattern) {
  return oracle::input_error_of([&] { translated(pattern); });
}

TEST(Ttcn3Pattern, TakesBracesForACountOnlyWhereRe2Does) {
  EXPECT_EQ(translated("a{10,}"), R"x(pattern "a#(10,)")x");
  EXPECT_EQ(translated("a{01}"), translated(R"(a\{01\})"));
  EXPECT_EQ(translated("a{1,1234567890}"), translated(R"(a\{1,1234567890\})"));
}

TEST(Ttcn3Pattern, RefusesAVariableThatIsPartOfAnotherToken) {
  for (const char* const pattern : {"[${v}]", "[!-${v}]", R"((\${v})"})
    EXPECT_PRED_FORMAT2(IsSubstring, "cannot express a variable", error_of(pattern));
}

}  // namespace
}  // namespace sogtest
