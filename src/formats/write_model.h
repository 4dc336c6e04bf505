#pragma once

#include <string>
#include <vector>

#include "model/model.h"

namespace sogtest {

// A format is named by its extension: pnml, grml, aut, dot or json.

/// The format that a file name asks for. Throws InputError.
std::string format_of(const std::string& file_name);

/// Whether the format can hold only the model's transition system.
bool needs_unfolding(const Model& model, const std::string& format);

/// What a reader of the written file would miss, or read otherwise, in a sentence each.
std::vector<std::string> losses(const Model& model, const std::string& format, bool is_unfolded);

/// The model must not need unfolding. Throws InputError for what the format cannot hold.
std::string write_model(const Model& model, const std::string& format);

}  // namespace sogtest
