#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sogtest {

/// Time runs down the rows. Only their order matters: a row that nothing uses takes no room.
struct SequenceDiagram {
  enum class Stroke : std::uint8_t {
    solid,
    dashed,
    lost,  ///< Ends in a cross, short of the receiver.
  };

  /// `from` and `to` index the lifelines, and may be the same.
  struct Message {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t sent_row = 0;
    std::size_t arrival_row = 0;
    std::string text;
    Stroke stroke = Stroke::solid;
    bool is_highlighted = false;
  };

  /// Something that happens on one lifeline, such as "crash" or "silence".
  struct Note {
    std::size_t lifeline = 0;
    std::size_t row = 0;
    std::string text;
    bool is_highlighted = false;
  };

  std::vector<std::string> lifelines;
  std::vector<Message> messages;
  std::vector<Note> notes;
  /// Events before the first row, which the caller has left out itself.
  std::size_t earlier_events = 0;
  /// Past this, it keeps the rows nearest to the start, the end and the highlights, and says how
  /// many events it left out between them.
  std::size_t max_rows = 60;
};

/// An `svg` element, for a page or a file of its own. A long text is cut, and whole in a tooltip.
std::string sequence_svg(const SequenceDiagram& diagram);

}  // namespace sogtest
