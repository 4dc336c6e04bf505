#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>

#include "support/errors.h"
#include "targets.h"

namespace sogtest::fuzz {
namespace {

using Target = std::function<void(const std::string& input)>;

/// Lists the targets and exits, unless the variable FUZZ_TARGET names one.
Target choose_target() {
  const std::map<std::string, Target> targets{
      {"aut", std::bind_front(model, "input.aut")},
      {"dot", std::bind_front(model, "input.dot")},
      {"grml", std::bind_front(model, "input.grml")},
      {"json_and_graphwalker", std::bind_front(model, "input.json")},
      {"pnml", std::bind_front(model, "input.pnml")},
      {"prod_and_tina", std::bind_front(model, "input.net")},
      {"script", script},
      {"formalism", formalism},
      {"condition", condition},
      {"suite", suite},
      {"bindings", bindings},
      {"pattern", pattern},
      {"results", results},
      {"operators", operators},
      {"score", score},
      {"cluster", cluster},
      {"schedule", schedule},
      {"lines", lines},
      {"torx_adapter", torx_adapter},
      {"torx_explorer", torx_explorer},
      {"node", node},
      {"serve", serve},
  };
  const char* const name = std::getenv("FUZZ_TARGET");
  if (name != nullptr && targets.contains(name)) return targets.at(name);
  for (const auto& entry : targets) std::cout << entry.first << '\n';
  std::exit(name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE);
}

const Target target = choose_target();

}  // namespace

void require(bool holds, std::string_view claim) {
  if (holds) return;
  std::cerr << "untrue: " << claim << '\n';
  std::abort();
}

}  // namespace sogtest::fuzz

/// Any other exception would reach users as an internal error, and is a finding.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    sogtest::fuzz::target({data, data + size});
  } catch (const sogtest::InputError&) {
  } catch (const sogtest::LimitReached&) {
  } catch (const std::overflow_error&) {
  }
  return 0;
}
