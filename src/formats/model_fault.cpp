#include "formats/model_fault.h"

#include <fmt/core.h>

#include "support/text.h"

namespace sogtest {

void check_id(std::string_view noun, const std::string& id, bool is_new) {
  if (id.empty()) throw ModelFault(fmt::format("this {} has no id", noun));
  if (!is_new) throw ModelFault(fmt::format("{} {} is declared twice", noun, quote(id)));
}

}  // namespace sogtest
