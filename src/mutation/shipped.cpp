#include "mutation/shipped.h"

#include "operator_files.h"

namespace sogtest::mutation {

Source automaton_operators() {
  return {"automata.wodel", std::string(operator_files::automata_wodel)};
}

Source mealy_operators() {
  return {"mealy.wodel", std::string(operator_files::mealy_wodel)};
}

Source net_operators() {
  return {"nets.wodel", std::string(operator_files::nets_wodel)};
}

}  // namespace sogtest::mutation
