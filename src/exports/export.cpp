#include "exports/export.h"

#include <algorithm>

#include <fmt/core.h>

#include "exports/altwalker.h"
#include "exports/derivation.h"
#include "exports/graph_export.h"
#include "exports/name_pool.h"

namespace sogtest {
namespace {

using Notes = std::vector<std::string>;

std::vector<std::string> file_names(const Suite& suite, const char* extension) {
  NamePool pool;
  std::vector<std::string> names;
  for (const Test& test : suite.tests) names.push_back(pool.make("", test.id) + extension);
  return names;
}

void write_model(const Specification& specification, const GraphSyntax& syntax,
                 std::size_t max_size, OutputFolder& folder, Notes& notes) {
  const std::string name = std::string("model") + syntax.extension;
  max_size = std::max(max_size, 2 * specification.model->transition_count());
  MarkedSystem system(specification);
  if (const auto moves = list_moves(system, max_size)) {
    folder.write(name, [&](std::ostream& out) { syntax.write_model(system, *moves, out); });
  } else {
    notes.push_back(fmt::format(
        "{} is left out, as the model unfolds to more than {} transitions; raise --max-model-size, "
        "or let JTorX walk it through 'sogtest serve MODEL --torx-explorer'",
        name, max_size));
  }
}

void write_graphs(const Suite& suite, const TestCases& tests, const GraphSyntax& syntax,
                  OutputFolder& folder) {
  const std::vector<std::string> names = file_names(suite, syntax.extension);
  std::vector<Guide> guides;
  for (std::size_t i = 0; i < tests.cases.size(); ++i) {
    const Guide& guide = guides.emplace_back(guide_of(tests.cases[i], tests.vocabulary));
    folder.write("tests/" + names[i], [&](std::ostream& out) {
      syntax.write_tests({&tests.cases[i], 1}, tests.vocabulary, false, out);
    });
    folder.write("guides/" + names[i], [&](std::ostream& out) {
      syntax.write_guides({&guide, 1}, out);
    });
  }
  if (tests.cases.empty()) return;
  folder.write(std::string("suite") + syntax.extension, [&](std::ostream& out) {
    syntax.write_tests(tests.cases, tests.vocabulary, true, out);
  });
  folder.write(std::string("guide") + syntax.extension,
               [&](std::ostream& out) { syntax.write_guides(guides, out); });
}

void write_paths(const Suite& suite, const TestCases& tests, OutputFolder& folder) {
  const std::vector<std::string> names = file_names(suite, ".json");
  const AltWalkerPaths paths(suite.specification);
  for (std::size_t i = 0; i < tests.cases.size(); ++i) {
    folder.write(names[i], [&](std::ostream& out) {
      paths.write(suite.tests[i], tests.cases[i], tests.vocabulary, out);
    });
  }
}

/// Whether each message holds a `/`, as each label of a Mealy machine does.
bool looks_like_mealy(const Actions& actions) {
  const auto lacks_slash = [](const std::optional<std::string>& message) {
    return message && message->find('/') == std::string::npos;
  };
  return std::ranges::none_of(actions, [&](const Action& action) {
    return lacks_slash(action.send) || lacks_slash(action.expect);
  });
}

/// The formats whose tools meet the system through an adapter of the user's, in the model's labels.
Notes export_labels(const Suite& suite, SuiteFormat format, const ExportOptions& options,
                    OutputFolder& folder, Budget& budget) {
  Notes notes;
  if (suite.specification.bindings.is_given())
    notes.emplace_back(
        "the bindings are left out: this format has the model's labels, for your adapter to bind");
  const Specification unbound{suite.specification.model, suite.specification.actions};
  const TestCases tests = derive_test_cases(suite, Wire(unbound), budget);
  if (format == SuiteFormat::altwalker) {
    write_paths(suite, tests, folder);
    return notes;
  }
  const GraphSyntax& syntax = format == SuiteFormat::aut ? aldebaran_syntax : dot_syntax;
  write_model(unbound, syntax, options.max_model_size, folder, notes);
  write_graphs(suite, tests, syntax, folder);
  if (format == SuiteFormat::aut && looks_like_mealy(unbound.actions))
    notes.emplace_back(
        "all labels hold a /, so sogtest reads these files back only with --labels io");
  return notes;
}

}  // namespace

ExportSummary export_suite(const Suite& suite, SuiteFormat format, const ExportOptions& options,
                           OutputFolder& folder, Budget& budget) {
  Notes notes;
  if (format == SuiteFormat::ttcn3) {
    write_ttcn3(derive_test_cases(suite, Wire(suite.specification), budget),
                suite.specification.bindings, options.ttcn3, folder);
  } else {
    notes = export_labels(suite, format, options, folder, budget);
  }
  folder.commit();
  return {folder.file_count(), std::move(notes)};
}

}  // namespace sogtest
