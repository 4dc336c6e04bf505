#include <gtest/gtest.h>

#include "oracle/errors.h"
#include "oracle/nets.h"
#include "oracle/systems.h"
#include "suite/suite_json.h"

namespace sogtest {
namespace {

constexpr const char* shop = "start: a\n ?coin: a -> b\n !tea: b -> a";

std::string error_of(const std::string& bindings) {
  return oracle::input_error_of([&] { oracle::specification_of(oracle::net_of(shop), bindings); });
}

using Warnings = std::vector<std::string>;

/// With the parameter `key`.
Warnings warnings_of(const std::string& labels) {
  const std::string file = R"({"parameters": {"key": {"fresh": ""}}, "labels": )" + labels + "}";
  return oracle::specification_of(oracle::net_of(shop), file).bindings.warnings;
}

Suite suite_with(const std::string& bindings) {
  return make_suite(oracle::specification_of(oracle::net_of(shop), bindings), {},
                    {.paths = {{TransitionId{0}, TransitionId{1}}}});
}

std::vector<Variables> values_in(const Suite& suite) {
  std::vector<Variables> all;
  for (const auto& test : suite.tests) {
    for (const auto& entry : test.arguments) all.push_back(entry.second);
  }
  return all;
}

TEST(Bindings, NameAMistakeByLineAndKeyWithTheNearestName) {
  EXPECT_EQ(error_of("{\"labels\": {\n\"?con\": {}}}"),
            R"(b.json:2: /labels/?con: the model has no such label; did you mean "?coin"?)");
  EXPECT_EQ(error_of(R"({"labels": {"coin": {"sent": "x"}}})"),
            R"(b.json:1: /labels/coin/sent: unknown key "sent"; did you mean "send"?)");
  EXPECT_EQ(error_of(R"({"labels": {"tea": {"send": "x"}}})"),
            "b.json:1: /labels/tea/send: this label is not an input");
  EXPECT_EQ(error_of(R"({"labels": {"coin": {"send": "${n}"}}})"),
            "b.json:1: /labels/coin/send: ${n} is neither a parameter nor a pattern's named group");
  EXPECT_EQ(error_of(R"({"greeting": {"pattern": "("}})"),
            "b.json:1: /greeting/pattern: not an RE2 pattern: missing ): (");
  EXPECT_EQ(error_of(R"({"setup": {"send": {"hex": "0g"}}})"),
            "b.json:1: /setup/send/hex: expected pairs of hexadecimal digits");
}

TEST(Bindings, SayHowANamedGroupIsSpelt) {
  EXPECT_TRUE(error_of(R"json({"greeting": {"pattern": "(?<id>.)"}})json")
                  .ends_with("write a named group as (?P<name>...)"));
  EXPECT_TRUE(error_of(R"json({"greeting": {"pattern": "(?<=a)b"}})json").ends_with("(?<"));
}

TEST(Bindings, WarnOfAVariableWithoutBracesAndLeaveItAsText) {
  const Specification specification = oracle::specification_of(oracle::net_of(shop), R"json({
      "parameters": {"key": {"fresh": ""}, "n": {"values": [1]}, "m": {"values": [1]}},
      "labels": {"coin": {"send": ["get $key", "$3 $next $key ${n}"]},
                 "tea": {"expect": [{"pattern": "\\$m (?P<id>.)"}, "$id"]}}})json");
  EXPECT_EQ(
      specification.bindings.warnings,
      (std::vector<std::string>{R"($key in "get $key" is plain text; write ${key} for the value)",
                                R"($id in "$id" is plain text; write ${id} for the value)"}));
  EXPECT_EQ(specification.bindings.labels.at("coin").stimulus.value().lines[0].text(), "get $key");
}

TEST(Bindings, WarnOfAVariableWithoutItsDollar) {
  EXPECT_EQ(warnings_of(R"({"coin": {"send": "get {key}"}})"),
            Warnings{R"({key} in "get {key}" is plain text; write ${key} for the value)"});
  EXPECT_EQ(warnings_of(R"({"coin": {"send": "{other} $${key} {${key}}"},
                            "tea": {"expect": {"pattern": "a{2}\\{key}"}}})"),
            Warnings{});
}

TEST(Bindings, WarnOfAPatternThatIsExpectedAsPlainText) {
  EXPECT_EQ(
      warnings_of(R"({"tea": {"expect": ["\\d+", "\\d+"]}})"),
      Warnings{R"("\\d+" is expected as plain text; write {"pattern": "\\d+"} for a pattern)"});
  EXPECT_EQ(warnings_of(R"json({"tea": {"expect": "(?P<key>.)"}})json").size(), 1U);
  EXPECT_EQ(warnings_of(R"({"coin": {"send": "grep \\d+"},
                            "tea": {"expect": ["C:\\data (a+b)?", {"pattern": "\\d+"}]}})"),
            Warnings{});
  EXPECT_TRUE(error_of(R"json({"greeting": "(?P<id>.)", "setup": {"send": "${id}"}})json")
                  .ends_with(R"json(write {"pattern": "(?P<id>.)"} for a pattern)json"));
}

