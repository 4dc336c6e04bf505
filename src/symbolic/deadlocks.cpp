#include "symbolic/deadlocks.h"

#include "symbolic/result_cache.h"

namespace sogtest {
namespace {

/// Subtracts each guard at its own first level, so one pass over the diagram serves them all.
class DeadlockFilter {
 public:
  DeadlockFilter(Buddy& buddy, const Encoding& encoding)
      : buddy_(buddy), encoding_(encoding), guards_(encoding.level_count() + 1), cache_(buddy) {
    for (const TransitionId transition : encoding.net().transitions()) {
      const auto effects = encoding.effects(transition);
      if (!effects) continue;
      Bdd guard(full_node);
      std::for_each(effects->rbegin(), effects->rend(), [&](const Encoding::LevelEffect& e) {
        guard = buddy.interval(encoding.field(e.level), e.effect.min, e.effect.max, guard.node());
      });
      guards_[effects->empty() ? encoding.level_count() : effects->front().level].push_back(guard);
    }
  }

  Node filter(Encoding::Level level, Node set) {
    if (level == encoding_.level_count()) return guards_[level].empty() ? set : empty_node;
    if (const auto known = cache_.find({set, level})) return *known;
    std::vector<Branch> branches;
    buddy_.split(set, encoding_.field(level), branches);
    for (Branch& branch : branches) branch.rest = filter(level + 1, branch.rest);
    Bdd result = buddy_.join(encoding_.field(level), branches);
    for (const Bdd& guard : guards_[level]) result = buddy_.subtract(result.node(), guard.node());
    return cache_.store({set, level}, result.node());
  }

 private:
  Buddy& buddy_;
  const Encoding& encoding_;
  std::vector<std::vector<Bdd>> guards_;
  ResultCache cache_;
};

}  // namespace

Bdd deadlocks_in(Buddy& buddy, const Encoding& encoding, const Bdd& set) {
  if (set.node() == empty_node) return set;
  return Bdd(DeadlockFilter(buddy, encoding).filter(0, set.node()));
}

}  // namespace sogtest
