#include <gtest/gtest.h>

#include "model/automaton.h"
#include "oracle/automata.h"

namespace sogtest {
namespace {

using oracle::ids_of;
using oracle::model_of;
using oracle::read_error;
using Traces = std::set<std::string>;
using Ids = std::vector<std::string>;

Traces traces(const std::string& name, const std::string& text, const ReadOptions& options = {}) {
  return oracle::traces_of(*model_of(name, text, options), 3);
}

#define EXPECT_REFUSAL(name, text, start) \
  EXPECT_EQ(read_error(name, text).substr(0, std::string_view(start).size()), start)

std::string pnml(const std::string& body) {
  return "<pnml><net id='n'>" + body + "</net></pnml>";
}

TEST(Tina, MergesLinesAndReadsEveryKindOfArc) {
  EXPECT_EQ(traces("m.net",
                   "\xEF\xBB\xBFtr a : {go \\{x\\}} [0,w[ p*1K -> q # note\r\n\r\npl p (2K)\r\ntr "
                   "a q?-1 ->"),
            (Traces{"", "go {x}"}));
  EXPECT_EQ(traces("m.net", "pl p (2) -> a b?2\ntr c p** ->\nlb c x\ntr c q ->\npl q (1)"),
            (Traces{"", "a", "b", "x", "a a", "a x", "b a", "b b", "b x", "a a x", "b a a", "b a x",
                    "b b a", "b b b", "b b x"}));
}

TEST(Tina, RefusesTimeAndPrioritiesUnlessAskedToDropThem) {
  EXPECT_REFUSAL("m.net", "pl p (1)\ntr a [1,2] p ->",
                 "m.net:2: the time interval \"[1,2]\" is not");
  EXPECT_REFUSAL("m.net", "tr a p ->\npr a > b", "m.net:2: a priority (pr) is not");
  EXPECT_REFUSAL("m.net", "tr a p!1 ->", "m.net:1: a stopwatch arc is not");
  EXPECT_REFUSAL("m.net", "tr a p\ntr b", "m.net:1: expected an arc or ->");
  EXPECT_EQ(traces("m.net", "pl p (1)\ntr a [1,2] p q!1 ->\npr a > a", {.untimed = true}),
            (Traces{"", "a"}));
}

TEST(PnmlEditors, ReadPipeValuesAndRefuseItsColoursAndPriorities) {
  const std::string net =
      "<place "
      "id='p'><initialMarking><value>Default,2</value></initialMarking><capacity><value>0</value></"
      "capacity></place>"
      "<transition id='t'><timed><value>true</value></timed></transition><arc source='p' "
      "target='t'><arcpath/></arc>";
  EXPECT_EQ(traces("m.pnml", pnml(net)), (Traces{"", "t", "t t"}));
  EXPECT_REFUSAL("m.pnml", pnml(net + "\n<transition id='u'/>"), "m.pnml:2: unequal priority");
  EXPECT_REFUSAL(
      "m.pnml",
      pnml("<place id='p'><initialMarking><value>A,1,B,0</value></initialMarking></place>"),
      "m.pnml:1: coloured nets");
  EXPECT_REFUSAL("m.pnml", pnml("\n<transition id='t' guard='x>1'/>"),
                 "m.pnml:2: the data guard \"x>1\"");
}

TEST(PnmlEditors, PutASubprocessInPlaceOfItsTransition) {
  EXPECT_EQ(traces("m.pnml", pnml(R"(
      <place id='in'><initialMarking><text>1</text></initialMarking></place><place id='out'/>
      <transition id='sub'/><transition id='end'/>
      <arc source='in' target='sub'/><arc source='sub' target='out'/><arc source='out' target='end'/>
      <page id='sub'><net><place id='in'/><place id='out'/><transition id='work'/>
        <arc source='in' target='work'/><arc source='work' target='out'/></net></page>
      <finalmarkings><marking><place idref='out'/></marking></finalmarkings>)")),
            (Traces{"", "work", "work end"}));
}

TEST(PnmlEditors, LetTheUserChooseAmongNets) {
  const std::string text =
      "<pnml><net id='a'><transition id='x'/></net>\n<net id='b'><transition id='y'/></net></pnml>";
  EXPECT_EQ(read_error("m.pnml", text),
            "m.pnml:2: a second <net>; choose with --net among \"a\", \"b\"");
  EXPECT_EQ(ids_of(*model_of("m.pnml", text, {.net = "b"})), Ids{"y"});
}

TEST(Aut, ReadsQuotedAndBareLabelsAndMergesRepeats) {
  EXPECT_EQ(
      ids_of(*model_of(
          "m.aut",
          "des(1,4,2)  \r\n(1, \"f(a, b)\", 0)\r\n\r\n(0,i,1)\r\n(0,\"i\",1)\r\n(0, G !X, 0)")),
      (Ids{"1 -f(a, b)-> 0", "0 -tau-> 1", "0 -G !X-> 0"}));
  EXPECT_REFUSAL("m.aut", "des (0,2,2)\n(0,a,1)", "m.aut:1: the header states 2 transitions");
  EXPECT_REFUSAL("m.aut", "des (0,1,2)\n(0,a,2)", "m.aut:2: state 2 is past");
  EXPECT_REFUSAL("m.aut", "des (0,1,2)\n(0,a,0 1/2 1)", "m.aut:2: probabilistic states");
}

TEST(Dot, FindsTheInitialStateAndKeepsFileOrder) {
  const std::string edges =
      "a -> c [label=y]; a -> b [label=x]; b -> a [label=z]; b [shape=doublecircle]";
  EXPECT_EQ(ids_of(*model_of("m.dot", "digraph { b; " + edges + "}")),
            (Ids{"a -y-> c", "a -x-> b", "b -z-> a"}));
  const Traces from_b{"", "z", "z x", "z y", "z x z"};
  EXPECT_EQ(traces("m.dot", "digraph { b; " + edges + "}"), from_b);
  EXPECT_EQ(
      traces("m.dot", "digraph {" + edges + "; go [shape=point]; go -> b; c -> a [style=invis] }"),
      from_b);
  EXPECT_EQ(traces("m.dot", "digraph {" + edges + "}", {.initial = "b"}), from_b);
}

TEST(Dot, ReadsMealyLabelsInEachSpelling) {
  EXPECT_EQ(
      ids_of(*model_of(
          "m.dot", "digraph { s -> s [label=\"a / x / y\"]; s -> s [label=<b | c<br/>&lt;z>] }")),
      (Ids{"s -a/x / y-> s", "s -b/<z-> s", "s -c/<z-> s"}));
}

TEST(Dot, NamesTheLineOfAnOddLabelOrAFault) {
  const std::string mixed =
      "digraph {\na->b [label=\"i/o\"]\nb->a [label=odd]\n\nb->b [label=\"j/o\"]\n}";
  EXPECT_REFUSAL("m.dot", mixed, "m.dot:3: the label \"odd\" has no /");
  EXPECT_EQ(model_of("m.dot", mixed, {.labels = LabelStyle::mealy})->transition_count(), 3U);
  EXPECT_REFUSAL("m.dot", "digraph {\na->b [label=\"i/o\"]\nb->a\n}",
                 R"(m.dot:3: the edge from "b" to "a" has no label)");
  EXPECT_REFUSAL("m.dot", "digraph {\na -> b\n-> ;\n}", "m.dot:3: malformed DOT: syntax error");
  EXPECT_REFUSAL("m.dot", "digraph { a -> b }\ndigraph { c -> d }", "m.dot:2: a second graph");
  EXPECT_REFUSAL("m.dot", "digraph {\na -> b [dir=both] }", "m.dot:2: dir=\"both\"");
  EXPECT_REFUSAL("m.dot", "graph { a -- b }", "m.dot:1: undirected graphs");
  EXPECT_REFUSAL("m.dot", "digraph { a -> b [label=\"x] }", "m.dot:1: malformed DOT");
  EXPECT_EQ(ids_of(*model_of("m.dot", "digraph { a -> b }")), Ids{"a --> b"});
}

TEST(Dot, NamesAMistypedLabelAttribute) {
  EXPECT_EQ(read_error("m.dot", "digraph {\na -> b [label=x]\nb -> a [lable=y]\n}"),
            R"(m.dot:3: unknown attribute "lable"; did you mean "label"?)");
  EXPECT_REFUSAL("m.dot", "digraph { a -> b [Label=x] }", "m.dot:1: unknown attribute \"Label\"");
  EXPECT_EQ(ids_of(*model_of("m.dot",
                             "digraph { a -> b [xlabel=x, layer=y]; b -> a [label=z, label2=w] }")),
            (Ids{"a --> b", "b -z-> a"}));
}

TEST(Dot, FindsEachOfManyNodesAgainInSubgraphsAndStrictGraphs) {
  constexpr int count = 3000;
  std::string text = "strict digraph {";
  Ids expected;
  for (int n = 0; n < count; ++n) text += "n" + std::to_string(n) + ";";
  for (int n = 0; n < count; ++n) {
    const std::string from = "n" + std::to_string(n);
    const std::string to = "n" + std::to_string(7 * n % count);
    text.append(from).append(" -> {").append(to).append("} [label=old];");
    text.append(from).append(" -> ").append(to).append(" [label=").append(from).append("];");
    expected.push_back(edge_id(from, from, to));
  }
  EXPECT_EQ(ids_of(*model_of("m.dot", text + "}")), expected);
}

TEST(Dot, FindsAnEdgeAgainByItsKeyAndEnds) {
  EXPECT_EQ(ids_of(*model_of("m.dot", R"(digraph {
      a -> c [key=k, label=old]; b -> c [key=k, label=y]; a -> c [label=z]
      subgraph s { a -> c [key=k, label=x]; a -> c [key=j, label=w] } })")),
            (Ids{"a -x-> c", "b -y-> c", "a -z-> c", "a -w-> c"}));
}

TEST(Aut, TakesASlashInAMarkedLabelAsText) {
  const auto with = [](const std::string& first, const std::string& second) {
    return "des (0,2,2)\n(0," + first + ",1)\n(1," + second + ",0)";
  };
  EXPECT_EQ(model_of("m.aut", with("?get", "!text/plain"))->labels().style, LabelStyle::io);
  EXPECT_EQ(model_of("m.aut", with("?GET /", "!ok"))->labels().style, LabelStyle::io);
  EXPECT_EQ(model_of("m.aut", with("?a/!x", "?b/!y"))->labels().style, LabelStyle::mealy);
  EXPECT_REFUSAL("m.aut", with("?a/!x", "!y"), "m.aut:3: the label \"!y\" has no /");
  EXPECT_REFUSAL("m.aut", with("?a/x", "?b"), "m.aut:3: the label \"?b\" has no /");
  EXPECT_REFUSAL("m.aut", with("a/x", "!y"), "m.aut:3: the label \"!y\" has no /");
}

TEST(Grml, ReadsPlainGraphsAndNestedNumbers) {
  EXPECT_EQ(ids_of(*model_of("m.grml", R"(<model>
      <node id='1' nodeType='vertex'><attribute name='name'> a </attribute><attribute name='initialVertex'>true</attribute></node>
      <node id='2' nodeType='vertex'/><arc id='3' arcType='edge' source='1' target='2'/></model>)")),
            Ids{"a --> #2"});
  const auto net = [](const std::string& marking) {
    return "<model>\n<node id='1' nodeType='place'><attribute name='marking'><attribute "
           "name='expr'>" +
           marking +
           "</attribute></attribute></node><node id='2' nodeType='transition'><attribute "
           "name='name'>t</attribute></node>"
           "<arc id='3' arcType='arc' source='1' target='2'/></model>";
  };
  EXPECT_EQ(traces("m.grml", net("<attribute name='numValue'> 2 </attribute>")),
            (Traces{"", "t", "t t"}));
  EXPECT_REFUSAL("m.grml", net("<attribute name='name'>q</attribute>"),
                 "m.grml:2: a marking that is not a number");
}

std::string guarded(const std::string& setup, const std::string& guard) {
  return R"({"models": [{"name": "M", "startElementId": "v", "actions": [")" + setup +
         R"("], "vertices": [{"id": "v"}], "edges": [)" + "\n" +
         R"({"id": "e", "sourceVertexId": "v", "targetVertexId": "v", "guard": ")" + guard +
         R"("}]}]})";
}

