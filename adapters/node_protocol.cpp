#include "adapters/node_protocol.h"

#include <array>

#include "formats/json_writer.h"
#include "support/errors.h"

namespace sogtest::exploration {
namespace {

JsonWriter line_of_type(std::string_view type) {
  JsonWriter json;
  json.open_object(JsonWriter::Layout::one_line).key("type").string(type);
  return json;
}

/// Calls `read` on the line's value. An error gives only the cause, as there is no file to name.
template <class Read>
auto read_line(const std::string& line, Read read) {
  try {
    const Source source{"", line};
    return read(JsonFile(source).root());
  } catch (const InputError& error) {
    const std::string message = error.what();
    throw InputError(message.substr(message.find(' ') + 1));
  }
}

ValueId value_or_null(const JsonValue& object, const char* key, Values& values) {
  const auto value = object.find(key);
  return value ? values.intern(value->dump()) : ValueId::null;
}

}  // namespace

std::string NodeProtocol::request(const Step& step) const {
  JsonWriter json = line_of_type(step.is_notice()     ? "down"
                                 : step.is_delivery() ? "deliver"
                                                      : "start");
  if (step.is_notice()) {
    json.key("node").string(cluster_->name(step.from));
  } else if (step.is_delivery()) {
    json.key("from").string(cluster_->name(step.from));
    json.key("message").literal(values_->json(step.value));
  } else {
    json.key("node").string(cluster_->name(step.node)).key("nodes").strings(cluster_->names());
    json.key("reboot").boolean(step.kind == Step::Kind::reboot);
    json.key("disk").literal(values_->json(step.value));
  }
  return std::move(json.close()).finish();
}

std::string NodeProtocol::question(LocalState state, const Step& delivery) const {
  JsonWriter json = line_of_type("classify");
  json.key("state").literal(values_->json(state.memory));
  json.key("disk").literal(values_->json(state.disk));
  json.key("from").string(cluster_->name(delivery.from));
  json.key("message").literal(values_->json(delivery.value));
  return std::move(json.close()).finish();
}

NodeProtocol::Hello NodeProtocol::read_hello(const std::string& line) {
  return read_line(line, [](const JsonValue& hello) {
    hello["type"].one_of(std::array{"hello"});
    hello.allow_only({"type", "resets", "classifies"});
    const auto flag = [&](const char* key) { return hello.find(key) && hello[key].boolean(); };
    return Hello{flag("resets"), flag("classifies")};
  });
}

bool NodeProtocol::read_reaction(const std::string& line, Reaction& reaction) const {
  enum class Type : std::uint8_t { send, event, idle };
  return read_line(line, [&](const JsonValue& reply) {
    const auto type = static_cast<Type>(reply["type"].one_of(std::array{"send", "event", "idle"}));
    if (type == Type::send) {
      reply.allow_only({"type", "to", "message"});
      const ValueId message = values_->intern(reply["message"].dump());
      if (message == ValueId::null) reply["message"].fail("a message cannot be null");
      reaction.sends.push_back({cluster_->read_name(reply["to"]), message});
    } else if (type == Type::event) {
      reply.allow_only({"type", "name"});
      reaction.events.push_back(values_->intern_string(reply["name"].string()));
    } else {
      reply.allow_only({"type", "state", "disk"});
      reaction.after = {values_->intern(reply["state"].dump()),
                        value_or_null(reply, "disk", *values_)};
    }
    return type == Type::idle;
  });
}

Claim NodeProtocol::read_claim(const std::string& line) const {
  return read_line(line, [&](const JsonValue& reply) {
    reply["type"].one_of(std::array{"claim"});
    reply.allow_only({"type", "effect", "value"});
    Claim claim{static_cast<Claim::Kind>(reply["effect"].one_of(claim_names))};
    if (claim.kind == Claim::Kind::constant)
      claim.constant = values_->intern(reply["value"].dump());
    return claim;
  });
}

}  // namespace sogtest::exploration
