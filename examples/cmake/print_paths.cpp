// Plans a suite through the library, and prints each test's transitions on a line.

#include <iostream>

#include "formats/read_model.h"
#include "suite/suite.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: print_paths MODEL");
  const auto model = sogtest::read_model(sogtest::Source::load(argv[1]), {});
  sogtest::Budget budget;
  const sogtest::Actions actions = sogtest::read_actions(model->labels());
  for (const sogtest::Path& path : sogtest::plan_suite(*model, {}, budget, actions).paths) {
    for (const sogtest::TransitionId transition : path) std::cout << model->id(transition) << ' ';
    std::cout << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
