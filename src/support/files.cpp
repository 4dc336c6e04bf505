#include "support/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

#include <fmt/core.h>
#include <unistd.h>

#include "support/errors.h"
#include "support/signals_held.h"

namespace sogtest {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_megabytes = 1024;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open_file(const fs::path& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), std::fclose};
}

bool write_all(std::FILE* file, std::string_view text) {
  return file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
         std::fflush(file) == 0;
}

[[noreturn]] void fail_to_write(const std::string& name, int error) {
  throw EnvironmentError(fmt::format("cannot write {}: {}", name, std::strerror(error)));
}

}  // namespace

std::string read_file(const fs::path& path) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  const auto check_size = [&](std::uintmax_t bytes) {
    if (bytes > max_file_megabytes << 20U) {
      throw refuse(fmt::format("it is larger than the limit of {} MB", max_file_megabytes));
    }
  };
  const File file = open_file(path, "rb");
  if (!file) throw refuse(std::strerror(errno));
  std::string bytes;
  if (fs::is_regular_file(path)) {
    check_size(fs::file_size(path));
    bytes.reserve(fs::file_size(path));
  }
  std::array<char, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
    if (bytes.size() > 1U << 20U && fs::is_character_file(path)) throw refuse("it is a device");
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::strerror(errno));
  return bytes;
}

void replace_file(const fs::path& path, std::string_view content) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) {  // Devices and pipes cannot be replaced.
    if (!write_all(open_file(path, "wb").get(), content)) fail_to_write(path, errno);
    return;
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;
  // A killed run may have left its temporary file, and containers repeat process ids.
  const fs::path temporary =
      target.parent_path() / fmt::format(".sogtest-{:08x}.tmp", std::random_device()());
  const SignalsHeld held;
  const File file = open_file(temporary, "wbx");
  if (!file) fail_to_write(path, errno);
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!write_all(file.get(), content) || fsync(fileno(file.get())) != 0 ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    fs::remove(temporary, ignored);
    fail_to_write(path, error);
  }
}

void print(std::string_view text) {
  if (!write_all(stdout, text)) fail_to_write("to standard output", errno);
}

}  // namespace sogtest
