#include "core/load/turnover.h"

#include <gtest/gtest.h>

namespace rinse::load {
namespace {

TEST(Turnover, IsLearnedFromMostLoadsAndNotFromOne) {
  EXPECT_EQ(usual_deleted_share({0.9}, 1000), 0.25);
  EXPECT_EQ(usual_deleted_share({0, 0.01, 1, 0.01, 0}, 1000), 0.1);
  EXPECT_EQ(usual_deleted_share({0.2, 0.3, 0.3, 0.25, 0.3}, 1000), 0.6);
}

TEST(Turnover, NeverCoversAllRows) {
  EXPECT_LT(usual_deleted_share({1, 1, 1, 1, 1}, 1000), 1);
  EXPECT_EQ(usual_deleted_share({}, 1), 0.5);
}

}  // namespace
}  // namespace rinse::load
