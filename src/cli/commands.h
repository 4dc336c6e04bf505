#pragma once

#include "cli/command_line.h"

namespace sogtest {

ExitCode generate_command(CommandLine& line);
ExitCode export_command(CommandLine& line);
ExitCode analyze_command(CommandLine& line);
ExitCode convert_command(CommandLine& line);
ExitCode validate_command(CommandLine& line);
ExitCode mutate_command(CommandLine& line);
ExitCode replay_command(CommandLine& line);
ExitCode check_command(CommandLine& line);
ExitCode update_command(CommandLine& line);
ExitCode report_command(CommandLine& line);
ExitCode online_command(CommandLine& line);
ExitCode serve_command(CommandLine& line);
ExitCode explore_command(CommandLine& line);

}  // namespace sogtest
