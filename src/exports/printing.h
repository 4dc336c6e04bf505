#pragma once

#include <ostream>

#include <fmt/compile.h>

namespace sogtest {

/// For lines that are written by the million: it takes an `FMT_COMPILE` format, and makes no
/// string.
template <class Format, class... Arguments>
void print_to(std::ostream& out, const Format& format, const Arguments&... arguments) {
  fmt::memory_buffer text;
  fmt::format_to(fmt::appender(text), format, arguments...);
  out.write(text.data(), static_cast<std::streamsize>(text.size()));
}

}  // namespace sogtest
