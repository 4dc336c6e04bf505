#include "report/sequence_diagram.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include <fmt/core.h>

#include "report/html.h"
#include "report/sequence_rows.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Message = SequenceDiagram::Message;
using Note = SequenceDiagram::Note;
using Stroke = SequenceDiagram::Stroke;

constexpr double letter_width = 7.3;
constexpr double line_height = 28;
constexpr double top_margin = 66;
constexpr double padding = 10;

struct Point {
  double x;
  double y;
};

const char* ink_of(bool is_highlighted) {
  return is_highlighted ? "#cf222e" : "#1f2328";
}

class Painter {
 public:
  explicit Painter(const SequenceDiagram& diagram) : diagram_(diagram), rows_(diagram) {
    const std::size_t most_letters = diagram.lifelines.size() > 3 ? 28 : 48;
    const auto make_room = [&](const std::string& text) {
      letters_ = std::clamp(letters_in(text), letters_, most_letters);
    };
    for (const std::string& name : diagram.lifelines) make_room(name);
    for (const Note& note : diagram.notes) make_room(note.text);
    for (const Message& message : diagram.messages) {
      make_room(message.text);
      ++departures_[{message.from, message.sent_row}];
    }
  }

  std::string paint() && {
    for (std::size_t i = 0; i < diagram_.lifelines.size(); ++i) paint_lifeline(i);
    for (std::size_t line = 0; line < rows_.lines().size(); ++line) {
      if (rows_.lines()[line].is_gap) paint_gap(line);
    }
    for (const Message& message : diagram_.messages) {
      if (rows_.shows(message)) paint_message(message);
    }
    for (const Note& note : diagram_.notes) {
      if (rows_.shows(note)) paint_note(note);
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="sequence" role="img" width="{0:.0f}" )"
        R"(height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="monospace" font-size="12">)"
        "\n{2}{3}</svg>\n",
        width(), height(), shapes_, texts_);
  }

 private:
  double column_width() const { return static_cast<double>(letters_) * letter_width + 4 * padding; }
  double width() const { return static_cast<double>(diagram_.lifelines.size()) * column_width(); }
  double height() const { return y_of(rows_.lines().size()); }
  double x_of(std::size_t lifeline) const {
    return (static_cast<double>(lifeline) + 0.5) * column_width();
  }
  static double y_of(std::size_t line) {
    return top_margin + static_cast<double>(line) * line_height;
  }
  Point point_at(std::size_t lifeline, std::size_t row) const {
    return {x_of(lifeline), y_of(rows_.line_of(row))};
  }

  void paint_lifeline(std::size_t lifeline) {
    const Point head{x_of(lifeline), 2 * padding};
    shapes_ += fmt::format(R"(<path d="M{:.1f} {:.1f}V{:.1f}" stroke="#afb8c1"/>)", head.x, head.y,
                           height());
    paint_box(head, diagram_.lifelines[lifeline], ink_of(false), "#f6f8fa");
  }

  void paint_gap(std::size_t line) {
    shapes_ += fmt::format(R"(<rect y="{:.1f}" width="{:.1f}" height="20" fill="#eff2f5"/>)",
                           y_of(line) - 14, width());
    const std::size_t count = rows_.lines()[line].events_left_out;
    const std::string text = count > 0 ? count_of(count, "event") + " left out" : "later";
    texts_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle" fill="#59636e">{}</text>)",
                    width() / 2, y_of(line), text);
  }

  void paint_note(const Note& note) {
    Point centre = point_at(note.lifeline, note.row);
    centre.y -= 4;
    paint_box(centre, note.text, ink_of(note.is_highlighted),
              note.is_highlighted ? "#ffebe9" : "#fff8c5");
  }

  void paint_box(Point centre, const std::string& text, const char* ink, const char* ground) {
    const double box_width =
        static_cast<double>(std::min(letters_in(text), letters_)) * letter_width + 2 * padding;
    shapes_ += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="22" rx="4" stroke="{}" fill="{}"/>)",
        centre.x - box_width / 2, centre.y - 11, box_width, ink, ground);
    paint_text({centre.x, centre.y + 4}, "middle", text, ink, ground);
  }

  void paint_message(const Message& message) {
    const Point start = point_at(message.from, message.sent_row);
    Point end = point_at(message.to, message.arrival_row);
    const char* const ink = ink_of(message.is_highlighted);
    if (message.from == message.to) {
      end.y = std::max(end.y, start.y + padding);
      const Point corner{start.x + 3 * padding, end.y};
      const std::string path =
          fmt::format("M{:.1f} {:.1f}H{:.1f}V{:.1f}", start.x, start.y, corner.x, corner.y);
      paint_arrow(message, path, corner, end);
      return paint_text({start.x + padding, start.y - 5}, "start", message.text, ink, "#fff");
    }
    if (message.stroke == Stroke::lost)
      end = {(start.x + 4 * end.x) / 5, (start.y + 4 * end.y) / 5};
    paint_arrow(message, fmt::format("M{:.1f} {:.1f}", start.x, start.y), start, end);

    // The texts of a broadcast would cover each other at the sender.
    const bool is_at_end = departures_.at({message.from, message.sent_row}) > 1;
    const Point near = is_at_end ? end : start;
    const bool runs_right = (start.x < end.x) != is_at_end;
    paint_text({near.x + (runs_right ? 1.5 : -1.5) * padding, near.y - 5},
               runs_right ? "start" : "end", message.text, ink, "#fff");
  }

  /// The path so far has got to `last`, and goes straight on to `end`.
  void paint_arrow(const Message& message, const std::string& path, Point last, Point end) {
    const double degrees = std::atan2(end.y - last.y, end.x - last.x) * 180 / std::numbers::pi;
    shapes_ +=
        fmt::format(R"(<g class="message" stroke="{}" stroke-width="{}" fill="none">)"
                    R"(<path d="{}L{:.1f} {:.1f}"{}/>)",
                    ink_of(message.is_highlighted), message.is_highlighted ? 2 : 1.2, path, end.x,
                    end.y, message.stroke == Stroke::dashed ? R"( stroke-dasharray="5 4")" : "");
    shapes_ +=
        fmt::format(R"svg(<path d="{}" transform="translate({:.1f} {:.1f}) rotate({:.0f})"/>)svg",
                    message.stroke == Stroke::lost ? "M-5-5 5 5M-5 5 5-5" : "M-9-4 0 0-9 4", end.x,
                    end.y, degrees);
    shapes_ += "</g>\n";
  }

  /// An outline in the colour of the ground keeps the text legible where a line crosses it.
  void paint_text(Point at, const char* anchor, const std::string& text, const char* ink,
                  const char* ground) {
    const std::string shown = cut_to(text, letters_);
    texts_ += fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}" stroke="{}" stroke-width="3" )"
        R"(paint-order="stroke">{})",
        at.x, at.y, anchor, ink, ground, html_escaped(shown));
    if (shown != text) texts_ += fmt::format("<title>{}</title>", html_escaped(text));
    texts_ += "</text>\n";
  }

  const SequenceDiagram& diagram_;
  SequenceRows rows_;
  std::size_t letters_ = 18;  ///< How many fit between two lifelines.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> departures_;  ///< By lifeline and row.
  std::string shapes_;
  std::string texts_;  ///< Drawn over all shapes.
};

}  // namespace

std::string sequence_svg(const SequenceDiagram& diagram) {
  return Painter(diagram).paint();
}

}  // namespace sogtest
