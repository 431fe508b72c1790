#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Property tests are seeded. Set RC_PARAMS yourself to try other seeds or more cases.
  setenv("RC_PARAMS", "seed=1 max_success=300", 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
