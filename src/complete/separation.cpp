#include "complete/separation.h"

#include <algorithm>

namespace sogtest {

Separation::Separation(const Mealy& machine, const Tuning& tuning, Evidence& evidence,
                       Identifiers& identifiers, Budget& budget)
    : machine_(machine),
      tuning_(tuning),
      evidence_(evidence),
      identifiers_(identifiers),
      budget_(budget) {
  for (const Mealy::State state : machine.states()) core_.push_back({state, {}});
}

void Separation::separate(const Address& subject, std::span<const Address> others) {
  if (evidence_.is_core(evidence_.find(subject))) return;
  std::vector<Address> open(others.begin(), others.end());
  std::erase_if(open,
                [&](const Address& other) { return evidence_.is_core(evidence_.find(other)); });
  separate_from(subject, open, Tuning::step);
}

void Separation::separate_from(const Address& subject, std::span<const Address> others,
                               std::int64_t rival_step) {
  // In a machine of one state there is no rival to show that the subject is untested.
  if (mode_ == Mode::holding_back && evidence_.find(subject) == Evidence::none)
    mode_ = Mode::lacking;
  if (is_lacking()) return;
  const Mealy::State state = state_of(subject);
  std::vector<Rival> rivals;
  for (const Address& other : others) {
    if (state_of(other) != state)
      rivals.push_back({&other, state_of(other), evidence_.find(other)});
  }
  for (;;) {
    drop_separated(evidence_.find(subject), state, rivals);
    if (rivals.empty()) return;
    if (mode_ == Mode::holding_back) {
      mode_ = Mode::lacking;
      return;
    }
    const Word word = best_offer(subject, rivals, rival_step).word;
    evidence_.add(subject, word);
    std::erase_if(rivals, [&](const Rival& rival) {
      const std::size_t length = separating_length(state, rival.state, word);
      if (length > 0) evidence_.add(*rival.address, {word.data(), length});
      return length > 0;
    });
  }
}

/// Follows the tree below the node, with each rival for as long as it was tested on the same
/// inputs.
void Separation::drop_separated(Evidence::Node node, Mealy::State state,
                                std::vector<Rival>& rivals) {
  if (node == Evidence::none) return;
  struct Visit {
    Evidence::Node node;
    Mealy::State state;
    std::vector<Rival> rivals;
  };
  std::vector<const Address*> separated;
  std::vector<Visit> pending{{node, state, rivals}};
  while (!pending.empty()) {
    Visit visit = std::move(pending.back());
    pending.pop_back();
    for (const Mealy::Input input : machine_.inputs()) {
      const Mealy::Step own = machine_.step(visit.state, input);
      Visit next{evidence_.child(visit.node, input), own.next};
      if (next.node == Evidence::none) continue;
      budget_.spend_on(10 + 2 * visit.rivals.size());
      std::erase_if(visit.rivals, [&](const Rival& rival) {
        const Mealy::Step step = machine_.step(rival.state, input);
        const Evidence::Node below = evidence_.child(rival.node, input);
        if (below == Evidence::none) return false;
        if (step.output != own.output) {
          separated.push_back(rival.address);
        } else if (step.next != own.next) {
          next.rivals.push_back({rival.address, step.next, below});
        }
        return step.output != own.output;
      });
      if (!next.rivals.empty()) pending.push_back(std::move(next));
    }
  }
  std::ranges::sort(separated);
  std::erase_if(rivals, [&](const Rival& rival) {
    return std::ranges::binary_search(separated, rival.address);
  });
}

/// The empty word, and a few that lead to the end of a test, which a new word can continue for
/// free.
std::vector<Word> Separation::starts_below(Evidence::Node node) const {
  constexpr std::size_t most_visits = 40;
  std::vector<Word> starts(1);
  if (node == Evidence::none) return starts;
  std::vector<std::pair<Evidence::Node, Word>> visits{{node, {}}};
  for (std::size_t i = 0; i < std::min(visits.size(), most_visits); ++i) {
    for (const Mealy::Input input : machine_.inputs()) {
      const Evidence::Node below = evidence_.child(visits[i].first, input);
      if (below == Evidence::none) continue;
      visits.emplace_back(below, visits[i].second).second.push_back(input);
      if (evidence_.ends_a_test(below)) starts.push_back(visits.back().second);
    }
  }
  return starts;
}

Separation::Offer Separation::best_offer(const Address& subject, const std::vector<Rival>& rivals,
                                         std::int64_t rival_step) {
  const Mealy::State state = state_of(subject);
  std::vector<Word> starts = starts_below(evidence_.find(subject));
  if (rivals.size() == 1 && !evidence_.is_core(rivals[0].node)) {
    const std::vector<Word> more = starts_below(rivals[0].node);
    starts.insert(starts.end(), more.begin() + 1, more.end());
  }
  Offer best;
  for (const Word& start : starts) {
    const Mealy::State after = machine_.after(state, start);
    std::vector<Mealy::State> alike;
    bool separates = false;
    for (const Rival& rival : rivals) {
      const bool differs = separating_length(state, rival.state, start) > 0;
      separates |= differs;
      if (!differs && machine_.after(rival.state, start) != after)
        alike.push_back(machine_.after(rival.state, start));
    }
    const auto consider = [&](const Word& rest) {
      Word word = start;
      word.insert(word.end(), rest.begin(), rest.end());
      Offer made = offer(subject, std::move(word), rivals, rival_step);
      if (made.price < best.price) best = std::move(made);
    };
    if (separates) consider({});
    if (!alike.empty())
      std::ranges::for_each(identifiers_.words(after, std::move(alike)), consider);
  }
  return best;
}

Separation::Offer Separation::offer(const Address& subject, Word word,
                                    const std::vector<Rival>& rivals,
                                    std::int64_t rival_step) const {
  const Mealy::State state = state_of(subject);
  std::int64_t price = 0;
  std::size_t left = 0;
  std::size_t longest = 0;
  for (const Rival& rival : rivals) {
    const std::size_t length = separating_length(state, rival.state, word);
    longest = std::max(longest, length);
    if (length == 0) {
      ++left;
    } else {
      price += rival_step * evidence_.price(*rival.address, {word.data(), length});
    }
  }
  budget_.spend_on(20 + rivals.size() * (2 + word.size()));
  word.resize(longest);
  price += Tuning::step * evidence_.price(subject, word) + tuning_.price_of_leaving(left);
  return {price, std::move(word)};
}

std::size_t Separation::separating_length(Mealy::State a, Mealy::State b, const Word& word) const {
  for (std::size_t i = 0; i < word.size() && a != b; ++i) {
    const Mealy::Step from_a = machine_.step(a, word[i]);
    const Mealy::Step from_b = machine_.step(b, word[i]);
    if (from_a.output != from_b.output) return i + 1;
    a = from_a.next;
    b = from_b.next;
  }
  return 0;
}

}  // namespace sogtest
