#include "support/output_folder.h"

#include <algorithm>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

namespace fs = std::filesystem;

/// Names the files of the last set, one to a line.
constexpr const char* list_name = ".sogtest-files";

/// The list may have come from elsewhere, and must not reach out of the folder.
bool is_inside(const fs::path& folder, const std::string& name) {
  const fs::path parent = fs::weakly_canonical((folder / name).parent_path());
  const fs::path relative = parent.lexically_relative(fs::canonical(folder));
  return !relative.empty() && *relative.begin() != ".." && !fs::is_directory(folder / name);
}

}  // namespace

OutputFolder::OutputFolder(fs::path path)
    : path_(std::move(path)), staging_(path_ / ".sogtest.tmp") {
  if (path_.empty()) throw InputError("the name of the output folder is empty");
  if (fs::exists(path_) && !fs::is_directory(path_))
    throw InputError(fmt::format("cannot write {}: it is not a folder", path_.string()));
  is_new_ = fs::create_directories(path_);
  fs::remove_all(staging_);
  std::ifstream names(path_ / list_name);
  for (std::string line; std::getline(names, line);) {
    if (const std::string name(trimmed(line)); is_inside(path_, name)) earlier_.insert(name);
  }
}

OutputFolder::~OutputFolder() {
  discard();
}

void OutputFolder::discard() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
  if (is_new_) fs::remove(path_, ignored);  // Only if it is still empty.
  signals_.reset();
}

void OutputFolder::write(const std::string& name,
                         const std::function<void(std::ostream&)>& content) {
  if (!signals_) signals_.emplace();
  if (signals_->is_one_waiting()) {
    discard();
    throw EnvironmentError("interrupted");
  }
  if (!earlier_.contains(name) && fs::exists(fs::symlink_status(path_ / name))) {
    throw InputError(fmt::format("cannot write {}: a file that sogtest did not write is in the way",
                                 (path_ / name).string()));
  }
  fs::create_directories((staging_ / name).parent_path());
  std::ofstream file(staging_ / name, std::ios::binary);
  content(file);
  file.close();
  if (!file) {
    throw EnvironmentError(
        fmt::format("cannot write {}: {}", (path_ / name).string(), std::strerror(errno)));
  }
  written_.insert(name);
}

void OutputFolder::list(const std::set<std::string>& names) const {
  replace_file(path_ / list_name, fmt::format("{}\n", fmt::join(names, "\n")));
}

void OutputFolder::commit() {
  // Whenever this is cut short, the list names every file that is ours.
  std::set<std::string> both = earlier_;
  both.insert(written_.begin(), written_.end());
  list(both);
  for (const std::string& name : written_) {
    fs::create_directories((path_ / name).parent_path());
    fs::rename(staging_ / name, path_ / name);
  }
  for (const std::string& name : earlier_) {
    if (!written_.contains(name)) fs::remove(path_ / name);
  }
  if (both.size() > written_.size()) list(written_);
  discard();
}

}  // namespace sogtest
