#include "formats/dot_file.h"

#include <algorithm>

#include <cgraph.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include "formats/dot_limits.h"
#include "formats/dot_memory.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// One parse. cgraph keeps no positions, so the text is fed to it in pieces that each start inside
/// an arrow: when it makes an edge, the latest piece starts in that edge's statement.
class Parse {
 public:
  explicit Parse(const Source& source)
      : source_(source), rest_(source.text()), arrow_(rest_.data()) {
    if (const std::size_t nul = rest_.find('\0'); nul != std::string_view::npos) {
      source.fail_at(&rest_[nul], "this is not text: it holds a NUL byte");
    }
    check_dot_limits(source);
    running = this;
    agseterrf([](char* message) {
      if (running->messages_.size() < 1000) running->messages_ += message;
      return 0;
    });
    agreadline(1);
  }
  ~Parse() {
    agseterrf(nullptr);
    running = nullptr;
  }
  Parse(const Parse&) = delete;
  Parse& operator=(const Parse&) = delete;

  /// Reads to the end, as cgraph would hand any rest to the next parse.
  std::shared_ptr<Agraph_t> only_graph() {
    std::shared_ptr<Agraph_t> graph = next_graph();
    bool has_more = false;
    while (graph && next_graph()) has_more = true;
    if (!messages_.empty()) fail_with_message();
    if (!graph) source_.fail(0, "there is no graph in this file");
    if (has_more) source_.fail_at(arrow_, "a second graph; keep one graph in the file");
    if (agisdirected(graph.get()) == 0)
      source_.fail(0, "undirected graphs are not supported; write digraph and ->");
    return graph;
  }

  /// Each edge with its position, in the order of the file.
  const std::vector<std::pair<Agedge_t*, const char*>>& edges() const { return edges_; }

 private:
  std::shared_ptr<Agraph_t> next_graph() {
    // A graph keeps pointers to these.
    static Agiodisc_t input{feed, AgIoDisc.putstr, AgIoDisc.flush};
    static Agiddisc_t ids{AgIdDisc.open, AgIdDisc.map,   AgIdDisc.alloc,
                          AgIdDisc.free, AgIdDisc.print, AgIdDisc.close,
                          note};
    static Agdisc_t discipline{dot_memory(), &ids, &input};
    Agraph_t* const graph = agread(this, &discipline);
    return graph == nullptr ? nullptr : std::shared_ptr<Agraph_t>(graph, agclose);
  }

  static int feed(void* channel, char* buffer, int size) {
    Parse& parse = *static_cast<Parse*>(channel);
    std::string_view piece = parse.rest_.substr(0, static_cast<std::size_t>(size));
    if (piece.starts_with('>')) parse.arrow_ = piece.data();
    if (const std::size_t arrow = piece.find("->"); arrow != std::string_view::npos)
      piece = piece.substr(0, arrow + 1);
    parse.rest_.remove_prefix(piece.size());
    return static_cast<int>(piece.copy(buffer, piece.size()));
  }

  static void note(void* /*state*/, int kind, void* object) {
    if (kind == AGRAPH && agroot(object) == object)
      speed_up_searches(static_cast<Agraph_t*>(object));
    if (kind == AGEDGE)
      running->edges_.emplace_back(static_cast<Agedge_t*>(object), running->arrow_);
  }

  /// Warnings count too: they mean that cgraph guessed, as when it splits `1a` into two nodes.
  [[noreturn]] void fail_with_message() const {
    std::string before;
    std::string after;
    std::size_t line = 1;
    if (!RE2::PartialMatch(messages_,
                           R"((?:Error|Warning): *(.*?) in line (\d+)(?: of input)?(.*))", &before,
                           &line, &after)) {
      before = on_one_line(messages_);
    }
    if (before.starts_with("memory exhausted"))
      throw InputError(source_.name, line, "too many arrows in one statement; split it");
    throw InputError(source_.name, line,
                     fmt::format("malformed DOT: {}{}", before, after.substr(0, 200)));
  }