TEST(GraphWalker, EvaluatesGuardsAsJavaScriptDoes) {
  const std::string setup = "var n = 2; n++; n *= 2\\n--n; global.on = !0 // note";
  for (const char* guard : {"n == 5", "1 + 2 * n == 11", "n - 1 - 1 === 3", "-n % 3 == -2",
                            "global.on == 1 && global.on !== 1", "true || false && false",
                            "(0 || n) > 4", "n <= 5 != n < 5;"}) {
    EXPECT_TRUE(traces("m.json", guarded(setup, guard)).contains("e")) << guard;
    EXPECT_EQ(
        traces("m.json",
               guarded(setup,
                       "!(" + std::string(guard).substr(0, std::string(guard).find(';')) + ")")),
        Traces{""})
        << guard;
  }
}

TEST(Comments, EndAtEveryKindOfLineEnding) {
  EXPECT_EQ(traces("m.net", "#trans a #endtr // one\r#trans b #endtr").count("b"), 1);
  EXPECT_TRUE(traces("m.json", guarded("n = 0 // one\\rn++", "n == 1")).contains("e"));
}

TEST(GraphWalker, RefusesOtherJavaScriptByName) {
  for (const auto& [guard, cause] : std::vector<std::pair<std::string, std::string>>{
           {"f(n)", "f(...) is not supported"},
           {"n == 'a'", "a string is not"},
           {"n.length", "the property \"n.length\""},
           {"n > 0.5", "the number \"0.5\""},
           {"n / 2", "but found \"/ 2\""},
           {"m > 0", "\"M/m\", which no action sets"},
           {std::string(100, '(') + "n", "nesting deeper than 64"}}) {
    const std::string error = read_error("m.json", guarded("n = 0", guard));
    EXPECT_TRUE(error.starts_with("m.json:2: ") && error.find(cause) != std::string::npos) << error;
  }
}

