#include "formats/xml.h"

#include <sstream>

#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

XmlFile::XmlFile(const Source& source) : source_(&source) {
  const pugi::xml_parse_result result =
      document_.load_buffer(source.bytes.data(), source.bytes.size());
  encoding_ = result.encoding;
  if (encoding_ == pugi::encoding_utf8) source.text();
  if (!result) {
    throw InputError(source.name, line_of(result.offset),
                     fmt::format("malformed XML: {}", lower_case(result.description())));
  }
}

void XmlFile::fail(pugi::xml_node node, const std::string& cause) const {
  throw InputError(source_->name, line_of(node), cause);
}

std::size_t XmlFile::line_of(pugi::xml_node node) const {
  while (node && node.offset_debug() < 0) node = node.parent();
  return line_of(node.offset_debug());
}

std::size_t XmlFile::line_of(std::ptrdiff_t offset) const {
  if (encoding_ == pugi::encoding_utf8)
    return line_at(source_->bytes, static_cast<std::size_t>(offset));
  // pugixml counts offsets in its own UTF-8 copy of the file, which it does not show.
  const std::size_t width = encoding_ == pugi::encoding_latin1 ? 1 : 2;
  const std::string_view bytes = source_->bytes;
  std::size_t line = 1;
  for (std::size_t at = 0; at + width <= bytes.size() && offset > 0; at += width) {
    unsigned unit = static_cast<unsigned char>(bytes[at]);
    if (width == 2) {
      const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
      unit = encoding_ == pugi::encoding_utf16_be ? unit << 8U | second : second << 8U | unit;
    }
    line += unit == '\n' ? 1 : 0;
    offset -= 1 + (unit >= 0x80 ? 1 : 0) + (unit >= 0x800 ? 1 : 0);
  }
  return line;
}

std::string_view local_name(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node element, std::string_view name) {
  return element.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

std::vector<pugi::xml_node> children_named(pugi::xml_node element, std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (const pugi::xml_node child : element) {
    if (local_name(child) == name) children.push_back(child);
  }
  return children;
}

std::string_view attribute_of(pugi::xml_node element, const char* name) {
  return trimmed(element.attribute(name).value());
}

std::string xml_text(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace sogtest
