#include "formats/grml_document.h"

#include <fmt/core.h>

#include "formats/model_fault.h"

namespace sogtest {

using pugi::xml_node;

namespace {

/// A place and a transition may share a name, but all kinds of state have one set of names.
std::string name_key(xml_node node) {
  return fmt::format("{}{}", grml_type(node) == "place" ? 'p' : 'n', grml_text(node, "name"));
}

}  // namespace

GrmlDocument::GrmlDocument(const XmlFile& file)
    : file_(&file),
      nodes_(children_named(file.root(), "node")),
      arcs_(children_named(file.root(), "arc")) {
  if (local_name(file.root()) != "model") file.fail(file.root(), "the root element is not <model>");
  read_each(nodes_, [&](xml_node node) {
    const std::string_view id = attribute_of(node, "id");
    check_id("node", std::string(id), positions_.try_emplace(id, positions_.size()).second);
    ++name_counts_[name_key(node)];
  });
  for (const xml_node arc : arcs_) {
    for (const char* end : {"source", "target"}) {
      if (positions_.contains(attribute_of(arc, end))) continue;
      file.fail(arc,
                fmt::format("the arc's {} {} is not a node", end, quote(attribute_of(arc, end))));
    }
  }
}

std::size_t GrmlDocument::end_of(xml_node arc, const char* end) const {
  return positions_.at(attribute_of(arc, end));
}

std::string GrmlDocument::unique_name(xml_node node) const {
  const std::string_view name = grml_text(node, "name");
  if (!name.empty() && name_counts_.at(name_key(node)) == 1) return std::string(name);
  return fmt::format("{}#{}", name, attribute_of(node, "id"));
}

void GrmlDocument::allow_only(xml_node element, Names attributes) const {
  for (const xml_node child : element) {
    if (local_name(child) == "ref")
      file_->fail(child, "a reference to another model (<ref>) is not supported");
    const std::string_view name = attribute_of(child, "name");
    if (local_name(child) != "attribute" || name == "name" || is_among(name, attributes)) continue;
    const bool is_always_true =
        is_among(name, {"guard", "invariant"}) && trimmed(innermost(child).text().get()) == "true";
    if (!child.first_child() || is_always_true) continue;
    file_->fail(
        child,
        fmt::format("the attribute {} of a {} is not supported{}", quote(name), grml_type(element),
                    name == "domain" ? ", nor are other parts of coloured nets" : ""));
  }
}

void GrmlDocument::read_each(const std::vector<xml_node>& elements,
                             const std::function<void(xml_node)>& read) const {
  for (const xml_node element : elements) {
    try {
      read(element);
    } catch (const ModelFault& fault) {
      file_->fail(element, fault.what());
    }
  }
}

xml_node grml_attribute(xml_node element, const char* name) {
  return element.find_child_by_attribute("name", name);
}

xml_node add_grml_attribute(xml_node element, const char* name, const std::string& text) {
  xml_node attribute = element.append_child("attribute");
  attribute.append_attribute("name") = name;
  if (!text.empty()) attribute.text() = text.c_str();
  return attribute;
}

std::string_view grml_text(xml_node element, const char* name) {
  return trimmed(grml_attribute(element, name).text().get());
}

std::string grml_type(xml_node element) {
  return lower_case(attribute_of(element, local_name(element) == "arc" ? "arcType" : "nodeType"));
}

xml_node innermost(xml_node attribute) {
  while (attribute.first_child().type() == pugi::node_element &&
         !attribute.first_child().next_sibling()) {
    attribute = attribute.first_child();
  }
  return attribute;
}

}  // namespace sogtest