TEST(GraphWalker, JumpsBetweenSharedStatesAndKeepsVariablesApart) {
  const auto model = model_of("m.json", R"({"models": [
    {"name": "A", "startElementId": "e0", "actions": ["n = 0"], "vertices": [{"id": "v", "sharedState": "S"}],
     "edges": [{"id": "e0", "name": "start", "targetVertexId": "v", "actions": ["n = 1"]},
               {"id": "e1", "sourceVertexId": "v", "targetVertexId": "v", "properties": {"blocked": true}}]},
    {"name": "B", "actions": ["n = 0"], "vertices": [{"id": "v", "sharedState": "S"}],
     "edges": [{"id": "e0", "name": "once", "sourceVertexId": "v", "targetVertexId": "v", "guard": "n == 0", "actions": ["n++"]}]}]})");
  EXPECT_EQ(ids_of(*model), (Ids{"A/e0", "B/e0"}));
  EXPECT_EQ(oracle::traces_of(*model, 3), (Traces{"", "start", "start once"}));
}

TEST(JsonModel, RefusesARepeatedKey) {
  EXPECT_REFUSAL("m.json", R"({"format": "sogtest-model", "version": 1, "type": "automaton",
      "initial": "a", "states": [{"id": "a"}], "transitions": [{"from": "a", "to": "b",
      "to": "a"}]})",
                 R"(m.json:3: /transitions/0/to: the key "to" is given twice)");
}

TEST(JsonModel, RefusesAMisspeltKey) {
  EXPECT_EQ(
      read_error(
          "m.json",
          R"({"format": "sogtest-model", "version": 1, "type": "automaton", "initial": "a", "states": [{"id": "a"}],
                                     "transitions": [{"from": "a", "to": "a", "gaurd": "false"}]})"),
      "m.json:2: /transitions/0/gaurd: unknown key \"gaurd\"; did you mean \"guard\"?");
}

}  // namespace

}  // namespace sogtest
