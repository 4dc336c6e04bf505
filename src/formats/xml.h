#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "formats/source.h"

namespace sogtest {

/// A parsed XML file, whose errors can name the line of any element.
class XmlFile {
 public:
  /// Throws InputError unless the source, which must outlive this, is well-formed.
  explicit XmlFile(const Source& source);

  pugi::xml_node root() const { return document_.document_element(); }
  [[noreturn]] void fail(pugi::xml_node node, const std::string& cause) const;

 private:
  [[noreturn]] void fail(std::ptrdiff_t offset, const std::string& cause) const;

  const Source* source_;
  pugi::xml_document document_;
  pugi::xml_encoding encoding_;
};

/// An element's name without its namespace prefix.
std::string_view local_name(pugi::xml_node element);
pugi::xml_node child_named(pugi::xml_node element, std::string_view name);

}  // namespace sogtest
