#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/xml.h"

namespace sogtest {

/// What a CosyVerif FML file, with the files that it includes, asks of a GrML model.
struct Formalism {
  struct Occurs {
    std::size_t min = 0;
    std::size_t max = SIZE_MAX;
  };
  /// Attributes by name, and how often each may occur.
  using Slots = std::map<std::string, Occurs>;

  struct Assertion {
    std::string test;  ///< In XPath.
    std::string message;
    bool must_hold;     ///< False for a `report`, which must not.
    std::string where;  ///< Its file and line.
  };
  struct Rule {
    std::string context;
    std::vector<Assertion> assertions;
    std::string where;
  };

  std::set<std::string> node_types;
  std::set<std::string> arc_types;
  /// By node type or arc type; the model's own are under the empty name.
  std::map<std::string, Slots> attributes_of;
  /// For each complex attribute. Any other is a leaf.
  std::map<std::string, Slots> children_of;
  /// By owner, as in `attributes_of`, and attribute.
  std::map<std::pair<std::string, std::string>, std::string> defaults;
  /// Within one pattern, only the first rule that fits an element applies.
  std::vector<std::vector<Rule>> patterns;
};

/// Nothing is fetched: an included URL stands for the file of its name beside the includer.
/// Throws InputError.
Formalism read_formalism(const std::filesystem::path& path);

}  // namespace sogtest
