#include <gtest/gtest.h>

#include "core/per_owner.hpp"

namespace wavereel::test {
namespace {

TEST(PerOwner, KeepsAValueWhileItsOwnerLivesAndThenLetsGo) {
    PerOwner<std::shared_ptr<int>> values;
    const auto make = [] { return std::make_shared<int>(); };
    auto owner = std::make_shared<int>();
    const std::weak_ptr<int> first = values.get(owner, make);
    EXPECT_EQ(values.get(owner, make), first.lock());
    owner = std::make_shared<int>();
    EXPECT_NE(values.get(owner, make), nullptr);
    EXPECT_TRUE(first.expired());
}

}  // namespace
}  // namespace wavereel::test
