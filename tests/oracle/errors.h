#pragma once

#include <functional>
#include <string>

#include "support/errors.h"

namespace sogtest::oracle {

/// The message of the InputError that `action` throws, or "no error".
inline std::string input_error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace sogtest::oracle
