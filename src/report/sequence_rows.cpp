#include "report/sequence_rows.h"

#include <algorithm>
#include <deque>

#include "support/sorting.h"

namespace sogtest {

SequenceRows::SequenceRows(const SequenceDiagram& diagram) {
  for (const auto& message : diagram.messages)
    used_rows_.insert(used_rows_.end(), {message.sent_row, message.arrival_row});
  for (const auto& note : diagram.notes) used_rows_.push_back(note.row);
  sort_and_merge(used_rows_);

  if (diagram.earlier_events > 0) lines_.push_back({true, diagram.earlier_events});
  for (const bool is_kept : choose_rows(diagram)) {
    if (is_kept || lines_.empty() || !lines_.back().is_gap) lines_.push_back({.is_gap = !is_kept});
    line_at_.push_back(lines_.size() - 1);
  }
  for (const auto& message : diagram.messages) {
    if (!shows(message)) ++lines_[line_of(message.sent_row)].events_left_out;
  }
  for (const auto& note : diagram.notes) {
    if (!shows(note)) ++lines_[line_of(note.row)].events_left_out;
  }
}

std::size_t SequenceRows::rank_of(std::size_t row) const {
  return std::ranges::lower_bound(used_rows_, row) - used_rows_.begin();
}

/// Spreads outwards from the rows that matter most, until the room is used up.
std::vector<bool> SequenceRows::choose_rows(const SequenceDiagram& diagram) const {
  std::deque<std::size_t> ranks;
  for (const auto& message : diagram.messages) {
    if (message.is_highlighted)
      ranks.insert(ranks.end(), {rank_of(message.sent_row), rank_of(message.arrival_row)});
  }
  for (const auto& note : diagram.notes) {
    if (note.is_highlighted) ranks.push_back(rank_of(note.row));
  }
  ranks.insert(ranks.end(), {used_rows_.size() - 1, 0});

  std::vector<bool> is_kept(used_rows_.size());
  for (std::size_t kept = 0; kept < diagram.max_rows && !ranks.empty(); ranks.pop_front()) {
    const std::size_t rank = ranks.front();
    if (rank >= is_kept.size() || is_kept[rank]) continue;  // The rank before 0 wraps round.
    is_kept[rank] = true;
    ++kept;
    ranks.insert(ranks.end(), {rank - 1, rank + 1});
  }
  return is_kept;
}

}  // namespace sogtest
