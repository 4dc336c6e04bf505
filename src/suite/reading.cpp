#include "suite/reading.h"

#include "suite/actions.h"

namespace sogtest {
namespace {

constexpr std::array pattern_lists{std::pair{"inputs", &Reading::inputs},
                                   std::pair{"outputs", &Reading::outputs},
                                   std::pair{"internal", &Reading::internal}};

}  // namespace

bool Reading::is_default() const {
  return !file.untimed && !file.net && !file.initial && !file.labels && inputs.empty() &&
         outputs.empty() && internal.empty();
}

Actions Reading::actions_of(const Labels& labels) const {
  return read_actions(labels, {inputs, outputs, internal, file.labels});
}

Reading Reading::or_else(const Reading& earlier) const {
  Reading merged = *this;
  merged.file.untimed |= earlier.file.untimed;
  if (!file.net) merged.file.net = earlier.file.net;
  if (!file.initial) merged.file.initial = earlier.file.initial;
  if (!file.labels) merged.file.labels = earlier.file.labels;
  for (const auto& [key, list] : pattern_lists) {
    if ((this->*list).empty()) merged.*list = earlier.*list;
  }
  return merged;
}

void write_reading(const Reading& reading, JsonWriter& json) {
  if (reading.is_default()) return;
  const ReadOptions& file = reading.file;
  json.key("read_with").open_object();
  if (file.untimed) json.key("untimed").boolean(true);
  if (file.net) json.key("net").string(*file.net);
  if (file.initial) json.key("initial").string(*file.initial);
  if (file.labels) json.key("labels").string(label_style_names.at(index_of(*file.labels)));
  for (const auto& [key, list] : pattern_lists) {
    const std::vector<std::string>& patterns = reading.*list;
    if (!patterns.empty()) json.key(key).strings(patterns, JsonWriter::Layout::one_line);
  }
  json.close();
}

Reading read_reading(const JsonValue& object) {
  Reading reading;
  const std::optional<JsonValue> given = object.find("read_with");
  if (!given) return reading;
  if (const auto untimed = given->find("untimed")) reading.file.untimed = untimed->boolean();
  if (const auto net = given->find("net")) reading.file.net = net->string();
  if (const auto initial = given->find("initial")) reading.file.initial = initial->string();
  if (const auto style = given->find("labels"))
    reading.file.labels = static_cast<LabelStyle>(style->one_of(label_style_names));
  for (const auto& [key, list] : pattern_lists) {
    if (const auto patterns = given->find(key)) reading.*list = patterns->strings();
  }
  return reading;
}

}  // namespace sogtest
