#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <set>
#include <string>

#include "support/signals_held.h"

namespace sogtest {

/// Writes a set of files into a folder, in place of the set that was written there last. Nothing
/// changes before `commit`, each file is replaced in one step, and other files are never touched.
/// The files are not flushed to disk, as there may be thousands and they can be written again.
/// Calls throw EnvironmentError, or InputError if a file of the user's is in the way.
class OutputFolder {
 public:
  explicit OutputFolder(std::filesystem::path path);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  /// The name is relative, and may have folders.
  void write(const std::string& name, const std::function<void(std::ostream&)>& content);
  void commit();

  std::size_t file_count() const { return written_.size(); }

 private:
  /// Removes what is staged, and lets a signal that was held back end the program.
  void discard();
  void list(const std::set<std::string>& names) const;

  std::filesystem::path path_;
  std::filesystem::path staging_;
  bool is_new_ = false;
  std::set<std::string> earlier_;
  std::set<std::string> written_;
  std::optional<SignalsHeld> signals_;  ///< While there are staged files.
};

}  // namespace sogtest
