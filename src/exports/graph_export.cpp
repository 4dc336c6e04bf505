#include "exports/graph_export.h"

namespace sogtest {
namespace {

std::string marked(const Branch& branch, const Vocabulary& vocabulary, char sent, char received) {
  if (branch.kind == Branch::Kind::silence) return silence_label;
  if (branch.kind == Branch::Kind::send)
    return sent + vocabulary[branch.sent].stimulus.lines.front().text();
  return received + vocabulary[vocabulary[branch.lines].all_of.front()].item.text().text();
}

}  // namespace

Guide guide_of(const TestCase& test, const Vocabulary& vocabulary) {
  Guide guide;
  for (const PointId id : test.points.ids()) {
    const Point& point = test.points[id];
    if (!point.is_planned) break;
    const Branch& branch = test.planned_branch_of(id);
    // Only silence can show that a last input with no answer was taken well.
    const bool confirms = point.is_unconfirmed && branch.kind == Branch::Kind::silence;
    if (!point.is_closing || confirms || guide.empty())
      guide.push_back(model_label(branch, vocabulary));
    if (point.is_closing) break;
  }
  return guide;
}

std::string tester_label(const Branch& branch, const Vocabulary& vocabulary) {
  return marked(branch, vocabulary, '!', '?');
}

std::string model_label(const Branch& branch, const Vocabulary& vocabulary) {
  return marked(branch, vocabulary, '?', '!');
}

}  // namespace sogtest
