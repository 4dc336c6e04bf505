#include "report/failure_html.h"

#include <gtest/gtest.h>

#include "conformance/transcript.h"

namespace sogtest {
namespace {

TEST(FailureDiagram, ShowsEachEventOfATranscriptOnItsConnection) {
  using Kind = Transcript::Kind;
  const Bindings bindings{.connections = {"a", "b on a"}};
  Transcript transcript(bindings);
  transcript.add(Kind::sent, 0, "turn on b on a");
  transcript.add(Kind::silence);
  transcript.add(Kind::closed, 0);
  transcript.add(Kind::received, 1, "no");
  const SequenceDiagram diagram = diagram_of({.trace = transcript.recent()}, bindings);

  EXPECT_EQ(diagram.lifelines, (std::vector<std::string>{"a", "system", "b on a"}));
  const auto message = [&](std::size_t i) {
    const SequenceDiagram::Message& m = diagram.messages.at(i);
    return std::tuple(m.from, m.to, m.text, m.is_highlighted);
  };
  EXPECT_EQ(message(0), std::tuple(0U, 1U, "turn on b on a", false));
  EXPECT_EQ(message(1), std::tuple(1U, 2U, "no", true));
  EXPECT_EQ(std::pair(diagram.notes.at(0).text, diagram.notes.at(1).text),
            (std::pair<std::string, std::string>("silence", "closed")));
  EXPECT_EQ(diagram.notes.at(1).lifeline, 0);
}

}  // namespace
}  // namespace sogtest
