#include <future>

#include <gtest/gtest.h>

#include "core/once_map.hpp"

namespace wavereel::test {
namespace {

TEST(OnceMap, AValueInTheMakingHoldsUpNoOther) {
    OnceMap<int, int> values;
    std::promise<void> begun;
    std::promise<int> slow;
    auto maker = std::async(std::launch::async, [&] {
        return values.get(1, [&] {
            begun.set_value();
            return slow.get_future().get();
        });
    });
    begun.get_future().wait();
    EXPECT_EQ(values.get(2, [] { return 20; }), 20);
    EXPECT_FALSE(values.isReady(1));
    slow.set_value(10);
    EXPECT_EQ(values.get(1, [] { return -1; }), 10);
    EXPECT_EQ(maker.get(), 10);
}

TEST(OnceMap, TriesAgainAfterAFailure) {
    OnceMap<int, int> values;
    EXPECT_THROW(values.get(1, []() -> int { throw std::runtime_error("no"); }), std::runtime_error);
    EXPECT_EQ(values.get(1, [] { return 10; }), 10);
}

}  // namespace
}  // namespace wavereel::test
