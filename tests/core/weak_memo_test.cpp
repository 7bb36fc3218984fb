#include <gtest/gtest.h>

#include "core/weak_memo.hpp"

namespace wavereel::test {
namespace {

TEST(WeakMemo, KeepsAValueWhileItsSubjectLivesAndThenLetsGo) {
    WeakMemo<int, std::shared_ptr<int>> values;
    const auto copy = [](int subject) { return std::make_shared<int>(subject); };
    auto subject = std::make_shared<const int>(1);
    const std::weak_ptr<int> first = values.get(subject, copy);
    EXPECT_EQ(values.get(subject, copy), first.lock());
    subject = std::make_shared<const int>(2);
    EXPECT_EQ(*values.get(subject, copy), 2);
    EXPECT_TRUE(first.expired());
}

}  // namespace
}  // namespace wavereel::test
