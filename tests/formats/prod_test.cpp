#include "formats/prod.h"

#include <gtest/gtest.h>

#include "oracle/errors.h"

namespace sogtest {
namespace {

NetDrawing read(std::string text) {
  return read_prod({"m.net", std::move(text)});
}

std::string error_of(const std::string& text) {
  return oracle::input_error_of([&] { read(text); });
}

TEST(Prod, ReadsEveryKindOfMarkingAndArc) {
  const NetDrawing net = read(R"(
      #place a mk(<..>)
      #place b' mk(3<..>) cp(5)
      #trans t-1? in {a:<..>; a:2*<..>; b'<4; c:0*<..>;} out {b'<..>; c:reset;} #endtr
      #place c mk (70*<..>))");
  EXPECT_EQ(net.places, (PerPlace<Place>{{"a", 1}, {"b'", 3, 5}, {"c", 70}}));
  const std::vector<Arc> arcs{{ArcKind::take, PlaceId{0}, 1},    {ArcKind::take, PlaceId{0}, 2},
                              {ArcKind::inhibit, PlaceId{1}, 4}, {ArcKind::take, PlaceId{2}, 0},
                              {ArcKind::give, PlaceId{1}, 1},    {ArcKind::reset, PlaceId{2}, 1}};
  EXPECT_EQ(net.transitions, (PerTransition<Transition>{{"t-1?", "t-1?", arcs}}));
}

TEST(Prod, ReadsAFileTheSameHoweverItWasTyped) {
  const NetDrawing clean = read("#place café mk(2<..>)\n#trans t\nin {café:<..>;}\n#endtr\n");
  const NetDrawing typed = read(
      "\xEF\xBB\xBF// a note\r\n\r\n#PLACE\tcafé  MK ( 2 * < . . > )\r\n"
      "#Trans t /* another */ IN{ café : <..> } Out { }#EndTr");
  EXPECT_EQ(typed.places, clean.places);
  EXPECT_EQ(typed.transitions, clean.transitions);
}

TEST(Prod, NeedsNoEndtrAfterTheOutArcs) {
  const std::vector<Arc> arcs{{ArcKind::give, PlaceId{0}}};
  EXPECT_EQ(read("#place p #trans t out {p:<..>;} #trans u out {p:<..>;}").transitions,
            (PerTransition<Transition>{{"t", "t", arcs}, {"u", "u", arcs}}));
}

TEST(Prod, NamesTheLineAndCauseOfAFault) {
  EXPECT_EQ(error_of("#place p\n#trans t\nin {q:<..>;}\n#endtr"),
            "m.net:3: place \"q\" is not declared");
  EXPECT_EQ(error_of("#place p\n\n#place p"), "m.net:3: place \"p\" is declared twice");
  EXPECT_EQ(error_of("#place p\n#trans t in {p:<..>;}\n"),
            "m.net:3: expected in, out or #endtr, but found the end of the file");
  EXPECT_EQ(error_of("#place p mk(3<..>) cp(2)"),
            "m.net:1: place \"p\" starts with 3 tokens, above its capacity of 2");
  EXPECT_EQ(error_of("#place p mk(99999999999999999999<..>)"),
            "m.net:1: \"99999999999999999999\" is not a whole number from 0 to 10^15");
  EXPECT_EQ(error_of("\n#place caf\xE9"),
            "m.net:2: this is not UTF-8 text; save the file as UTF-8");
}

TEST(Prod, RefusesWhatItCannotHonourByName) {
  EXPECT_EQ(error_of("#place p\n#place q\n#trans t in {p:q;} #endtr"),
            "m.net:3: a weight read from a place (p:q) is not supported");
  EXPECT_EQ(error_of("\n#queue q"),
            "m.net:2: #queue is not supported here; expected #place or #trans");
}

}  // namespace
}  // namespace sogtest
