#pragma once

#include <string>

#include "formats/json_writer.h"
#include "formats/source.h"
#include "suite/suite.h"

namespace sogtest {

constexpr int suite_format_version = 1;

/// Indexed by Method.
constexpr std::array<const char*, 2> method_names{"auto", "sog"};

/// The suite file, as `schemas/suite.schema.json` describes it.
std::string write_suite(const Suite& suite);

/// Writes the file's `coverage` and `cost` members into the object that is open.
void write_coverage_and_cost(const Suite& suite, JsonWriter& json);

/// Throws InputError, also if a test does not fit the model that the file holds.
Suite read_suite(const Source& source);

}  // namespace sogtest
