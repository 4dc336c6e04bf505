#include "upkeep/stored_suite.h"

#include "suite/suite_json.h"

namespace sogtest {

StoredSuite read_stored_suite(const Source& source) {
  StoredSuite stored{read_suite(source)};
  if (stored.suite.options.criterion == Criterion::complete)
    stored.has_lost_steps = stored.suite.cost() < JsonFile(source).root()["cost"]["total"].count();
  return stored;
}

const Specification& specification_to_measure(const Suite& suite, const Specification& today) {
  const bool keeps_order = suite.options.criterion == Criterion::inputs &&
                           differences_between(suite.specification, today).empty();
  return keeps_order ? suite.specification : today;
}

}  // namespace sogtest
