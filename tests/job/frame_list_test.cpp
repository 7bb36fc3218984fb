#include "job/frame_list.hpp"

#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/error.hpp"
#include "job/outputs/parts_folder.hpp"
#include "job/request.hpp"
#include "support/property.hpp"
#include "support/temp_folder.hpp"

namespace wavereel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

FrameList listOfText(std::string_view text, int64_t lastFrame = 99) {
    return parseFrames(text).upTo(lastFrame);
}

std::vector<int64_t> allFramesOf(const FrameList& list) {
    std::vector<int64_t> frames(list.count());
    for (int64_t index = 0; index < list.count(); ++index) frames[index] = list[index];
    return frames;
}

TEST(FrameLists, HoldEachFrameOnceAndInOrder) {
    EXPECT_THAT(allFramesOf(listOfText("7")), ElementsAre(7));
    EXPECT_THAT(allFramesOf(listOfText("0-20:10,45")), ElementsAre(0, 10, 20, 45));
    EXPECT_THAT(allFramesOf(listOfText(" 45 , 3 - 9 : 3,6,97-")), ElementsAre(3, 6, 9, 45, 97, 98, 99));
    EXPECT_THAT(allFramesOf(listOfText("1-:40")), ElementsAre(1, 41, 81));
    EXPECT_THAT(allFramesOf(listOfText("5-6:9223372036854775807")), ElementsAre(5));
    EXPECT_FALSE(listOfText("1-9:2,0-8:2,10").hasGaps());
    EXPECT_EQ(parseFrames("0-25:10").highest(), 20);
}

TEST(FrameLists, AreReadWholeOrRefused) {
    for (const char* text : {"", ",", "1,", ",1", "1,,2", "-1", "-", "1.5", "1-2-3", "1 2", "4:2", "0-9:", "0-9:-1",
                             "0-9:2:2", "0-9x2", "99999999999999999999"}) {
        EXPECT_THAT([&] { parseFrames(text); }, ThrowsMessage<InputError>(HasSubstr("such as"))) << text;
    }
    EXPECT_THAT([] { parseFrames("1,5-2"); }, ThrowsMessage<InputError>(HasSubstr(R"(rising ranges, not "5-2")")));
    EXPECT_THAT([] { parseFrames("0-9:0"); }, ThrowsMessage<InputError>(HasSubstr("steps from 1")));
    EXPECT_THAT([] { parseFrames("0-9223372036854775807"); }, ThrowsMessage<InputError>(HasSubstr("the limit")));
}

// Frame by frame, each of these would pass the limit that the last one meets.
TEST(FrameLists, TakeLongRangesWhole) {
    constexpr int64_t last = 99'999'999;
    EXPECT_EQ(listOfText("0-,5-:7", last).count(), last + 1);
    const FrameList even = listOfText("0-:2,4-:6,51", last);
    EXPECT_EQ(even.count(), 50'000'001);
    EXPECT_EQ(even[40'000'001], 80'000'000);
    EXPECT_THAT(even.coveringRanges(100), ElementsAre(FrameRange{0, last - 1}));
    EXPECT_THAT([] { listOfText("0-:2,0-:3", last); }, ThrowsMessage<InputError>(HasSubstr("take turns")));
}

TEST(FrameLists, AgreeWithASetOfTheirFrames) {
    EXPECT_TRUE(test::holdsForSeededCases([] {
        constexpr int64_t lastFrame = 150;
        std::string text;
        std::set<int64_t> expected;
        for (int item = *rc::gen::inRange(1, 7); item > 0; --item) {
            const int64_t first = *rc::gen::inRange(0, 70);
            const bool isOpen = *rc::gen::inRange(0, 4) == 3;
            const int64_t last = isOpen ? lastFrame : first + *rc::gen::inRange(0, 70);
            const int64_t step = *rc::gen::inRange(1, 13);
            const std::string space = *rc::gen::element<std::string>("", " ");
            text += fmt::format("{}{}{}", text.empty() ? "" : ",", space, first);
            if (last > first) text += fmt::format("{}-{}", space, isOpen ? "" : std::to_string(last));
            if (last > first && step > 1) text += fmt::format(":{}{}", space, step);
            for (int64_t frame = first; frame <= last; frame += step) expected.insert(frame);
        }
        const FrameList list = listOfText(text, lastFrame);
        RC_ASSERT(allFramesOf(list) == std::vector(expected.begin(), expected.end()));
        for (int64_t frame = -1; frame <= lastFrame + 1; ++frame)
            RC_ASSERT(list.contains(frame) == expected.contains(frame));

        std::set<int64_t> covered;
        for (const FrameRange& range : list.coveringRanges(1000)) {
            for (int64_t frame = range.first; frame <= range.last; ++frame) covered.insert(frame);
        }
        RC_ASSERT(covered == expected);
    }));
}

TEST(FrameLists, AreSharedToWithinOneFrame) {
    EXPECT_TRUE(test::holdsForSeededCases([] {
        const int64_t count = *rc::gen::inRange(1, 400);
        const int shards = *rc::gen::inRange(1, 30);
        const size_t firstTurn = *rc::gen::inRange(0, 50);
        const std::vector<FrameRange> chunks = evenlySharedChunks({0, count - 1}, 6, shards);
        int64_t next = 0;
        for (const FrameRange& chunk : chunks) {
            RC_ASSERT(chunk.first == next && chunk.count() >= 1 && chunk.count() <= 6);
            next = chunk.last + 1;
        }
        RC_ASSERT(next == count);
        for (int number = 1; number <= shards; ++number) {
            const int64_t own = countFrames(shareOf(chunks, {number, shards}, firstTurn));
            RC_ASSERT(own == count / shards || own == (count + shards - 1) / shards);
        }
    }));
}

TEST(FrameLists, LockOnlyTheirOwnFrames) {
    const test::TempFolder folder;
    const auto enter = [&](const char* frames) {
        return PartsFolder(folder / "a", listOfText(frames), PartsFolder::Access::Alone,
                           [] { throw MachineError("it would wait"); });
    };
    const PartsFolder even = enter("0-:2");
    EXPECT_THROW(enter("1,3,98"), MachineError);
    EXPECT_NO_THROW(enter("1-:2"));
}

}  // namespace
}  // namespace wavereel
