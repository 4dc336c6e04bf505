#include "suite/bindings.h"

namespace sogtest {

std::vector<Exchange> Bindings::greetings() const {
  std::vector<Exchange> script;
  for (std::size_t channel = 0; channel < channel_count() && !greeting.empty(); ++channel)
    script.push_back({.response = Response{static_cast<Channel>(channel), greeting}});
  return script;
}

void write_bindings(const Bindings& bindings, JsonWriter& json) {
  json.open_object();
  for (const auto& [key, text] : bindings.flat_json) json.key(key).literal(text);
  for (const auto& [key, members] : bindings.nested_json) {
    json.key(key).open_object();
    for (const auto& [name, text] : members) json.key(name).literal(text);
    json.close();
  }
  json.close();
}

}  // namespace sogtest
