#include "explore/symmetry.h"

#include <gtest/gtest.h>

#include "explore/future.h"
#include "oracle/clusters.h"

namespace sogtest::exploration {
namespace {

TEST(Renaming, ReplacesWholeWordsInStringsAndKeys) {
  const Cluster cluster = oracle::cluster_of(2);
  Values values;
  Renaming swap(cluster, values, {NodeId{1}, NodeId{0}});
  const ValueId value = values.intern(R"({"n1":["by_n2, n11 an1","\n1\nn1"],"n2":1})");
  EXPECT_EQ(values.json(swap(value)), R"({"n1":1,"n2":["by_n1, n11 an1","\n1\nn2"]})");
}

TEST(Renaming, CarriesAFutureThereAndBack) {
  const Cluster cluster = oracle::cluster_of(3);
  Values values;
  const Renaming rotate(cluster, values, {NodeId{1}, NodeId{2}, NodeId{0}});
  Future future = Future::nothing(3);
  future.add(NodeId{0}, {.sends = {{NodeId{1}}}, .events = {values.intern_string("e")}});
  EXPECT_EQ(future.after(rotate).senders_to(NodeId{2}), NodeSet("010"));
  EXPECT_EQ(future.after(rotate).observed(), NodeSet("010"));
  EXPECT_EQ(future.before(rotate).senders_to(NodeId{0}), NodeSet("100"));
}

TEST(Symmetry, CombinesThePermutationsOfItsGroups) {
  Cluster cluster = oracle::cluster_of(6);
  cluster.symmetric = {{NodeId{0}, NodeId{1}}, {NodeId{3}, NodeId{4}, NodeId{5}}};
  Values values;
  EXPECT_EQ(Symmetry(cluster, values).renamings().size(), 2 * 6 - 1);
}

}  // namespace
}  // namespace sogtest::exploration
