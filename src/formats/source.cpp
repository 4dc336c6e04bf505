#include "formats/source.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {

Source Source::load(const std::filesystem::path& path) {
  return {path.string(), read_file(path)};
}

std::string_view Source::text() const {
  if (const std::size_t valid = valid_utf8_length(bytes); valid < bytes.size()) {
    fail(valid, "this is not UTF-8 text; save the file as UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return std::string_view(bytes).substr(bytes.starts_with(byte_order_mark) ? 3 : 0);
}

void Source::fail(std::size_t offset, const std::string& cause) const {
  throw InputError(name, line_at(bytes, offset), cause);
}

}  // namespace sogtest
