#include "complete/identifiers.h"

#include <algorithm>
#include <bit>

#include "support/sorting.h"

namespace sogtest {

namespace {

constexpr std::size_t words_kept = 6;

}  // namespace

std::int64_t Tuning::price_of_leaving(std::size_t rivals) const {
  return rivals == 0
             ? 0
             : another_word + per_doubling * static_cast<std::int64_t>(std::bit_width(rivals) - 1);
}

const std::vector<Word>& Identifiers::words(Mealy::State state, std::vector<Mealy::State> rivals) {
  sort_and_merge(rivals);
  std::vector<Mealy::State> key = rivals;
  key.push_back(state);
  budget_.spend_on(20 + 4 * key.size());
  if (const auto entry = known_.find(key); entry != known_.end()) return entry->second;
  known_bytes_ += 500 + sizeof(Mealy::State) * key.size();
  if (known_bytes_ > budget_.memory_limit() / 8) {
    known_.clear();
    known_bytes_ = 0;
  }
  return known_[key] = search(state, rivals);
}

/// A beam search, guided by how far the rivals are from giving another output.
std::vector<Word> Identifiers::search(Mealy::State state, const std::vector<Mealy::State>& rivals) {
  const Mealy::State nearest = std::ranges::min(
      rivals, {}, [&](Mealy::State rival) { return separators_.length(state, rival); });
  const Word sure = separators_.word(state, nearest);
  Ranking best{{Tuning::step * static_cast<std::int64_t>(sure.size()) +
                    tuning_.price_of_leaving(rivals.size() - 1),
                sure}};
  std::vector<Trial> beam{{{}, state, rivals}};
  for (std::int64_t length = 1; !beam.empty() && Tuning::step * length <= best.begin()->first;
       ++length) {
    std::vector<Extension> extensions;
    for (std::size_t trial = 0; trial < beam.size(); ++trial) {
      for (const Mealy::Input input : machine_.inputs()) {
        const std::int64_t distance = rate(beam[trial], input, best);
        if (distance >= 0) extensions.push_back({distance, random_.below(256), trial, input});
      }
      budget_.spend_on(machine_.input_count * (8 + beam[trial].alike.size()));
    }
    std::ranges::stable_sort(extensions, {},
                             [](const Extension& e) { return std::pair(e.distance, e.tie_break); });
    std::vector<Trial> next;
    for (std::size_t i = 0; i < extensions.size() && next.size() < tuning_.beam_width; ++i) {
      Trial trial = extended(beam[extensions[i].trial], extensions[i].input);
      const auto is_twin = [&](const Trial& other) {
        return other.state == trial.state && other.alike == trial.alike;
      };
      if (std::ranges::none_of(next, is_twin) && std::ranges::none_of(beam, is_twin))
        next.push_back(std::move(trial));
    }
    beam = std::move(next);
  }
  std::vector<Word> words;
  for (auto& entry : best) words.push_back(std::move(entry.second));
  return words;
}

std::int64_t Identifiers::rate(const Trial& trial, Mealy::Input input, Ranking& best) const {
  const Mealy::Step own = machine_.step(trial.state, input);
  std::size_t alike = 0;
  std::size_t lost = trial.lost;
  std::int64_t distance = 0;
  for (const Mealy::State rival : trial.alike) {
    const Mealy::Step step = machine_.step(rival, input);
    if (step.output != own.output) continue;
    ++(step.next == own.next ? lost : alike);
    distance += separators_.length(own.next, step.next);
  }
  const std::int64_t price = Tuning::step * static_cast<std::int64_t>(trial.word.size() + 1) +
                             tuning_.price_of_leaving(alike + lost);
  const bool separates = alike + lost < trial.alike.size() + trial.lost;
  if (separates && (best.size() < words_kept || price < best.rbegin()->first)) {
    best.emplace(price, trial.word)->second.push_back(input);
    if (best.size() > words_kept) best.erase(std::prev(best.end()));
  }
  return alike == 0 ? -1 : distance + tuning_.lost_rival * static_cast<std::int64_t>(lost);
}

Identifiers::Trial Identifiers::extended(const Trial& trial, Mealy::Input input) const {
  const Mealy::Step own = machine_.step(trial.state, input);
  Trial next{trial.word, own.next, {}, trial.lost};
  next.word.push_back(input);
  for (const Mealy::State rival : trial.alike) {
    const Mealy::Step step = machine_.step(rival, input);
    if (step.output != own.output) continue;
    if (step.next == own.next) {
      ++next.lost;
    } else {
      next.alike.push_back(step.next);
    }
  }
  return next;
}

}  // namespace sogtest
