#pragma once

#include "complete/evidence.h"
#include "complete/identifiers.h"

namespace sogtest {

/// Adds tests until words that reach different states of the machine are *separated*: some word
/// is tested after both, and gives different outputs. It prefers what is already tested.
class Separation {
 public:
  using Address = Evidence::Address;

  Separation(const Mealy& machine, const Tuning& tuning, Evidence& evidence,
             Identifiers& identifiers, Budget& budget);

  /// A core node can be the subject only while no transition is verified but those that reach the
  /// core.
  void separate_from_core(const Address& subject) {
    separate_from(subject, core_, tuning_.shared_step);
  }
  /// The subject and the others must be identified already, so core nodes are passed over.
  void separate(const Address& subject, std::span<const Address> others);

  /// Until `resume`, it adds no test, and only notes whether one is lacking.
  void hold_back() { mode_ = Mode::holding_back; }
  bool is_lacking() const { return mode_ == Mode::lacking; }
  void resume() { mode_ = Mode::adding; }

 private:
  enum class Mode : std::uint8_t { adding, holding_back, lacking };
  struct Rival {
    const Address* address;
    Mealy::State state;
    Evidence::Node node;
  };
  struct Offer {
    std::int64_t price = INT64_MAX;
    Word word;
  };

  void separate_from(const Address& subject, std::span<const Address> others,
                     std::int64_t rival_step);
  void drop_separated(Evidence::Node node, Mealy::State state, std::vector<Rival>& rivals);
  std::vector<Word> starts_below(Evidence::Node node) const;
  Offer best_offer(const Address& subject, const std::vector<Rival>& rivals,
                   std::int64_t rival_step);
  Offer offer(const Address& subject, Word word, const std::vector<Rival>& rivals,
              std::int64_t rival_step) const;
  /// The length of the shortest prefix on which the states' outputs differ; 0 if there is none.
  std::size_t separating_length(Mealy::State a, Mealy::State b, const Word& word) const;
  Mealy::State state_of(const Address& address) const {
    return machine_.after(address.origin, address.word);
  }

  const Mealy& machine_;
  const Tuning& tuning_;
  Evidence& evidence_;
  Identifiers& identifiers_;
  Budget& budget_;
  std::vector<Address> core_;
  Mode mode_ = Mode::adding;
};

}  // namespace sogtest
