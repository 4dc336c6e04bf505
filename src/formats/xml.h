#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "formats/source.h"

namespace sogtest {

/// A parsed XML file, whose errors can name the line of any element.
class XmlFile {
 public:
  /// Throws InputError unless the source, which must outlive this, is well-formed.
  explicit XmlFile(const Source& source);

  pugi::xml_node root() const { return document_.document_element(); }
  /// An element that was added after parsing stands at the line of its parent.
  std::size_t line_of(pugi::xml_node node) const;
  [[noreturn]] void fail(pugi::xml_node node, const std::string& cause) const;

 private:
  std::size_t line_of(std::ptrdiff_t offset) const;

  const Source* source_;
  pugi::xml_document document_;
  pugi::xml_encoding encoding_;
};

/// An element's name without its namespace prefix.
std::string_view local_name(pugi::xml_node element);
pugi::xml_node child_named(pugi::xml_node element, std::string_view name);
std::vector<pugi::xml_node> children_named(pugi::xml_node element, std::string_view name);
/// The trimmed value of an attribute; empty if there is none.
std::string_view attribute_of(pugi::xml_node element, const char* name);

/// The document as indented UTF-8 text.
std::string xml_text(const pugi::xml_document& document);

}  // namespace sogtest
