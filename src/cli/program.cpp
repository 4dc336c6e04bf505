#include "cli/program.h"

#include <array>
#include <iostream>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/manual.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/text.h"

namespace sogtest {
namespace {

struct Command {
  const char* name;
  const char* purpose;
  const char* example;
  ExitCode (*run)(CommandLine&);
};

constexpr std::array commands{
    Command{"generate", "Write the shortest suite that covers a model", "model.pnml -o suite.json",
            generate_command},
    Command{"replay", "Run a suite against a system",
            "suite.json --connect localhost:7000 --junit report.xml", replay_command},
    Command{"online", "Test a system, choosing each step on the way",
            "model.dot --connect localhost:7000 --steps 10000", online_command},
    Command{"export", "Write a stored suite for JTorX, TTCN-3 or AltWalker",
            "suite.json --format ttcn3 -o ttcn3", export_command},
    Command{"check", "Tell whether a stored suite still fits its model", "model.pnml suite.json",
            check_command},
    Command{"update", "Bring a stored suite up to date, changing as little as possible",
            "model.pnml suite.json", update_command},
    Command{"report", "Merge the results of runs into JUnit XML and an HTML page",
            "suite.json shard-*.json --html report.html", report_command},
    Command{"mutate", "Score a suite against faulty models, and strengthen it",
            "model.dot suite.json --kill -o stronger.json", mutate_command},
    Command{"explore", "Run a distributed system under many message orders and crashes",
            "cluster.json --strategy dpor", explore_command},
    Command{"serve", "Play a model as a system under test", "model.pnml --listen localhost:7000",
            serve_command},
    Command{"analyze", "Show a model's observable set, state count and observation graph",
            "model.pnml --states", analyze_command},
    Command{"convert", "Write a model in another format", "model.pnml -o model.aut",
            convert_command},
    Command{"validate", "Report what is odd in a model, and which commands apply",
            "model.grml --formalism automaton.fml", validate_command},
};

std::string overview() {
  std::string text = "Usage: sogtest COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands)
    text += fmt::format("  {:10}{}\n", command.name, command.purpose);
  return text + "\n'sogtest COMMAND --help' lists a command's options.\n";
}

ExitCode run(const Command& command, Arguments arguments) {
  CommandLine line({command.name, command.purpose, command.example}, std::move(arguments));
  return command.run(line);
}

std::string manual() {
  std::vector<std::pair<std::string, std::string>> help;
  for (const Command& command : commands) {
    try {
      run(command, {"--help"});
    } catch (const HelpRequested& requested) {
      help.emplace_back(command.name, requested.text);
    }
  }
  return manual_page(help);
}

ExitCode dispatch(const Arguments& arguments) {
  if (arguments.empty()) throw InputError("a command is needed\n\n" + overview());
  const std::string& name = arguments.front();
  if (name == "help" && arguments.size() > 1) return dispatch({arguments[1], "--help"});
  if (name == "--help" || name == "-h" || name == "help") throw HelpRequested{overview()};
  if (name == "--version") throw HelpRequested{"sogtest " SOGTEST_VERSION "\n"};
  if (name == "--manual") throw HelpRequested{manual()};
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (name == command.name) return run(command, {arguments.begin() + 1, arguments.end()});
    names.emplace_back(command.name);
  }
  throw InputError(fmt::format("there is no command {}{}\n\n{}", quote(name),
                               suggestion(name, names), overview()));
}

ExitCode dispatch_or_help(const Arguments& arguments) {
  try {
    return dispatch(arguments);
  } catch (const HelpRequested& help) {
    print(help.text);
    return ExitCode::done;
  }
}

ExitCode fail(ExitCode code, std::string_view message) {
  std::cerr << "sogtest: " << trimmed(message) << '\n';
  return code;
}

}  // namespace

ExitCode run_program(const Arguments& arguments) {
  try {
    return dispatch_or_help(arguments);
  } catch (const InputError& error) {
    return fail(ExitCode::bad_input, error.what());
  } catch (const LimitReached& error) {
    return fail(ExitCode::incomplete, error.what());
  } catch (const std::overflow_error& error) {
    return fail(ExitCode::incomplete, error.what());
  } catch (const EnvironmentError& error) {
    return fail(ExitCode::environment_failed, error.what());
  } catch (const std::system_error& error) {
    return fail(ExitCode::environment_failed, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::environment_failed, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::internal_error, fmt::format("internal error: {}", error.what()));
  }
}

}  // namespace sogtest
