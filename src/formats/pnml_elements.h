#pragma once

#include <string>

#include "formats/read_options.h"
#include "formats/xml.h"
#include "model/petri_net.h"
#include "support/text.h"

namespace sogtest {

/// What one PNML element says, in the spelling of any editor. Throws ModelFault, or InputError
/// where a child element is at fault.
class PnmlElements {
 public:
  PnmlElements(const XmlFile& file, const ReadOptions& options)
      : file_(file), options_(options), priorities_(options) {}

  /// With no id yet.
  Place place(pugi::xml_node element) const;
  /// Empty if the transition has no name.
  std::string transition_label(pugi::xml_node element);
  Arc arc(pugi::xml_node element, PlaceId place, bool leaves_place) const;

 private:
  void allow_only(pugi::xml_node element, Names children, Names attributes) const;
  void check_timing(pugi::xml_node transition);

  const XmlFile& file_;
  const ReadOptions& options_;
  Priorities priorities_;
};

}  // namespace sogtest
