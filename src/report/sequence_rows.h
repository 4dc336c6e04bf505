#pragma once

#include <cstddef>
#include <vector>

#include "report/sequence_diagram.h"

namespace sogtest {

/// Deals the rows of a diagram onto the lines that are drawn. A run of rows that is left out
/// shares one line, a gap.
class SequenceRows {
 public:
  struct Line {
    bool is_gap = false;
    std::size_t events_left_out = 0;
  };

  explicit SequenceRows(const SequenceDiagram& diagram);

  const std::vector<Line>& lines() const { return lines_; }
  /// The row must be one that the diagram uses.
  std::size_t line_of(std::size_t row) const { return line_at_[rank_of(row)]; }

  bool shows(const SequenceDiagram::Note& note) const { return shows(note.row); }
  bool shows(const SequenceDiagram::Message& message) const {
    return shows(message.sent_row) || shows(message.arrival_row);
  }

 private:
  bool shows(std::size_t row) const { return !lines_[line_of(row)].is_gap; }
  std::size_t rank_of(std::size_t row) const;
  std::vector<bool> choose_rows(const SequenceDiagram& diagram) const;

  std::vector<std::size_t> used_rows_;
  std::vector<std::size_t> line_at_;  ///< By rank among the used rows.
  std::vector<Line> lines_;
};

}  // namespace sogtest