  /// cgraph's error and id hooks carry no pointer of the caller's.
  static inline thread_local Parse* running = nullptr;

  const Source& source_;
  std::string_view rest_;
  const char* arrow_;
  std::vector<std::pair<Agedge_t*, const char*>> edges_;
  std::string messages_;
};

class Attribute {
 public:
  Attribute(Agraph_t* graph, int kind, std::string name)
      : symbol_(agattr(graph, kind, name.data(), nullptr)) {}
  std::string_view name() const { return symbol_->name; }
  std::string_view of(void* object) const {
    return symbol_ == nullptr ? "" : agxget(object, symbol_);
  }
  bool is_html(void* object) const {
    return symbol_ != nullptr && aghtmlstr(agxget(object, symbol_)) != 0;
  }

 private:
  Agsym_t* symbol_;
};

/// The attributes of edges whose names are nearly `label`, and mean nothing to Graphviz.
std::vector<Attribute> misspellings_of_label(Agraph_t* graph) {
  std::vector<Attribute> found;
  for (Agsym_t* symbol = nullptr; (symbol = agnxtattr(graph, AGEDGE, symbol)) != nullptr;) {
    const std::string name = symbol->name;
    if (is_among(name, {"label", "xlabel", "layer", "level"})) continue;
    if (!suggestion(lower_case(name), {"label"}).empty()) found.emplace_back(graph, AGEDGE, name);
  }
  return found;
}

std::vector<DotFile::Node> nodes_of(Agraph_t* graph) {
  const Attribute label(graph, AGNODE, "label");
  const Attribute shape(graph, AGNODE, "shape");
  const Attribute style(graph, AGNODE, "style");
  const Attribute peripheries(graph, AGNODE, "peripheries");
  std::vector<DotFile::Node> nodes;
  for (Agnode_t* n = agfstnode(graph); n != nullptr; n = agnxtnode(graph, n))
    nodes.push_back({agnameof(n), label.of(n), shape.of(n), style.of(n), peripheries.of(n)});
  return nodes;
}

std::vector<DotFile::Edge> edges_of(Agraph_t* graph, const Parse& parse, const Source& source) {
  const Attribute label(graph, AGEDGE, "label");
  const Attribute style(graph, AGEDGE, "style");
  const Attribute direction(graph, AGEDGE, "dir");
  const std::vector<Attribute> misspellings = misspellings_of_label(graph);

  // Nothing is ever deleted, so sequence numbers run from 1 with no gap.
  const auto number = [](void* object) { return static_cast<std::uint32_t>(AGSEQ(object) - 1); };
  std::vector<DotFile::Edge> edges;
  edges.reserve(parse.edges().size());
  for (const auto& [e, position] : parse.edges()) {
    const bool is_invisible = style.of(e).find("invis") != std::string_view::npos;
    if (!is_invisible && !is_among(direction.of(e), {"", "forward"})) {
      source.fail_at(position,
                     fmt::format("dir={} is not supported; draw an edge for each direction",
                                 quote(direction.of(e))));
    }
    for (const Attribute& odd : misspellings) {
      if (is_invisible || !label.of(e).empty() || odd.of(e).empty()) continue;
      source.fail_at(position, fmt::format(R"(unknown attribute {}; did you mean "label"?)",
                                           quote(odd.name())));
    }
    edges.push_back({number(agtail(e)), number(aghead(e)), label.of(e), label.is_html(e),
                     is_invisible, position});
  }
  return edges;
}

}  // namespace

DotFile::DotFile(const Source& source) {
  Parse parse(source);
  const std::shared_ptr<Agraph_t> owner = parse.only_graph();
  graph_ = owner;
  Agraph_t* const graph = owner.get();
  label_style_ = Attribute(graph, AGRAPH, "labels").of(graph);
  nodes_ = nodes_of(graph);
  edges_ = edges_of(graph, parse, source);
}

}  // namespace sogtest
