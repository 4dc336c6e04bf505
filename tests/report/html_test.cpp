#include "report/html.h"

#include <gtest/gtest.h>
#include <pugixml.hpp>

namespace sogtest {
namespace {

TEST(Html, EscapedTextReadsBackTheSameInContentAndAttributes) {
  const std::string text = "</p><script>alert('é' && \"x\")</script>&amp;";
  const std::string escaped = html_escaped(text);
  pugi::xml_document document;
  const std::string xml = "<p a='" + escaped + "' b=\"" + escaped + "\">" + escaped + "</p>";
  ASSERT_TRUE(document.load_string(xml.c_str()));
  const pugi::xml_node p = document.child("p");
  EXPECT_EQ(p.text().get(), text);
  EXPECT_EQ(p.attribute("a").value(), text);
  EXPECT_EQ(p.attribute("b").value(), text);
}

TEST(Html, BytesThatXmlCannotHoldAreReplaced) {
  EXPECT_EQ(html_escaped(std::string("a\0b\x1b\xff\n\xc3", 7)), "a\uFFFDb\uFFFD\uFFFD\n\uFFFD");
}

TEST(Html, APageLinksToItsSectionsAndEscapesTheirTitles) {
  const std::string page =
      html_page("<T>", {{"<A>", "<p>one</p>"}, {"B", html_badge(Tone::bad, "<C>")}});
  for (const char* raw : {"<T>", "<A>", "<C>", "src=", "<link"})
    EXPECT_EQ(page.find(raw), std::string::npos) << raw;
  for (const char* part : {"<p>one</p>", "href=\"#section-2\"", "id=\"section-2\""})
    EXPECT_NE(page.find(part), std::string::npos) << part;
}

TEST(Html, OnlyALongTableGetsASearchBox) {
  std::vector<std::vector<std::string>> rows(3, {"cell"});
  EXPECT_EQ(html_table({"Heading"}, rows).find("<input"), std::string::npos);
  rows.resize(100, {"last"});
  EXPECT_NE(html_table({"Heading"}, rows).find("Search 100 rows"), std::string::npos);
}

}  // namespace
}  // namespace sogtest
