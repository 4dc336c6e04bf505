#pragma once

#include <array>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "explore/search.h"

namespace sogtest::exploration {

/// What each node does in each of its states, as far as it is known.
///
/// If a node's report is its whole state, its reaction to a message depends on nothing else, so it
/// needs to be asked only once, and can be brought to a state alone. It need not be asked at all if
/// it discards the message, or if the message commutes with the last one and the other order is
/// known.
class LocalGraph {
 public:
  struct Edge;

  struct Vertex {
    NodeId node;
    LocalState state;
    /// The first edge that led here was run, and comes from an older vertex or from a boot.
    std::vector<Edge*> in;
    std::vector<Edge*> out;
  };

  struct Edge {
    enum class Basis : std::uint8_t { run, discard, commutation };

    Vertex* source;  ///< Null for a boot.
    Turn turn;
    Basis basis = Basis::run;
    /// For a commutation, the edge into the source whose step this one is said to commute with.
    const Edge* partner = nullptr;
    Vertex* target = nullptr;
    bool is_checked = false;

    bool is_on_trust() const { return basis != Basis::run && !is_checked; }
  };
  using Route = std::vector<Edge*>;

  /// Starts the nodes. The search must outlive this.
  explicit LocalGraph(Search& search);

  const Route& starts() const { return starts_; }
  std::deque<Edge>& edges() { return edges_; }
  Vertex& vertex(NodeId node, LocalState state);

  /// Runs the node if it must.
  Edge& edge(Vertex& source, const Step& delivery);
  Edge& reboot(const Step& step);
  bool discards(const Vertex& at, const Step& delivery) {
    return claim(at, delivery).kind == Claim::Kind::discard;
  }

  /// From a boot to the vertex.
  static Route route_to(const Vertex& vertex);
  /// Runs edges, which begin with a boot for each of their nodes, on the real nodes, renamed if
  /// that is asked for. Throws NodeError, which says why, if they do anything else.
  void verify(const Route& route, Renaming* renaming = nullptr);

 private:
  using Key = std::array<std::uint32_t, 5>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  template <class T>
  using Table = std::unordered_map<Key, T, KeyHash>;

  static Key key_of(LocalState state, const Step& step);
  Claim claim(const Vertex& at, const Step& delivery);
  Edge* known(const Vertex& source, const Step& delivery) const;
  std::optional<Edge> by_commutation(Vertex& source, const Step& delivery);
  Edge& learn(Vertex* source, const Step& step);
  Edge& add(Edge edge);
  std::string claim_behind(const Edge& edge) const;
  [[noreturn]] void blame(const Edge& edge, bool is_renamed, const std::string& evidence) const;

  Search* search_;
  std::deque<Edge> edges_;
  Table<Vertex> vertices_;
  Table<Edge*> deliveries_;
  Table<Edge*> reboots_;
  Table<Claim> claims_;
  Route starts_;
  PerNode<const Vertex*> real_;  ///< Where each real node is; null if that is not known.
};

}  // namespace sogtest::exploration
