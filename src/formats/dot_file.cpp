#include "formats/dot_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <memory_resource>

#include <cgraph.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include "formats/dot_limits.h"
#include "support/errors.h"
#include "support/text.h"

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
/// When cgraph drops a whole heap, it leaves the headers of its few dictionaries behind.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libcdt.so\n";
}
extern "C" const char* __lsan_default_options() {
  return "print_suppressions=0";
}
#endif

namespace sogtest {
namespace {

/// The memory of one graph. cgraph spends most of a large parse on cache misses in its search
/// trees, and then as long again on taking them apart. Keeping objects of one size together, and
/// freeing them all at once, avoids much of both.
class Heap {
 public:
  static void* open(Agdisc_t* /*discipline*/) { return std::make_unique<Heap>().release(); }
  static void close(void* heap) { std::default_delete<Heap>()(static_cast<Heap*>(heap)); }
  static void free(void* /*heap*/, void* /*block*/) {}

  static void* allocate(void* heap, std::size_t size) {
    auto& pool = static_cast<Heap*>(heap)->pools_[std::min(size, largest_kind)];
    return std::memset(pool.allocate(room_for(size), alignof(void*)), 0, room_for(size));
  }
  static void* resize(void* heap, void* block, std::size_t old_size, std::size_t size) {
    if (old_size <= size && size <= room_for(old_size)) return block;
    return std::memcpy(allocate(heap, size), block, std::min(old_size, size));
  }

 private:
  static constexpr std::size_t largest_kind = 256;

  /// Each new attribute lengthens an array in every object, which must not move each time.
  static std::size_t room_for(std::size_t size) {
    return size > largest_kind ? std::bit_ceil(size) : std::max<std::size_t>(size, 1);
  }

  std::map<std::size_t, std::pmr::monotonic_buffer_resource> pools_;
};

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
    static Agmemdisc_t memory{Heap::open, Heap::allocate, Heap::resize, Heap::free, Heap::close};
    static Agdisc_t discipline{&memory, &ids, &input};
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
  std::string_view of(void* object) const {
    return symbol_ == nullptr ? "" : agxget(object, symbol_);
  }
  bool is_html(void* object) const {
    return symbol_ != nullptr && aghtmlstr(agxget(object, symbol_)) != 0;
  }

 private:
  Agsym_t* symbol_;
};

}  // namespace

DotFile::DotFile(const Source& source) {
  Parse parse(source);
  const std::shared_ptr<Agraph_t> owner = parse.only_graph();
  graph_ = owner;
  Agraph_t* const graph = owner.get();
  label_style_ = Attribute(graph, AGRAPH, "labels").of(graph);
  const Attribute node_label(graph, AGNODE, "label");
  const Attribute shape(graph, AGNODE, "shape");
  const Attribute node_style(graph, AGNODE, "style");
  const Attribute peripheries(graph, AGNODE, "peripheries");
  const Attribute label(graph, AGEDGE, "label");
  const Attribute style(graph, AGEDGE, "style");
  const Attribute direction(graph, AGEDGE, "dir");

  // Nothing is ever deleted, so sequence numbers run from 1 with no gap.
  const auto number = [](void* object) { return static_cast<std::uint32_t>(AGSEQ(object) - 1); };
  for (Agnode_t* n = agfstnode(graph); n != nullptr; n = agnxtnode(graph, n)) {
    nodes_.push_back(
        {agnameof(n), node_label.of(n), shape.of(n), node_style.of(n), peripheries.of(n)});
  }
  edges_.reserve(parse.edges().size());
  for (const auto& [e, position] : parse.edges()) {
    const bool is_invisible = style.of(e).find("invis") != std::string_view::npos;
    if (!is_invisible && !is_among(direction.of(e), {"", "forward"})) {
      source.fail_at(position,
                     fmt::format("dir={} is not supported; draw an edge for each direction",
                                 quote(direction.of(e))));
    }
    edges_.push_back({number(agtail(e)), number(aghead(e)), label.of(e), label.is_html(e),
                      is_invisible, position});
  }
}

}  // namespace sogtest
