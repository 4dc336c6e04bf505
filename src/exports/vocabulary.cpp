#include "exports/vocabulary.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest {
namespace {

/// Adds the text's known values, and returns false if one of its variables has none at all.
bool collect_values(const TextTemplate& text, const Variables& variables, Variables& known) {
  for (const std::string& name : text.names()) {
    const auto value = variables.find(name);
    if (value == variables.end()) return false;
    if (value->second != unknown_value) known.insert(*value);
  }
  return true;
}

std::string key_of(const TextTemplate& text) {
  return text.names().empty() ? text.text() : text.text() + '\r';
}

template <class Item>
bool holds(const std::vector<Item>& items, Item item) {
  return std::ranges::find(items, item) != items.end();
}

}  // namespace

std::optional<SentId> Vocabulary::add(const Stimulus& stimulus, const Variables& variables) {
  Variables values;
  std::string key{static_cast<char>(stimulus.channel), stimulus.lines.empty() ? 'b' : 'l'};
  for (const TextTemplate& line : stimulus.lines) {
    if (!collect_values(line, variables, values)) return std::nullopt;
    key.append(key_of(line.with(values))) += '\n';
  }
  const auto [entry, is_new] =
      sent_ids_.try_emplace(key + stimulus.bytes, static_cast<SentId>(sent_.size()));
  if (is_new) sent_.add({stimulus, std::move(values)});
  return entry->second;
}

std::optional<AwaitedId> Vocabulary::add(const Expectation& item, const Variables& variables) {
  Variables values;
  if (!collect_values(item.text(), variables, values)) return std::nullopt;
  const std::string key = static_cast<char>(item.kind()) +
                          key_of(values.empty() ? item.text() : item.text_with(values));
  const auto [entry, is_new] =
      awaited_ids_.try_emplace(key, static_cast<AwaitedId>(awaited_.size()));
  if (is_new) awaited_.add({item, values, {item.kind(), item.text_with(values)}});
  return entry->second;
}

bool Vocabulary::may_overlap(AwaitedId a, AwaitedId b) {
  const Expectation& first = awaited_[a].resolved;
  const Expectation& second = awaited_[b].resolved;
  if (a == b || (first.is_literal() && second.is_literal())) return a == b;
  const auto [entry, is_new] = overlaps_.try_emplace(std::minmax(a, b));
  if (is_new) entry->second = first.may_overlap(second);
  return entry->second;
}

/// A class for each way in which a line that fits the certain ones can fit the possible ones.
void Vocabulary::add_classes(const std::vector<AwaitedId>& certain,
                             const std::vector<AwaitedId>& possible, std::vector<ClassId>& found) {
  const std::size_t max_ways = 64 + possible.size();
  const auto fits_with = [&](const std::vector<AwaitedId>& way, AwaitedId other) {
    return std::ranges::all_of(way, [&](AwaitedId member) { return may_overlap(member, other); });
  };
  std::vector<std::vector<AwaitedId>> ways{certain};
  for (const AwaitedId other : possible) {
    for (std::size_t way = ways.size(); way-- > 0;) {
      if (!fits_with(ways[way], other)) continue;
      ways.push_back(ways[way]);
      ways.back().push_back(other);
    }
    if (ways.size() > max_ways) {
      throw LimitReached(fmt::format("{} overlaps with too many other patterns",
                                     awaited_[other].item.describe({})));
    }
  }
  std::ranges::stable_sort(ways, std::greater(), &std::vector<AwaitedId>::size);
  for (const std::vector<AwaitedId>& way : ways) {
    if (way.empty()) continue;
    LineClass lines{way};
    std::ranges::copy_if(possible, std::back_inserter(lines.none_of), [&](AwaitedId other) {
      return !holds(way, other) && fits_with(way, other);
    });
    const auto [entry, is_new] =
        class_ids_.try_emplace(lines, static_cast<ClassId>(classes_.size()));
    if (is_new) classes_.add(std::move(lines));
    found.push_back(entry->second);
  }
}

const std::vector<ClassId>& Vocabulary::classify(const std::vector<AwaitedId>& offered) {
  if (const auto known = classifications_.find(offered); known != classifications_.end())
    return known->second;
  std::vector<AwaitedId> literals;
  std::vector<AwaitedId> loose;
  for (const AwaitedId id : offered)
    (awaited_[id].resolved.is_literal() ? literals : loose).push_back(id);

  std::vector<ClassId> found;
  for (const AwaitedId literal : literals) {
    std::vector<AwaitedId> certain{literal};
    std::vector<AwaitedId> possible;
    for (const AwaitedId other : loose) {
      if (may_overlap(literal, other))
        (awaited_[other].resolved.text().names().empty() ? certain : possible).push_back(other);
    }
    add_classes(certain, possible, found);
  }
  add_classes({}, loose, found);
  return classifications_[offered] = std::move(found);
}

bool Vocabulary::may_fit(ClassId lines, AwaitedId expectation) {
  return !holds(classes_[lines].none_of, expectation) &&
         std::ranges::all_of(classes_[lines].all_of,
                             [&](AwaitedId member) { return may_overlap(member, expectation); });
}

}  // namespace sogtest
