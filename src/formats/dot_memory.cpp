#include "formats/dot_memory.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <vector>

#include <cgraph.h>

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

  /// Turns one of the graph's search trees into a hash table.
  void hash(Dict_t* dictionary, Dthash_f hash_of) {
    Table& table = tables_.emplace_back(Table{*dictionary->disc});
    table.hashf = hash_of;
    table.memoryf = resize_table;
    dtdisc(dictionary, &table, 0);
    dtmethod(dictionary, Dtset);
  }
  void reorder(Dict_t* dictionary, Dtcompar_f compare) {
    Table& table = tables_.emplace_back(Table{*dictionary->disc});
    table.comparf = compare;
    dtdisc(dictionary, &table, 0);
  }

 private:
  struct Table : Dtdisc_t {
    std::vector<std::byte> slots;
  };

  /// The objects hold their own links, so the slots are all that a dictionary allocates.
  static void* resize_table(Dict_t* /*dictionary*/, void* /*slots*/, std::size_t size,
                            Dtdisc_t* table) {
    std::vector<std::byte>& slots = static_cast<Table*>(table)->slots;
    slots.resize(size);
    return slots.data();
  }

  static constexpr std::size_t largest_kind = 256;

  /// Each new attribute lengthens an array in every object, which must not move each time.
  static std::size_t room_for(std::size_t size) {
    return size > largest_kind ? std::bit_ceil(size) : std::max<std::size_t>(size, 1);
  }

  std::map<std::size_t, std::pmr::monotonic_buffer_resource> pools_;
  std::list<Table> tables_;
};

unsigned hash_of_text(Dict_t* /*dictionary*/, void* text, Dtdisc_t* /*discipline*/) {
  return static_cast<unsigned>(std::hash<std::string_view>()(static_cast<char*>(text)));
}

/// An id is the address of the name, whose low bits say little.
unsigned hash_of_node(Dict_t* /*dictionary*/, void* entry, Dtdisc_t* /*discipline*/) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return static_cast<unsigned>(AGID(static_cast<Agsubnode_t*>(entry)->node) * golden_ratio >> 32U);
}

/// Ids rise, so a new edge belongs beside the last one, which is at the top of its splay tree.
int compare_edges(Dict_t* /*dictionary*/, void* first, void* second, Dtdisc_t* /*discipline*/) {
  const auto key_of = [](void* edge) {
    return std::pair(AGID(edge), static_cast<Agedge_t*>(edge)->node);
  };
  if (key_of(first) == key_of(second)) return 0;
  return key_of(first) < key_of(second) ? -1 : 1;
}

}  // namespace

Agmemdisc_t* dot_memory() {
  static Agmemdisc_t memory{Heap::open, Heap::allocate, Heap::resize, Heap::free, Heap::close};
  return &memory;
}

void speed_up_searches(Agraph_t* graph) {
  Heap& heap = *static_cast<Heap*>(graph->clos->state.mem);
  agstrbind(graph, std::string().data());  // The first use makes the dictionary of strings.
  heap.hash(graph->clos->strdict, hash_of_text);
  heap.hash(graph->n_id, hash_of_node);
  heap.reorder(graph->e_seq, compare_edges);
  // Only a strict graph looks for an edge by its ends alone.
  if (agisstrict(graph) == 0) heap.reorder(graph->e_id, compare_edges);
}

}  // namespace sogtest
