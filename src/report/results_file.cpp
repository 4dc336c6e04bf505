#include "report/results_file.h"

#include <algorithm>
#include <unordered_map>

#include <boost/crc.hpp>
#include <fmt/core.h>

#include "support/duration.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

constexpr JsonFormat results_format{
    "sogtest-results", 1, "results",
    "these are not results; 'sogtest replay --results FILE' writes some"};

void write_test(const Model& model, const TestResult& test, const RerunCommand& rerun,
                JsonWriter& json) {
  json.open_object(test.verdict == Verdict::pass ? Layout::one_line : Layout::lines);
  json.key("id").string(test.id).key("verdict").string(name_of(test.verdict));
  json.key("seconds").number(test.seconds);
  if (test.verdict != Verdict::pass) {
    json.key("reason").string(headline(test));
    if (!test.failures.empty() && !test.reason.empty()) json.key("note").string(test.reason);
    json.key("rerun").string(rerun(test.id));
    json.key("unreached").strings(ids_of(model, test.unreached)).key("failures").open_list();
    for (const Failure& failure : test.failures) write_json(model, failure, json);
    json.close();
  }
  json.close();
}

Verdict read_verdict(const JsonValue& test) {
  return static_cast<Verdict>(test["verdict"].one_of(verdict_names));
}

double read_seconds(const JsonValue& value) {
  constexpr double most = 1e9;
  if (value.number() < 0 || value.number() > most) value.fail("expected seconds, from 0 to 10^9");
  return value.number();
}

class ResultsReader {
 public:
  explicit ResultsReader(const Suite& suite)
      : model_(*suite.specification.model),
        transitions_(transitions_by_id(model_)),
        tests_(positions_by_id(suite)),
        suite_(suite),
        aimed_at_(model_.transition_count()) {}

  Results read(const JsonValue& root) && {
    constexpr std::int64_t max_shards = 10'000;
    const JsonValue shard = root["shard"];
    results_.shard_count = shard["count"].count(max_shards);
    results_.shard = shard["index"].count(shard["count"].count());
    if (results_.shard == 0) shard["index"].fail("shards are counted from 1");
    results_.is_partial = root["partial"].boolean();
    for (const JsonValue& test : root["tests"].items()) read_test(test);
    read_coverage(root["coverage"]);
    return std::move(results_);
  }

 private:
  TransitionId read_transition(const JsonValue& id) const {
    const auto entry = transitions_.find(id.string());
    if (entry == transitions_.end()) id.fail("the model has no transition " + quote(id.string()));
    return entry->second;
  }

  Failure read_failure(const JsonValue& object) const {
    Failure failure{.reason = object["reason"].string(),
                    .trace = object["trace"].strings(),
                    .earlier_events = static_cast<std::size_t>(object["earlier_events"].count()),
                    .is_known = object["known"].boolean()};
    if (const auto id = object.find("transition")) failure.transition = read_transition(*id);
    if (const auto late = object.find("answered_after"))
      failure.late_by = duration_of(read_seconds(*late));
    if (const auto alone = object.find("fails_alone")) failure.fails_alone = alone->boolean();
    return failure;
  }

  void read_test(const JsonValue& object) {
    TestResult test{.id = object["id"].string(),
                    .verdict = read_verdict(object),
                    .seconds = read_seconds(object["seconds"])};
    const auto position = tests_.find(test.id);
    if (position == tests_.end()) object["id"].fail("the suite has no such test");
    for (const TransitionId t : suite_.tests[position->second].path) aimed_at_.insert(t);
    for (const JsonValue& failure : object.items_of("failures"))
      test.failures.push_back(read_failure(failure));
    for (const JsonValue& id : object.items_of("unreached"))
      test.unreached.push_back(read_transition(id));
    test.reason = object.text_of(test.failures.empty() ? "reason" : "note");
    if (test.verdict != Verdict::pass) results_.reruns[test.id] = object.text_of("rerun");
    results_.run.tests.push_back(std::move(test));
  }

  /// The proved transitions are not listed: they are the others that the tests aim at.
  void read_coverage(const JsonValue& coverage) {
    RunResult& run = results_.run;
    for (const JsonValue& id : coverage["unproved"].items())
      aimed_at_.erase(run.unproved.emplace_back(read_transition(id)));
    run.proved = aimed_at_.members();
    if (coverage["proved"].count() != std::ssize(run.proved))
      coverage["proved"].fail("this does not fit the tests that are listed");
  }

  const Model& model_;
  std::unordered_map<std::string_view, TransitionId> transitions_;
  std::unordered_map<std::string_view, std::size_t> tests_;
  const Suite& suite_;
  TransitionSet aimed_at_;
  Results results_;
};

}  // namespace

std::unordered_map<std::string_view, std::size_t> positions_by_id(const Suite& suite) {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t i = 0; i < suite.tests.size(); ++i) positions[suite.tests[i].id] = i;
  return positions;
}

std::string fingerprint_of(const Source& suite) {
  boost::crc_optimal<64, 0x42f0e1eba9ea3693, UINT64_MAX> checksum;
  for (std::string_view rest = suite.text(); !rest.empty();) {
    const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    const std::string_view line = trimmed(rest.substr(0, length));
    checksum.process_bytes(line.data(), line.size());
    rest.remove_prefix(length);
  }
  return fmt::format("{:016x}", checksum.checksum());
}

std::string write_results(const Model& model, const Results& results, const RerunCommand& rerun) {
  JsonWriter json;
  json.open_object().key("format").string(results_format.name);
  json.key("version").number(results_format.version);
  json.key("suite").string(results.fingerprint);
  json.key("shard").open_object(Layout::one_line).key("index").number(results.shard);
  json.key("count").number(results.shard_count).close();
  json.key("partial").boolean(results.is_partial);
  write_totals(model, results.run, json);
  json.key("tests").open_list();
  for (const TestResult& test : results.run.tests) write_test(model, test, rerun, json);
  json.close().close();
  return std::move(json).finish();
}

Results read_results(const Source& source, const Suite& suite, const std::string& fingerprint) {
  const JsonFile file(source);
  results_format.check(file.root());
  if (const JsonValue own = file.root()["suite"]; own.string() != fingerprint)
    own.fail("these results are of another suite, or of another version of it");
  Results results = ResultsReader(suite).read(file.root());
  results.fingerprint = fingerprint;
  return results;
}

std::vector<bool> failed_tests(const Source& results, const Suite& suite) {
  const JsonFile file(results);
  results_format.check(file.root());
  const auto positions = positions_by_id(suite);
  const std::vector<JsonValue> tests = file.root()["tests"].items();
  const auto is_in_suite = [&](const JsonValue& test) {
    return positions.contains(test["id"].string());
  };
  if (!tests.empty() && std::ranges::none_of(tests, is_in_suite))
    file.root()["suite"].fail("these results are of another suite");
  std::vector<bool> has_failed(suite.tests.size());
  for (const JsonValue& test : tests) {
    const Verdict verdict = read_verdict(test);
    if (verdict == Verdict::pass || verdict == Verdict::known_failure) continue;
    if (!is_in_suite(test))
      test["id"].fail("this test did not pass, and is no longer in the suite");
    has_failed[positions.at(test["id"].string())] = true;
  }
  return has_failed;
}

}  // namespace sogtest
