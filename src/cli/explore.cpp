#include "explore/explore.h"

#include <filesystem>
#include <iostream>

#include <fmt/core.h>

#include "adapters/checker_process.h"
#include "adapters/node_processes.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/shard.h"
#include "cli/system_options.h"
#include "explore/playback.h"
#include "explore/schedule_file.h"
#include "formats/read_model.h"
#include "report/exploration.h"
#include "report/exploration_diagram.h"
#include "support/errors.h"
#include "support/files.h"

namespace sogtest::exploration {
namespace {

constexpr double default_timeout = 2;
constexpr double default_start_timeout = 10;

/// The options of the command, as the user gave them.
struct Request {
  explicit Request(CommandLine& line);

  std::vector<std::string> inputs(const Cluster& cluster) const;
  std::string replay_command(const std::string& schedule_path) const;

  std::string cluster_path;
  ExploreOptions options;
  std::optional<std::string> replay;
  std::optional<std::string> output;
  std::optional<std::string> diagram;
  double timeout = default_timeout;
  double start_timeout = default_start_timeout;
  bool as_json = false;
  LimitOptions limits;
};

std::string diagram_beside(const std::string& schedule_path) {
  return std::filesystem::path(schedule_path).replace_extension(".svg");
}

Request::Request(CommandLine& line) : limits(line) {
  std::optional<Strategy> strategy;
  std::optional<std::string> shard;
  line.operand("CLUSTER", cluster_path);
  line.choice("strategy", strategy_names, strategy, "Which orders to run (default dpor)");
  add_seed_option(line, options.seed);
  line.number("max-runs", "N", options.max_runs, 1, INT64_MAX,
              "Stop after this many runs (for random, 1000 by default)");
  line.number("max-depth", "N", options.max_depth, 1, max_schedule_steps,
              "Cut a run after this many steps");
  line.number("check-runs", "N", options.check_runs, 0, INT32_MAX,
              "The most runs that semantic spends on checking claims");
  line.flag("keep-going", options.keeps_going, "Search on after a violation, and count them all");
  line.text("shard", "I/N", shard, "Search part I of N");
  line.text("replay", "SCHEDULE", replay, "Run just this saved schedule");
  line.text("output,o", "FILE", output, "Save a violation here (default violation-ID.json)");
  line.text("diagram", "FILE", diagram, "Draw it here, as SVG (default: beside the schedule)");
  line.seconds("timeout", timeout, "How long a node may take for a step");
  line.seconds("start-timeout", start_timeout,
               "How long a node may take to connect, and the checker to answer");
  add_json_option(line, as_json);
  line.parse();
  if (replay && (strategy || shard))
    throw InputError("--replay runs one schedule; leave --strategy and --shard out");
  options.strategy = strategy.value_or(options.strategy);
  const Shard part = parse_shard(shard.value_or("1/1"));
  options.shard = part.index - 1;
  options.shards = part.count;
  if (output && !diagram) diagram = diagram_beside(*output);
}

std::vector<std::string> Request::inputs(const Cluster& cluster) const {
  std::vector<std::string> paths{cluster_path};
  if (replay) paths.push_back(*replay);
  if (cluster.model) paths.push_back(*cluster.model);
  return paths;
}

std::string Request::replay_command(const std::string& schedule_path) const {
  std::string command = fmt::format("sogtest explore {} --replay {}", shell_word(cluster_path),
                                    shell_word(schedule_path));
  if (timeout != default_timeout) command += fmt::format(" --timeout {}", timeout);
  if (start_timeout != default_start_timeout)
    command += fmt::format(" --start-timeout {}", start_timeout);
  return command;
}

/// Writes the schedule and the diagram, and adds where they are to both summaries.
void save(const Request& request, const Driver& driver, const Finding& finding, std::string& text,
          JsonWriter& json) {
  const std::string schedule =
      write_schedule(driver.cluster(), driver.values(), schedule_of(finding), finding.reason);
  std::optional<std::string> path = request.output;
  std::optional<std::string> diagram = request.diagram;
  if (!path && !request.replay) {
    path = fmt::format("violation-{}.json", digest_of(schedule).substr(0, 6));
    diagram = diagram.value_or(diagram_beside(*path));
  }
  if (path) {
    replace_file(*path, schedule);
    json.key("schedule").string(*path);
    text += fmt::format("Rerun:    {}\n", request.replay_command(*path));
  }
  if (diagram) {
    replace_file(*diagram, sequence_svg(diagram_of(driver.cluster(), driver.values(), finding)));
    json.key("diagram").string(*diagram);
    text += fmt::format("Diagram:  {}\n", *diagram);
  }
}

ExitCode run(const Request& request) {
  const Cluster cluster = read_cluster(Source::load(request.cluster_path));
  check_outputs({request.output, request.diagram}, request.inputs(cluster));

  Values values;
  const NodeTimeouts timeouts{duration_of(request.timeout), duration_of(request.start_timeout)};
  const auto property = cluster.model
                            ? conformance_to(read_model(Source::load(*cluster.model)), values)
                            : checker_process(cluster, values, timeouts.start);
  const auto nodes = node_processes(cluster, values, timeouts);
  std::optional<ProgressLine> progress(std::in_place);
  Budget budget = request.limits.start(*progress);
  Driver driver(cluster, values, *nodes, budget);
  const Exploration result =
      request.replay
          ? replay_schedule(driver, *property,
                            read_schedule(cluster, values, Source::load(*request.replay)),
                            request.options.max_depth)
          : explore(driver, *property, budget, request.options);
  progress.reset();
  if ((cluster.model || cluster.observed) && !driver.has_observed() && !result.finding)
    std::cerr << "warning: no node had an event that the property observes\n";

  JsonWriter json;
  json.open_object().key("strategy");
  json.string(request.replay ? "replay" : strategy_names[index_of(request.options.strategy)]);
  write_json(cluster, values, result, json.key("seed").number(request.options.seed));
  std::string text = describe(cluster, values, result);
  if (result.finding && !result.finding->turns.empty())
    save(request, driver, *result.finding, text, json);
  print(request.as_json ? std::move(json.close()).finish() : text);

  if (result.finding)
    return result.finding->is_failure() ? ExitCode::answer_is_no : ExitCode::bad_input;
  return result.incomplete.empty() ? ExitCode::done : ExitCode::incomplete;
}

}  // namespace
}  // namespace sogtest::exploration

sogtest::ExitCode sogtest::explore_command(CommandLine& line) {
  return exploration::run(exploration::Request(line));
}
