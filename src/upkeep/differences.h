#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "suite/specification.h"

namespace sogtest {

/// One element that two specifications do not share, or define differently.
struct Difference {
  enum class Element : std::uint8_t {
    model,  ///< Its type, start or set-up.
    place,
    state,
    transition,
    label,  ///< What it means on the wire, bindings apart.
    binding,
    parameter,
    setting,  ///< Any other key of the bindings.
  };

  Element element;
  std::string name;
  /// The definitions, in words; none on the side that lacks the element.
  std::optional<std::string> before;
  std::optional<std::string> after;
};

/// Indexed by Difference::Element.
inline constexpr std::array element_names{"model", "place",   "state",     "transition",
                                          "label", "binding", "parameter", "setting"};

/// In order of element and name. The order of elements and arcs in a model makes no difference, nor
/// does the layout of a script.
std::vector<Difference> differences_between(const Specification& before,
                                            const Specification& after);

}  // namespace sogtest
