#include "report/html.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "model/ids.h"
#include "report/page_assets.h"
#include "support/text.h"

namespace sogtest {
namespace {

constexpr std::string_view replacement_character = "\uFFFD";

void append_escaped(std::string_view valid_text, std::string& html) {
  for (const char c : valid_text) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      html += fmt::format("&#{};", static_cast<int>(c));
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') {
      html += replacement_character;
    } else {
      html += c;
    }
  }
}

bool starts_letter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U;
}

const char* class_of(Tone tone) {
  constexpr std::array classes{"plain", "good", "bad", "doubtful", "muted"};
  return classes.at(index_of(tone));
}

std::string table_row(const std::vector<std::string>& html_cells, bool is_hidden) {
  std::string html = is_hidden ? "<tr hidden>" : "<tr>";
  for (const std::string& cell : html_cells) html += fmt::format("<td>{}</td> ", cell);
  return html + "</tr>\n";
}

}  // namespace

std::string html_escaped(std::string_view text) {
  std::string html;
  for (;;) {
    const std::size_t valid = valid_utf8_length(text);
    append_escaped(text.substr(0, valid), html);
    if (valid == text.size()) return html;
    html += replacement_character;
    text.remove_prefix(valid + 1);
  }
}

std::size_t letters_in(std::string_view text) {
  return std::ranges::count_if(text, starts_letter);
}

std::string cut_to(std::string_view text, std::size_t letters) {
  if (letters_in(text) <= letters) return std::string(text);
  std::size_t end = 0;
  for (std::size_t seen = 0; seen < letters; ++end) seen += starts_letter(text[end]) ? 1 : 0;
  return std::string(text.substr(0, end - 1)) + "\u2026";
}

std::string html_code(std::string_view text) {
  return fmt::format("<code>{}</code>", html_escaped(text));
}

std::string html_paragraph(std::string_view text) {
  return fmt::format("<p>{}</p>\n", html_escaped(text));
}

std::string html_banner(Tone tone, std::string_view text) {
  return fmt::format("<p class=\"banner {}\">{}</p>\n", class_of(tone), html_escaped(text));
}

std::string html_zoomable(std::string_view html_svg) {
  return fmt::format(
      R"(<figure class="zoomable"><p><button value="1.4" aria-label="Zoom in">+</button>)"
      R"(<button value="0.7" aria-label="Zoom out">&#8722;</button>)"
      R"(<button value="0">Fit</button></p><div>{}</div></figure>)",
      html_svg);
}

std::string html_badge(Tone tone, std::string_view text) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", class_of(tone), html_escaped(text));
}

std::string html_figures(const std::vector<Figure>& figures) {
  std::string html = R"(<div class="figures">)";
  for (const Figure& figure : figures) {
    html += fmt::format(R"(<div class="{}"><b>{}</b> {}</div>)", class_of(figure.tone),
                        html_escaped(figure.value), html_escaped(figure.caption));
  }
  return html + "</div>\n";
}

std::string html_table(const std::vector<std::string>& headings,
                       const std::vector<std::vector<std::string>>& html_rows, std::size_t count) {
  constexpr std::size_t screenful = 15;
  const bool is_long = html_rows.size() > screenful;
  std::string html = "<table><thead><tr>";
  for (const std::string& heading : headings)
    html += fmt::format("<th>{}</th>", html_escaped(heading));
  html += "</tr></thead><tbody>\n";
  // A browser opens a long table far sooner if it need not lay the rows out.
  for (std::size_t row = 0; row < html_rows.size(); ++row)
    html += table_row(html_rows[row], row >= screenful);
  html += "</tbody></table>\n";
  if (is_long) {
    html = fmt::format(
        R"(<div class="searchable" data-rows="{}"><input type="search" placeholder="Search {} rows" )"
        R"(aria-label="Search the table">{}<p><output></output> <button>Show more</button></p></div>)",
        screenful, html_rows.size(), html);
  }
  if (count <= html_rows.size()) return html;
  return html +
         html_paragraph(fmt::format("These are the first {} of {}.", html_rows.size(), count));
}

std::string html_details(std::string_view html_summary, std::string_view html_body, bool is_open) {
  return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", is_open ? " open" : "",
                     html_summary, html_body);
}

std::string html_page(std::string_view title, const std::vector<HtmlSection>& sections) {
  std::string links;
  std::string body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const std::string heading = html_escaped(sections[i].title);
    links += fmt::format(R"(<a href="#section-{}">{}</a>)", i + 1, heading);
    body += fmt::format("<section id=\"section-{}\"><h2>{}</h2>\n{}</section>\n", i + 1, heading,
                        sections[i].html);
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>{0}</title>
<style>{1}</style>
<noscript><style>{2}</style></noscript></head>
<body><header><h1>{0}</h1><nav>{3}</nav></header>
<main>{4}</main>
<script>{5}</script></body></html>
)",
                     html_escaped(title), page_style, page_style_without_script, links, body,
                     page_script);
}

}  // namespace sogtest
