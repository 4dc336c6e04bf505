#include "report/sequence_diagram.h"

#include <map>

#include <gtest/gtest.h>
#include <pugixml.hpp>

namespace sogtest {
namespace {

struct Drawn {
  explicit Drawn(const SequenceDiagram& diagram) {
    EXPECT_TRUE(svg.load_string(sequence_svg(diagram).c_str()));
    for (const pugi::xml_node text : svg.child("svg").children("text"))
      texts[text.text().get()] = text;
  }
  double at(const std::string& text, const char* axis) const {
    return texts.at(text).attribute(axis).as_double();
  }
  std::size_t arrows() const { return svg.select_nodes("//g[@class='message']").size(); }

  pugi::xml_document svg;
  std::map<std::string, pugi::xml_node> texts;
};

TEST(SequenceDiagram, LifelinesRunAcrossAndRowsDown) {
  const Drawn drawn(
      {.lifelines = {"a", "<b>", "c"},
       .messages = {{0, 2, 10, 5000, "slow"}, {2, 0, 20, 30, "fast"}, {1, 1, 40, 40, "tick"}},
       .notes = {{1, 900, "crash", true}}});
  EXPECT_LT(drawn.at("a", "x"), drawn.at("<b>", "x"));
  EXPECT_LT(drawn.at("<b>", "x"), drawn.at("c", "x"));
  EXPECT_EQ(drawn.at("crash", "x"), drawn.at("<b>", "x"));
  EXPECT_LT(drawn.at("slow", "y"), drawn.at("fast", "y"));
  EXPECT_LT(drawn.at("tick", "y"), drawn.at("crash", "y"));
  EXPECT_LT(drawn.at("crash", "y"), 300);
  EXPECT_EQ(drawn.arrows(), 3);
  EXPECT_STRNE(drawn.texts.at("crash").attribute("fill").value(),
               drawn.texts.at("slow").attribute("fill").value());
}

TEST(SequenceDiagram, ALongOneKeepsItsEndsAndItsHighlightAndCountsTheRest) {
  SequenceDiagram diagram{.lifelines = {"a", "b"}, .max_rows = 30};
  for (std::size_t row = 0; row < 1000; ++row)
    diagram.messages.push_back({0, 1, row, row, "m" + std::to_string(row)});
  diagram.messages[400].is_highlighted = true;
  const Drawn drawn(diagram);
  for (const char* text : {"m0", "m397", "m400", "m403", "m999"})
    EXPECT_TRUE(drawn.texts.contains(text)) << text;
  std::size_t left_out = 0;
  for (const auto& [text, node] : drawn.texts)
    left_out += text.ends_with("left out") ? std::stoul(text) : 0;
  EXPECT_EQ(drawn.arrows(), 30);
  EXPECT_EQ(left_out, 970);
}

TEST(SequenceDiagram, ALongTextIsCutBetweenLettersAndKeptInATooltip) {
  std::string text;
  for (int i = 0; i < 200; ++i) text += "é";
  const Drawn drawn({.lifelines = {"a"}, .notes = {{0, 0, text}}});
  const pugi::xml_node title = drawn.svg.select_node("//title").node();
  EXPECT_EQ(title.text().get(), text);
  EXPECT_TRUE(std::string(title.parent().text().get()).ends_with("é\u2026"));
}

TEST(SequenceDiagram, AnEmptyOneSaysWhatCameBefore) {
  EXPECT_TRUE(Drawn({.lifelines = {"a"}, .earlier_events = 7}).texts.contains("7 events left out"));
}

}  // namespace
}  // namespace sogtest
