#include <sys/resource.h>

#include <csignal>

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/container/segment.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Segment, AnyCutOrChangedByteIsSeen) {
    const TempFolder folder;
    const JoinRequest request = Clip{.name = "a.webm", .transparent = true, .segments = {3}}.encode(folder);
    const SegmentInfo info = inspectSegment(request.segments[0], request.settings).value();
    EXPECT_EQ(info.frames, 3);
    EXPECT_EQ(info.note, "a note");

    const std::string whole = folder.read(request.segments[0]);
    for (size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 0x10;
        EXPECT_FALSE(inspectSegment(folder.write("changed", changed), request.settings)) << i;
        EXPECT_FALSE(inspectSegment(folder.write("cut", whole.substr(0, i)), request.settings)) << i;
    }
    VideoSettings other = request.settings;
    other.crf += 1;
    EXPECT_FALSE(inspectSegment(request.segments[0], other));
    EXPECT_FALSE(inspectSegment(folder / "missing", request.settings));
}

TEST(Segment, UnfinishedLeavesNothing) {
    const TempFolder folder;
    const VideoSettings settings = chooseVideoSettings(Container::Mov, {.codec = "lossless"}, {16, 16}, {}, true);
    openSegment(folder / "a.segment", settings)->write(Image({16, 16}).view());
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

/// While it lives, no file grows past a size: a full disk, as far as a writer can tell.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    ~SmallDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST(Join, AFailureLeavesTheEarlierFileAndNothingElse) {
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        const TempFolder folder;
        const Clip clip{.name = name, .segments = {4, 4}};
        JoinRequest request = clip.encode(folder);
        folder.write(name, "earlier");

        const auto onSmallDisk = [](const std::function<void()>& work) {
            return [work] {
                const SmallDisk disk(100);
                work();
            };
        };
        const auto full = ThrowsMessage<MachineError>(HasSubstr("free some space"));
        EXPECT_THAT(onSmallDisk([&] { joinSegments(request); }), full);
        EXPECT_THAT(onSmallDisk([&] { clip.encode(folder); }), full);

        int callsLeft = request.settings.container == Container::Gif ? 10 : 5;  // A GIF is written in a second pass.
        request.checkpoint = [&] {
            if (--callsLeft == 0) throw std::range_error("stop");
        };
        EXPECT_THROW(joinSegments(request), std::range_error);

        request.checkpoint = [] {};
        folder.write(request.segments[1], "x" + folder.read(request.segments[1]).substr(1));
        EXPECT_THAT([&] { joinSegments(request); }, ThrowsMessage<MachineError>(HasSubstr("4.segment")));

        EXPECT_EQ(folder.read(name), "earlier");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
    }
}

}  // namespace
}  // namespace wavereel::test
