#include "explore/schedule_file.h"

#include <fmt/core.h>

namespace sogtest::exploration {
namespace {

constexpr JsonFormat schedule_format{"sogtest-schedule", 1, "schedules",
                                     "this is not a sogtest schedule"};

Step read_step(const Cluster& cluster, Values& values, const JsonValue& step) {
  for (const auto& [key, kind] :
       {std::pair("crash", Step::Kind::crash), std::pair("reboot", Step::Kind::reboot)}) {
    if (const auto name = step.find(key)) {
      step.allow_only({key});
      return {kind, cluster.read_name(*name), cluster.read_name(*name)};
    }
  }
  if (const auto down = step.find("down")) {
    step.allow_only({"to", "down"});
    return {Step::Kind::deliver, cluster.read_name(step["to"]), cluster.read_name(*down)};
  }
  step.allow_only({"to", "from", "message", "down", "crash", "reboot"});
  const ValueId message = values.intern(step["message"].dump());
  if (message == ValueId::null) step["message"].fail("a message cannot be null");
  return {Step::Kind::deliver, cluster.read_name(step["to"]), cluster.read_name(step["from"]),
          message};
}

}  // namespace

void write_steps(const Cluster& cluster, const Values& values, const Schedule& schedule,
                 JsonWriter& json) {
  json.open_list();
  for (const Step& step : schedule) {
    const char* role = step.is_delivery()               ? "to"
                       : step.kind == Step::Kind::crash ? "crash"
                                                        : "reboot";
    json.open_object(JsonWriter::Layout::one_line).key(role).string(cluster.name(step.node));
    if (step.is_notice()) {
      json.key("down").string(cluster.name(step.from));
    } else if (step.is_delivery()) {
      json.key("from").string(cluster.name(step.from));
      json.key("message").literal(values.json(step.value));
    }
    json.close();
  }
  json.close();
}

std::string write_schedule(const Cluster& cluster, const Values& values, const Schedule& schedule,
                           const std::string& reason) {
  JsonWriter json;
  json.open_object().key("format").string(schedule_format.name);
  json.key("version").number(schedule_format.version);
  write_steps(cluster, values, schedule, json.key("reason").string(reason).key("steps"));
  return std::move(json.close()).finish();
}

Schedule read_schedule(const Cluster& cluster, Values& values, const Source& source) {
  const JsonFile file(source);
  const JsonValue root = file.root();
  schedule_format.check(root);
  Schedule schedule;
  for (const JsonValue& step : root["steps"].items()) {
    if (schedule.size() == max_schedule_steps)
      step.fail(fmt::format("a schedule has at most {} steps", max_schedule_steps));
    schedule.push_back(read_step(cluster, values, step));
  }
  return schedule;
}

}  // namespace sogtest::exploration
