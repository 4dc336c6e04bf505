#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/xml.h"
#include "support/text.h"

namespace sogtest {

/// The nodes and arcs of a GrML model, whatever its formalism.
class GrmlDocument {
 public:
  /// Throws InputError unless ids are unique and every arc joins two nodes.
  explicit GrmlDocument(const XmlFile& file);

  const XmlFile& file() const { return *file_; }
  const std::vector<pugi::xml_node>& nodes() const { return nodes_; }
  const std::vector<pugi::xml_node>& arcs() const { return arcs_; }
  /// The position in `nodes` of an arc's "source" or "target".
  std::size_t end_of(pugi::xml_node arc, const char* end) const;
  /// A node's name; with its id added, if it is missing or another node of its type has it too.
  std::string unique_name(pugi::xml_node node) const;

  /// Refuses any other attribute that says something, as it may change behaviour.
  void allow_only(pugi::xml_node element, Names attributes) const;
  /// Calls `read` on each element, and reports a ModelFault at that element's line.
  void read_each(const std::vector<pugi::xml_node>& elements,
                 const std::function<void(pugi::xml_node)>& read) const;

 private:
  const XmlFile* file_;
  std::vector<pugi::xml_node> nodes_;
  std::vector<pugi::xml_node> arcs_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::unordered_map<std::string, std::size_t> name_counts_;
};

/// The child `<attribute name="...">`.
pugi::xml_node grml_attribute(pugi::xml_node element, const char* name);
pugi::xml_node add_grml_attribute(pugi::xml_node element, const char* name,
                                  const std::string& text = {});
std::string_view grml_text(pugi::xml_node element, const char* name);
/// The `nodeType` or `arcType`, in lower case.
std::string grml_type(pugi::xml_node element);
/// Follows nested attributes for as long as there is just one, as in `expr/numValue`.
pugi::xml_node innermost(pugi::xml_node attribute);

}  // namespace sogtest
