#include "report/graphviz.h"

#include <cstdio>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <gvc.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/errors.h"

namespace sogtest {
namespace {

bool render(const std::string& dot, std::FILE* output) {
  agseterr(AGMAX);
  GVC_t* const context = gvContext();
  Agraph_t* const graph = agmemread(dot.c_str());
  return graph != nullptr && gvLayout(context, graph, "dot") == 0 &&
         gvRender(context, graph, "svg", output) == 0 && std::fflush(output) == 0;
}

[[noreturn]] void fail_to_draw() {
  throw EnvironmentError(fmt::format("cannot draw the model: {}", std::strerror(errno)));
}

}  // namespace

/// A layout cannot be interrupted, and Graphviz aborts on some graphs, so a child process does it.
std::optional<std::string> laid_out(const std::string& dot) {
  constexpr unsigned most_seconds = 30;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file) fail_to_draw();
  const pid_t child = fork();
  if (child == 0) {
    alarm(most_seconds);
    _exit(render(dot, file.get()) ? 0 : 1);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) fail_to_draw();
  if (status != 0) return std::nullopt;

  std::fseek(file.get(), 0, SEEK_END);
  std::string svg(static_cast<std::size_t>(std::ftell(file.get())), '\0');
  std::rewind(file.get());
  if (std::fread(svg.data(), 1, svg.size(), file.get()) != svg.size()) fail_to_draw();
  return svg;
}

}  // namespace sogtest
