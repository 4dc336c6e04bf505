#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source.h"

namespace sogtest {

/// A directed graph as Graphviz's cgraph parses it, whose errors can name the line of any edge.
class DotFile {
 public:
  struct Node {
    std::string_view name;
    std::string_view label;
    std::string_view shape;
    std::string_view style;
    std::string_view peripheries;
  };
  struct Edge {
    std::uint32_t tail;
    std::uint32_t head;
    std::string_view label;
    bool is_html;
    bool is_invisible;
    const char* position;  ///< In the source.
  };

  /// Throws InputError unless the source, which must outlive this, holds one digraph.
  explicit DotFile(const Source& source);

  /// The graph's `labels` attribute, which is sogtest's own.
  std::string_view label_style() const { return label_style_; }
  /// Both in the order of the file.
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Edge>& edges() const { return edges_; }

 private:
  std::shared_ptr<void> graph_;  ///< Owns the text of the nodes and edges.
  std::string_view label_style_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
};

}  // namespace sogtest
