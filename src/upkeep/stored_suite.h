#pragma once

#include "formats/source.h"
#include "upkeep/revision.h"

namespace sogtest {

/// A suite from a file that people may have edited or merged.
struct StoredSuite {
  Suite suite;
  /// Set for a `complete` suite whose tests are shorter than the file says. Its guarantee needs
  /// them all, which no measure of coverage shows.
  bool has_lost_steps = false;
};

/// Throws InputError.
StoredSuite read_stored_suite(const Source& source);

/// The specification whose names for targets are to be compared with the suite's. That is the given
/// one, unless it is only a reordering and the names depend on the order.
const Specification& specification_to_measure(const Suite& suite, const Specification& today);

}  // namespace sogtest
