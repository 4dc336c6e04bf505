#include "formats/pnml.h"

#include <gtest/gtest.h>

#include "formats/xml.h"
#include "oracle/errors.h"

namespace sogtest {
namespace {

NetDrawing read(std::string text) {
  const Source source{"m.pnml", std::move(text)};
  return read_pnml(XmlFile(source), {});
}

std::string in_net(const std::string& body) {
  return "<pnml><net id='n'>" + body + "</net></pnml>";
}

std::string error_of(const std::string& text) {
  return oracle::input_error_of([&] { read(text); });
}

TEST(Pnml, ReadsPagesReferencesAndEveryKindOfArc) {
  const NetDrawing net = read(in_net(R"(
      <page id='outer'>
        <arc id='1' source='r2' target='t'><inscription><text> 3 </text></inscription></arc>
        <place id='p'><initialMarking><text>70</text></initialMarking></place>
        <page id='inner'>
          <place id='q'><capacity><text>2</text></capacity></place>
          <referencePlace id='r1' ref='p'/><referencePlace id='r2' ref='r1'/>
          <transition id='t'><name><text>pay
             now</text></name></transition>
        </page>
        <transition id='u'/>
        <arc id='2' source='t' target='q'/>
        <arc id='3' source='q' target='u' type='inhibitor'/>
        <arc id='4' source='p' target='u'><type value='read'/></arc>
        <arc id='5' source='u' target='p'><type><text>reset</text></type></arc>
      </page>)"));
  EXPECT_EQ(net.places, (PerPlace<Place>{{"p", 70}, {"q", 0, 2}}));
  const PlaceId p{0};
  const PlaceId q{1};
  EXPECT_EQ(net.transitions,
            (PerTransition<Transition>{
                {"t", "pay now", {{ArcKind::take, p, 3}, {ArcKind::give, q}}},
                {"u", "u", {{ArcKind::inhibit, q}, {ArcKind::read, p}, {ArcKind::reset, p}}}}));
}

TEST(Pnml, ReadsLatin1AndStillCountsLines) {
  const std::string head = "<?xml version='1.0' encoding='ISO-8859-1'?>\n";
  const std::string place = "<place id='\xE9\xE9\xE9\xE9\xE9\xE9'/>";
  EXPECT_EQ(read(head + in_net(place)).places[PlaceId{0}].id, "éééééé");
  EXPECT_EQ(error_of(head + in_net(place + "\n<place/>\n\n\n\n\n\n")),
            "m.pnml:3: this place has no id");
}

TEST(Pnml, NamesTheLineAndCauseOfAFault) {
  EXPECT_EQ(error_of(in_net("<place id='p'/>\r\n<arc source='p' target='t'/>")),
            "m.pnml:2: the arc refers to \"t\", which is not declared");
  EXPECT_EQ(error_of(in_net("<place id='p'/>\n<transition id='p'/>")),
            "m.pnml:2: the id \"p\" is used twice");
  EXPECT_EQ(error_of(in_net("<place id='p'/>\n<arc source='p' target='p'/>")),
            "m.pnml:2: an arc must join a place and a transition");
  EXPECT_EQ(
      error_of(in_net("\n<place id='p'><initialMarking><text>-1</text></initialMarking></place>")),
      "m.pnml:2: \"-1\" is not a whole number from 0 to 10^15");
  EXPECT_EQ(error_of(in_net("\n<referencePlace id='r' ref='r'/><arc source='r' target='r'/>")),
            "m.pnml:2: the reference node \"r\" refers back to itself");
  EXPECT_EQ(error_of("<pnml>\n<net>\n</pnml>"), "m.pnml:3: malformed XML: start-end tags mismatch");
}

TEST(Pnml, RefusesWhatItCannotHonourByName) {
  EXPECT_EQ(
      error_of(
          "<pnml>\n<net type='http://www.pnml.org/version-2009/grammar/symmetricnet'/></pnml>"),
      "m.pnml:2: coloured nets (symmetricnet) are not supported");
  EXPECT_EQ(error_of(in_net("<transition id='t'>\n<sync/></transition>")),
            "m.pnml:2: <sync> in <transition> is not supported");
  EXPECT_EQ(
      error_of(in_net(
          "<place id='p'/><transition id='t'/>\n<arc source='p' target='t' type='transport'/>")),
      "m.pnml:2: arcs of type \"transport\" are not supported");
}

}  // namespace
}  // namespace sogtest
