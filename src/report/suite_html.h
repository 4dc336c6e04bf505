#pragma once

#include <string>
#include <vector>

#include "report/html.h"
#include "report/merge.h"

namespace sogtest {

/// The report on a suite and its run, if it has had one. The extra sections come last.
std::string suite_html(const std::string& title, const Suite& suite, const MergedRun& merged,
                       const std::vector<HtmlSection>& extra_sections = {});

}  // namespace sogtest
