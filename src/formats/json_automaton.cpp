#include "formats/json_automaton.h"

#include <algorithm>

#include "formats/automaton_builder.h"
#include "formats/json_scripts.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

void write_details(const Details& details, JsonWriter& json) {
  if (!details.part.empty()) json.key("part").string(details.part);
  if (!details.name.empty()) json.key("name").string(details.name);
  if (!details.shared.empty()) json.key("shared").string(details.shared);
  if (!details.guard.text.empty()) json.key("guard").string(details.guard.text);
  if (!details.action.text.empty()) json.key("actions").strings({details.action.text});
  if (!details.requirements.empty()) json.key("requirements").strings(details.requirements);
}

void write_edge(const Automaton& automaton, const Edge& edge, JsonWriter& json) {
  const std::string& label = automaton.labels()[edge.label];
  const std::string& target = automaton.state(edge.target).id;
  json.open_object(Layout::one_line);
  if (edge.source == outside ||
      edge.id != edge_id(automaton.state(edge.source).id, label, target)) {
    json.key("id").string(edge.id);
  }
  if (edge.source != outside) json.key("from").string(automaton.state(edge.source).id);
  json.key("label").string(label).key("to").string(target);
  write_details(*edge.details, json);
  json.close();
}

OptionalDetails read_details(const JsonValue& object, JsonScripts& scripts) {
  const std::string part = object.text_of("part");
  const auto requirements = object.find("requirements");
  return OptionalDetails({part, object.text_of("name"), object.text_of("shared"),
                          scripts.guard(object, part), scripts.actions(object, part),
                          requirements ? requirements->strings() : std::vector<std::string>()});
}

void read_state(const JsonValue& object, AutomatonBuilder& builder, JsonScripts& scripts) {
  object.allow_only({"id", "final", "part", "name", "shared", "actions", "requirements"});
  const auto is_final = object.find("final");
  builder.add_state(
      {object["id"].string(), is_final && is_final->boolean(), read_details(object, scripts)});
}

void read_edge(const JsonValue& object, AutomatonBuilder& builder, JsonScripts& scripts) {
  object.allow_only(
      {"id", "from", "label", "to", "part", "name", "guard", "actions", "requirements"});
  std::string id = object.text_of("id");
  const bool has_source = id.empty() || object.find("from");
  const StateId source = has_source ? builder.state(object["from"].string()) : outside;
  builder.add_edge(source, object.text_of("label"), builder.state(object["to"].string()),
                   std::move(id), read_details(object, scripts));
}

void read_start(const JsonValue& object, AutomatonBuilder& builder) {
  AutomatonDrawing& drawing = builder.drawing();
  const auto start = object.find("start");
  if (!start) {
    read_each({object["initial"]},
              [&](const JsonValue& id) { drawing.initial = builder.state(id.string()); });
    return;
  }
  if (object.find("initial")) start->fail("an automaton has either initial or start");
  const auto edge = std::ranges::find(drawing.edges, start->string(), &Edge::id);
  if (edge == drawing.edges.end() || edge->id.empty())
    start->fail("no transition has the id " + quote(start->string()));
  drawing.initial = outside;
  drawing.start_edge = static_cast<TransitionId>(edge - drawing.edges.begin());
}

}  // namespace

void write_json_automaton(const Automaton& automaton, JsonWriter& json) {
  const AutomatonDrawing& drawing = automaton.drawing();
  json.key("labels").string(label_style_names.at(index_of(drawing.labels.style)));
  if (drawing.start_edge) {
    json.key("start").string(automaton.id(*drawing.start_edge));
  } else {
    json.key("initial").string(automaton.state(drawing.initial).id);
  }
  if (!drawing.setup.empty()) {
    json.key("setup").open_list();
    for (const Details& setup : drawing.setup) {
      write_details(setup, json.open_object(Layout::one_line));
      json.close();
    }
    json.close();
  }
  json.key("states").open_list();
  for (const State& state : drawing.states) {
    json.open_object(Layout::one_line).key("id").string(state.id);
    if (state.is_final) json.key("final").boolean(true);
    write_details(*state.details, json);
    json.close();
  }
  json.close().key("transitions").open_list();
  for (const Edge& edge : drawing.edges) write_edge(automaton, edge, json);
  json.close();
}

AutomatonDrawing read_json_automaton(const JsonValue& object, ReadOptions options) {
  AutomatonBuilder builder;
  JsonScripts scripts;
  for (const JsonValue& setup : object.items_of("setup")) {
    setup.allow_only({"part", "actions"});
    scripts.add_setup(setup, setup.text_of("part"));
  }
  const std::vector<JsonValue> edges = object["transitions"].items();
  read_each(object["states"].items(), [&](const JsonValue& s) { read_state(s, builder, scripts); });
  read_each(edges, [&](const JsonValue& e) { read_edge(e, builder, scripts); });
  read_start(object, builder);
  std::move(scripts).finish(object, builder.drawing());
  if (const auto style = object.find("labels"); style && !options.labels)
    options.labels = static_cast<LabelStyle>(style->one_of(label_style_names));
  return std::move(builder).finish(
      options, [&](std::size_t edge, const std::string& cause) { edges[edge].fail(cause); });
}

}  // namespace sogtest
