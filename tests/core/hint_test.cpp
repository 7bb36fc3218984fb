#include <gmock/gmock.h>

#include "core/text.hpp"

namespace wavereel::test {
namespace {

TEST(Text, AHintNamesOnlyWhatIsCloseOrElseAFewChoices) {
    std::vector<std::string> names{"t", "cast_shadows", "color"};
    EXPECT_EQ(closestName("shadows", names), "cast_shadows");
    for (const char* far : {"x", "", "zebra", "cull"}) EXPECT_EQ(closestName(far, names), "") << far;
    EXPECT_EQ(closestHint("zebra", names), R"(; known: "t", "cast_shadows", "color")");
    names.resize(13, "more");
    EXPECT_EQ(closestHint("zebra", names), "");
}

}  // namespace
}  // namespace wavereel::test
