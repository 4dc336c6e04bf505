#include "formats/formalism_check.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "formats/formalism.h"
#include "formats/grml.h"
#include "formats/grml_document.h"
#include "support/errors.h"

namespace sogtest {
namespace {

using pugi::xml_node;

/// pugixml's XPath knows no namespace and no `current()`, so names lose their prefix, as the
/// model's elements do, and the current node becomes a variable. Quoted text stays as it is.
std::string for_pugixml(const std::string& xpath) {
  const RE2 piece(R"re(([^'"]*)('[^']*'|"[^"]*"|(?s:.+)|$))re");
  std::string result;
  re2::StringPiece rest(xpath);
  for (std::string code, literal; !rest.empty() && RE2::Consume(&rest, piece, &code, &literal);) {
    RE2::GlobalReplace(&code, R"([A-Za-z_][\w.-]*:([\w*]))", R"(\1)");
    RE2::GlobalReplace(&code, R"(current\(\s*\))", "$current");
    result += code + literal;
  }
  return result;
}

/// A rule's context matches at any depth.
std::string anywhere(std::string context) {
  RE2::GlobalReplace(&context, R"((^|\|)\s*([^/\s]))", R"(\1//\2)");
  return context;
}

class Checker {
 public:
  Checker(const Source& source, const XmlFile& file, const Formalism& formalism)
      : source_(source), file_(file), formalism_(formalism) {
    variables_.add("current", pugi::xpath_type_node_set);
  }

  std::vector<std::string> run() && {
    const GrmlDocument document(file_);
    check_attributes(file_.root(), "");
    for (const xml_node node : document.nodes())
      check_element(node, "nodeType", formalism_.node_types);
    for (const xml_node arc : document.arcs()) check_element(arc, "arcType", formalism_.arc_types);
    for (const pugi::xpath_node& found : file_.root().select_nodes("//*[contains(name(), ':')]")) {
      found.node().set_name(std::string(local_name(found.node())).c_str());
    }
    for (const auto& pattern : formalism_.patterns) check_pattern(pattern);
    return std::move(violations_);
  }

 private:
  void report(xml_node element, const std::string& cause) {
    constexpr std::size_t most_reported = 100;
    if (violations_.size() < most_reported)
      violations_.push_back(fmt::format("{}:{}: {}", source_.name, file_.line_of(element), cause));
  }

  void check_element(xml_node element, const char* key, const std::set<std::string>& types) {
    const std::string type(attribute_of(element, key));
    if (types.contains(type)) {
      check_attributes(element, type);
    } else {
      report(element, fmt::format("the formalism has no {} {}", key, quote(type)));
    }
  }

  static const Formalism::Slots& slots_in(const std::map<std::string, Formalism::Slots>& table,
                                          const std::string& name) {
    static const Formalism::Slots none;
    const auto entry = table.find(name);
    return entry == table.end() ? none : entry->second;
  }

  void check_attributes(xml_node element, const std::string& owner) {
    pending_.clear();
    check_slots(element, owner, slots_in(formalism_.attributes_of, owner),
                owner.empty() ? "the model" : quote(owner));
    while (!pending_.empty()) {
      const xml_node attribute = pending_.back();
      pending_.pop_back();
      const std::string name(attribute_of(attribute, "name"));
      const Formalism::Slots& slots = slots_in(formalism_.children_of, name);
      if (!slots.empty() && !trimmed(attribute.text().get()).empty()) {
        report(attribute,
               fmt::format("the attribute {} holds text, but must hold attributes", quote(name)));
      }
      check_slots(attribute, "", slots, "the attribute " + quote(name));
    }
  }

  /// A missing attribute that has a default is added, so that rules and readers see it.
  void check_slots(xml_node element, const std::string& owner, const Formalism::Slots& slots,
                   const std::string& subject) {
    std::map<std::string, std::size_t> counts;
    for (const xml_node attribute : children_named(element, "attribute")) {
      const std::string name(attribute_of(attribute, "name"));
      ++counts[name];
      if (slots.contains(name)) {
        pending_.push_back(attribute);
      } else {
        report(attribute, fmt::format("{} cannot have the attribute {}", subject, quote(name)));
      }
    }
    const bool is_nested = local_name(element) == "attribute";
    for (const auto& [name, occurs] : slots) {
      const auto fallback = formalism_.defaults.find({owner, name});
      // Optional children are often alternatives, so only a required one gets its default.
      if (counts[name] == 0 && fallback != formalism_.defaults.end() &&
          (!is_nested || occurs.min > 0)) {
        add_grml_attribute(element, name.c_str(), fallback->second);
        ++counts[name];
      }
      const bool is_short = counts[name] < occurs.min;
      if (!is_short && counts[name] <= occurs.max) continue;
      report(element, fmt::format("{} has {} {}, but must have at {} {}", subject,
                                  count_of(counts[name], "attribute"), quote(name),
                                  is_short ? "least" : "most", is_short ? occurs.min : occurs.max));
    }
  }

  pugi::xpath_query compile(const std::string& xpath, const std::string& where) {
    try {
      return pugi::xpath_query(for_pugixml(xpath).c_str(), &variables_);
    } catch (const pugi::xpath_exception& error) {
      throw InputError(fmt::format("{}: {} is not XPath 1.0: {}", where, quote(xpath),
                                   lower_case(error.what())));
    }
  }

  void check_pattern(const std::vector<Formalism::Rule>& rules) {
    std::set<std::pair<xml_node, pugi::xml_attribute>> matched;
    for (const Formalism::Rule& rule : rules) {
      const pugi::xpath_query context = compile(anywhere(rule.context), rule.where);
      if (context.return_type() != pugi::xpath_type_node_set)
        throw InputError(rule.where + ": the context selects no elements");
      std::vector<pugi::xpath_query> tests;
      for (const Formalism::Assertion& assertion : rule.assertions)
        tests.push_back(compile(assertion.test, assertion.where));
      for (const pugi::xpath_node& found : context.evaluate_node_set(file_.root())) {
        if (!matched.emplace(found.node(), found.attribute()).second) continue;
        variables_.set("current", pugi::xpath_node_set(&found, &found + 1));
        for (std::size_t i = 0; i < tests.size(); ++i) {
          const Formalism::Assertion& assertion = rule.assertions[i];
          if (tests[i].evaluate_boolean(found) == assertion.must_hold) continue;
          report(found.node() ? found.node() : found.parent(),
                 fmt::format("{} ({})", assertion.message, assertion.where));
        }
      }
    }
  }

  const Source& source_;
  const XmlFile& file_;
  const Formalism& formalism_;
  pugi::xpath_variable_set variables_;
  std::vector<xml_node> pending_;
  std::vector<std::string> violations_;
};

}  // namespace

FormalismCheck check_formalism(const Source& model, const std::filesystem::path& formalism,
                               const ReadOptions& options) {
  const XmlFile file(model);
  FormalismCheck check{Checker(model, file, read_formalism(formalism)).run()};
  try {
    check.model = read_grml(file, options);
  } catch (const InputError& error) {
    check.why_unread = error.what();
  }
  return check;
}

}  // namespace sogtest
