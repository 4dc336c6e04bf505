#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace sogtest {

/// A fault in a model, before the reader has added where in the file it is.
class ModelFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws ModelFault unless the id of the `noun` is there, and new.
void check_id(std::string_view noun, const std::string& id, bool is_new);

}  // namespace sogtest
