#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sogtest {

/// Text made safe for the content of an HTML or SVG element, or for a quoted attribute. Control
/// characters and broken UTF-8, which XML cannot hold, become U+FFFD.
std::string html_escaped(std::string_view text);

/// Letters are UTF-8 code points. A text that is cut ends in an ellipsis, which counts as one.
std::size_t letters_in(std::string_view text);
std::string cut_to(std::string_view text, std::size_t letters);

/// What a colour tells the reader.
enum class Tone : std::uint8_t { plain, good, bad, doubtful, muted };

// Below, what is named `html` goes into the page as it is, and everything else is escaped.

std::string html_code(std::string_view text);
std::string html_paragraph(std::string_view text);
/// The one sentence that the reader should not miss.
std::string html_banner(Tone tone, std::string_view text);
/// A frame in which a drawing can be zoomed and dragged. A large one opens at its first element of
/// the class `focus`.
std::string html_zoomable(std::string_view html_svg);

/// A word on a coloured ground, such as a verdict.
std::string html_badge(Tone tone, std::string_view text);

struct Figure {
  std::string value;
  std::string caption;
  Tone tone = Tone::plain;
};

/// A row of tiles, each with one large figure.
std::string html_figures(const std::vector<Figure>& figures);

/// A table with more than a few rows gets a search box, and shows one screenful at first. If the
/// rows are only the first of `count`, it says so.
std::string html_table(const std::vector<std::string>& headings,
                       const std::vector<std::vector<std::string>>& html_rows,
                       std::size_t count = 0);

/// A box that the reader can fold up.
std::string html_details(std::string_view html_summary, std::string_view html_body, bool is_open);

struct HtmlSection {
  std::string title;
  std::string html;
};

/// A page that needs no other file and no network, with a link to each section at its top.
std::string html_page(std::string_view title, const std::vector<HtmlSection>& sections);

}  // namespace sogtest
