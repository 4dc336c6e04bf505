#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "formats/read_options.h"
#include "formats/source.h"

namespace sogtest {

struct FormalismCheck {
  /// Each as "FILE:LINE: cause". Past a hundred, the check stops.
  std::vector<std::string> violations;
  /// The model, read with the formalism's defaults; null if it cannot be tested from.
  std::shared_ptr<const Model> model;
  std::string why_unread;
};

/// Checks a GrML model against an FML file. Throws InputError if either is malformed.
FormalismCheck check_formalism(const Source& model, const std::filesystem::path& formalism,
                               const ReadOptions& options);

}  // namespace sogtest
