#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/rational.hpp"
#include "core/text.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Time, FrameCountsRoundToNearest) {
    EXPECT_EQ(frameCount(4.1, {30, 1}), 123);  // Truncating the product gives 122.
    EXPECT_EQ(frameCount(1.1, {50, 1}), 55);   // Rounding it up gives 56.
    EXPECT_EQ(frameCount(0.001, {30, 1}), 1);
    EXPECT_EQ(frameTime(30000, {30000, 1001}), 1001.0);
}

TEST(Diagnostic, LeavesOutWhatIsUnknown) {
    EXPECT_EQ(toString({Severity::Error, {"a.json", 3, 7}, "no"}), "a.json:3:7: error: no");
    EXPECT_EQ(toString({Severity::Warning, {"a.obj", 3}, "no"}), "a.obj:3: warning: no");
    EXPECT_EQ(toString({Severity::Note, {}, "no"}), "note: no");
}

TEST(Text, ClosestNameForgivesSwapsAndCase) {
    const std::vector<std::string> names{"scale", "scroll", "color"};
    EXPECT_EQ(closestName("SCORLL", names), "scroll");
    EXPECT_EQ(closestHint("colour", names), "; closest is \"color\"");
    EXPECT_EQ(closestHint("colour", {}), "");
}

TEST(Hash, KeepsFieldsApart) {
    EXPECT_NE(hashOf("ab").then("c"), hashOf("a").then("bc"));
}

TEST(ReadFile, RefusesWhatIsNotASmallEnoughFile) {
    const TempFolder folder;
    EXPECT_THAT([&] { readFile(folder.write("big", "12345"), 4); }, ThrowsMessage<InputError>(HasSubstr("limit is 4")));
    EXPECT_THAT([] { readFile("/dev/zero", 4); }, ThrowsMessage<InputError>(HasSubstr("not a regular file")));
}

}  // namespace
}  // namespace wavereel::test
