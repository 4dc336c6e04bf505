#pragma once

#include <string>
#include <utility>
#include <vector>

namespace sogtest {

/// The manual page, in roff, from the name and the help text of each command.
std::string manual_page(const std::vector<std::pair<std::string, std::string>>& commands);

}  // namespace sogtest
