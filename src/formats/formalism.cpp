#include "formats/formalism.h"

#include <fmt/core.h>

#include "formats/net_builder.h"
#include "support/text.h"

namespace sogtest {
namespace {

namespace fs = std::filesystem;
using pugi::xml_node;

Formalism::Occurs occurs_in(xml_node element) {
  Formalism::Occurs occurs;
  const std::string_view min = attribute_of(element, "minOccurs");
  const std::string_view max = attribute_of(element, "maxOccurs");
  if (!min.empty()) occurs.min = static_cast<std::size_t>(parse_tokens(min));
  if (!is_among(max, {"", "unbounded"})) occurs.max = static_cast<std::size_t>(parse_tokens(max));
  return occurs;
}

class FormalismReader {
 public:
  Formalism read(const fs::path& path) && {
    for (pending_ = {path}; !pending_.empty();) {
      const fs::path next = std::move(pending_.back());
      pending_.pop_back();
      if (seen_.insert(fs::weakly_canonical(next)).second) read_file(next);
    }
    // A global attribute's `refType` is the name of any of the formalisms.
    for (const std::string& name : names_) {
      if (result_.node_types.contains(name) || result_.arc_types.contains(name)) continue;
      result_.attributes_of[""].merge(result_.attributes_of[name]);
      for (const auto& [attribute, occurs] : result_.attributes_of[""]) {
        if (const auto given = result_.defaults.find({name, attribute});
            given != result_.defaults.end()) {
          result_.defaults[{"", attribute}] = given->second;
        }
      }
    }
    return std::move(result_);
  }

 private:
  void read_file(const fs::path& path) {
    const Source source = Source::load(path);
    const XmlFile file(source);
    if (local_name(file.root()) != "formalism")
      file.fail(file.root(), "the root element is not <formalism>");
    names_.emplace(attribute_of(file.root(), "name"));
    for (const xml_node element : file.root()) {
      try {
        if (element.type() == pugi::node_element) read_declaration(element, file, path);
      } catch (const ModelFault& fault) {
        file.fail(element, fault.what());
      }
    }
  }

  void read_declaration(xml_node element, const XmlFile& file, const fs::path& path) {
    const std::string_view tag = local_name(element);
    if (tag == "nodeType") {
      result_.node_types.emplace(attribute_of(element, "name"));
    } else if (tag == "arcType") {
      result_.arc_types.emplace(attribute_of(element, "name"));
    } else if (tag == "leafAttribute" || tag == "complexAttribute") {
      read_attribute(element);
    } else if (tag == "include") {
      include(attribute_of(element, "href"), path.parent_path());
    } else if (tag == "rule") {
      result_.patterns.push_back({read_rule(element, file, path)});
    } else if (tag == "pattern") {
      auto& rules = result_.patterns.emplace_back();
      for (const xml_node rule : children_named(element, "rule"))
        rules.push_back(read_rule(rule, file, path));
    } else if (!is_among(tag, {"ns", "title", "p"})) {
      throw ModelFault(fmt::format("<{}> is not supported in a formalism", element.name()));
    }
  }

  void read_attribute(xml_node element) {
    const std::string name(attribute_of(element, "name"));
    const std::string owner(attribute_of(element, "refType"));
    if (!owner.empty()) result_.attributes_of[owner][name] = occurs_in(element);
    for (const char* key : {"default", "defaultValue"}) {
      if (element.attribute(key)) result_.defaults[{owner, name}] = attribute_of(element, key);
    }
    for (const xml_node child : children_named(element, "child")) {
      result_.children_of[name][std::string(attribute_of(child, "refName"))] = occurs_in(child);
    }
  }

  void include(std::string_view href, const fs::path& folder) {
    const bool is_url = href.find("://") != std::string_view::npos;
    const fs::path path = folder / (is_url ? fs::path(href).filename() : fs::path(href));
    if (!fs::is_regular_file(path)) {
      throw ModelFault(fmt::format("cannot include {}: there is no file {}, and nothing is fetched",
                                   quote(href), quote(path.string())));
    }
    pending_.push_back(path);
  }

  static Formalism::Rule read_rule(xml_node element, const XmlFile& file, const fs::path& path) {
    const auto where = [&](xml_node node) {
      return fmt::format("{}:{}", path.string(), file.line_of(node));
    };
    Formalism::Rule rule{std::string(attribute_of(element, "context")), {}, where(element)};
    for (const xml_node child : element) {
      const std::string_view tag = local_name(child);
      if (!is_among(tag, {"", "assert", "report"}))
        file.fail(child, fmt::format("<{}> is not supported in a rule", child.name()));
      if (tag.empty()) continue;
      rule.assertions.push_back({std::string(attribute_of(child, "test")),
                                 on_one_line(child.text().get()), tag == "assert", where(child)});
    }
    return rule;
  }

  Formalism result_;
  std::vector<fs::path> pending_;
  std::set<fs::path> seen_;
  std::set<std::string> names_;
};

}  // namespace

Formalism read_formalism(const fs::path& path) {
  return FormalismReader().read(path);
}

}  // namespace sogtest