TEST(Bindings, WarnOfAnUnusedGroupOnlyIfItsNameIsNearOneInUse) {
  const auto with_group = [](const std::string& name) {
    return warnings_of(R"({"coin": {"send": "${key}"}, "tea": {"expect": {"pattern": "(?P<)" +
                       name + ">.)\"}}}");
  };
  EXPECT_EQ(
      with_group("KEY"),
      Warnings{R"text(nothing uses the group "KEY" of "(?P<KEY>.)"; did you mean "key"?)text"});
  EXPECT_EQ(with_group("kye").size(), 1U);
  EXPECT_EQ(with_group("key"), Warnings{});
  EXPECT_EQ(with_group("price"), Warnings{});
}

TEST(Bindings, RefuseAKeyThatIsGivenTwice) {
  EXPECT_EQ(error_of("{\"labels\": {\"coin\": {},\n\"coin\": {}}}"),
            R"(b.json:2: /labels/coin: the key "coin" is given twice)");
  EXPECT_EQ(error_of(R"({"labels": {"coin": {"send": "a", "send": "b"}}})"),
            R"(b.json:1: /labels/coin/send: the key "send" is given twice)");
  EXPECT_EQ(error_of(R"({"labels": {}, "labels": {}})"),
            R"(b.json:1: /labels: the key "labels" is given twice)");
}

TEST(Bindings, RefuseAValueThatWouldBreakALine) {
  EXPECT_EQ(
      error_of(R"({"parameters": {"n": {"values": ["a\r\nb"]}}})"),
      "b.json:1: /parameters/n/values/0: a line break is not allowed here; give a list of lines");
}

TEST(Bindings, UseEveryBoundaryValueOfARange) {
  std::multiset<std::string> used;
  for (const Variables& values : values_in(suite_with(
           R"({"parameters": {"n": {"range": [-5, 9]}}, "labels": {"coin": {"send": "${n}"}}})"))) {
    used.insert(values.at("n"));
  }
  EXPECT_EQ(used, (std::multiset<std::string>{"-5", "-4", "-1", "0", "1", "8", "9"}));
}

TEST(Bindings, UseEveryPairInFewerTestsThanEveryCombination) {
  const std::vector<Variables> rows =
      values_in(suite_with(R"({"combine": "pairs", "labels": {"coin": {"send": "${a}${b}${c}${d}"}},
      "parameters": {"a": {"values": [1, 2, 3]}, "b": {"values": [1, 2, 3]}, "c": {"values": [1, 2, 3]}, "d": {"values": [1, 2]}}})"));
  std::set<std::string> pairs;
  for (const Variables& row : rows) {
    for (const auto& x : row) {
      for (const auto& y : row) {
        if (x.first < y.first) pairs.insert(x.first + x.second + y.first + y.second);
      }
    }
  }
  EXPECT_EQ(pairs.size(), 3U * 9 + 3 * 6);
  EXPECT_LE(rows.size(), 12U);
}

TEST(Bindings, TravelInTheSuiteWithTheirValues) {
  const std::string text = write_suite(suite_with(
      R"({"connections": ["x", "y"], "parameters": {"n": {"values": ["a.b"]}, "k": {"fresh": ""}},
      "labels": {"coin": {"connection": "y", "send": ["$${ ${n}", "${k}"]}, "tea": {"expect": {"pattern": "${n}+"}}}})"));
  EXPECT_EQ(write_suite(read_suite({"s.json", text})), text);
  for (const char* step : {R"({"send": "${ a.b", "connection": "y", "values": {"n": "a.b"}})",
                           R"({"send": "${k}", "template": true, "connection": "y"})",
                           R"({"expect": "(?:a\\.b)+", "pattern": true, "connection": "x"})"}) {
    EXPECT_NE(text.find(step), std::string::npos) << step;
  }
}

}  // namespace
}  // namespace sogtest
