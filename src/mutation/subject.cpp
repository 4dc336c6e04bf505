#include "mutation/subject.h"

#include "formats/mealy_label.h"

namespace sogtest::mutation {
namespace {

enum SymbolFeature : std::uint8_t { name, input, output };

}  // namespace

Subject::Subject(const Specification& specification, const std::vector<ObjectType>& own_types)
    : objects_([&] {
        const Feature named{"name", {Sort::Kind::text}};
        ObjectTypes types{{"Symbol",
                           {named,
                            {"input", {Sort::Kind::reference, input_type}},
                            {"output", {Sort::Kind::reference, output_type}}}},
                          {"Input", {named}},
                          {"Output", {named}}};
        for (const ObjectType& type : own_types) types.add(type);
        return types;
      }()),
      alphabet_(specification) {
  std::map<std::pair<TypeId, std::string_view>, Datum> sides;
  const auto side = [&](TypeId type, std::string_view text) {
    const auto [entry, is_new] = sides.try_emplace({type, text});
    if (is_new)
      entry->second = datum_of(objects_.add({type, {objects_.intern(std::string(text))}}));
    return entry->second;
  };
  const Labels& labels = specification.model->labels();
  for (const LabelId label : labels.ids()) {
    Object symbol{symbol_type, {objects_.intern(labels[label]), null, null}};
    const auto step = split_mealy_label(labels[label]);
    if (step && specification.actions[label].expect == step->output) {
      symbol.values[input] = side(input_type, step->input);
      symbol.values[output] = side(output_type, step->output);
    }
    symbols_.add(specification.actions[label].is_internal() ? null
                                                            : datum_of(objects_.add(symbol)));
    labels_.resize(objects_.size(), label);
  }
}

std::optional<LabelId> Subject::label_of(const Edits& edits, ObjectId owner, std::size_t feature) {
  const Datum value = edits.read(owner, feature);
  if (value == null) return alphabet_.label(Labels::internal);
  const auto symbol = static_cast<ObjectId>(value);
  if (!edits.is_created(symbol) && touched_symbols(edits).empty()) return labels_[symbol];
  const auto name_of = [&](Datum object) {
    return objects_.text(edits.read(static_cast<ObjectId>(object), name));
  };
  const Datum in = edits.read(symbol, input);
  const Datum out = edits.read(symbol, output);
  const Datum first_name = edits.is_created(symbol) ? null : objects_[symbol].values[name];
  const bool is_pair = in != null && out != null && edits.read(symbol, name) == first_name;
  const std::string label =
      on_one_line(is_pair ? name_of(in) + '/' + name_of(out) : name_of(value));
  return label.empty() ? std::nullopt : std::optional(alphabet_.label(label));
}

void Subject::add_referrers(TypeId type, std::size_t feature, const std::vector<ObjectId>& targets,
                            std::vector<ObjectId>& referrers) const {
  for (const ObjectId target : targets)
    std::ranges::copy(objects_.having(type, feature, datum_of(target)),
                      std::back_inserter(referrers));
}

std::vector<ObjectId> Subject::touched_symbols(const Edits& edits) const {
  std::vector<ObjectId> symbols = edits.touched(symbol_type);
  add_referrers(symbol_type, input, edits.touched(input_type), symbols);
  add_referrers(symbol_type, output, edits.touched(output_type), symbols);
  return symbols;
}

Datum Subject::take_name(const std::string& text) {
  names_.insert(text);
  return objects_.intern(text);
}

std::vector<std::string> Subject::new_names(const Patch& patch) const {
  std::vector<std::string> names;
  for (const std::string& wanted : patch.new_names.value) {
    std::string unused = trimmed(wanted).empty() ? "extra" : wanted;
    while (names_.contains(unused) || std::ranges::count(names, unused) > 0) unused += '\'';
    names.push_back(std::move(unused));
  }
  return names;
}

}  // namespace sogtest::mutation
