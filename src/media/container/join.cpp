#include "media/container/join.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "media/container/gif.hpp"
#include "media/container/segment_file.hpp"
#include "media/container/soundtrack.hpp"
#include "media/video/codec_table.hpp"

namespace wavereel {

namespace {

/// What the segments' indexes say of the whole video.
struct VideoSurvey {
    std::string codecHeaders;
    int64_t frames = 0;
    int64_t keyFrames = 0;
    int64_t bytes = 0;
    int64_t reorderDelay = 0;  ///< The most places that a frame is shown before its place in decoding.
};

VideoSurvey surveySegments(const JoinRequest& request) {
    VideoSurvey survey;
    for (const std::filesystem::path& path : request.segments) {
        const SegmentReader reader(path, request.settings);
        const SegmentIndex& index = reader.index();
        if (survey.frames == 0) survey.codecHeaders = index.codecHeaders;
        if (index.codecHeaders != survey.codecHeaders) {
            throw MachineError(
                fmt::format("\"{}\" and \"{}\" come from different versions of the encoder, and cannot be "
                            "joined; remove them and render on machines with the same packages",
                            request.segments.front().string(), path.string()));
        }
        for (int64_t i = 0; i < std::ssize(index.packets); ++i) {
            const SegmentPacket& packet = index.packets[i];
            survey.keyFrames += packet.flags & AV_PKT_FLAG_KEY;
            survey.bytes += packet.bytes;
            survey.reorderDelay = std::max(survey.reorderDelay, i - packet.frame);
        }
        survey.frames += std::ssize(index.packets);
    }
    return survey;
}

TimeWindow windowOf(const JoinRequest& request, int64_t frames) {
    return {frameTime(request.firstFrame, request.settings.fps),
            frameTime(request.firstFrame + frames, request.settings.fps)};
}

/// Copies the segments' packets into one container, with the other tracks in between.
class Joiner {
public:
    Joiner(const JoinRequest& request, VideoSurvey survey)
        : request_(request),
          settings_(request.settings),
          survey_(std::move(survey)),
          frameTimeBase_{settings_.fps.denominator, settings_.fps.numerator},
          window_(windowOf(request, survey_.frames)),
          sound_(request.sound ? request.sound : startSound(request, survey_.frames)),
          // Tracks take turns: twice a second in MP4, where each turn costs index, and every frame in Matroska.
          framesPerTurn_(isQuickTimeFamily(settings_.container) ? frameCount(0.5, settings_.fps) : 1),
          muxer_(request.output, request.scratch, settings_.container),
          video_(muxer_.addStream(frameTimeBase_)) {}

    std::vector<std::string> run() {
        describeVideo();
        addSideTracks();
        addChapters();
        if (isQuickTimeFamily(settings_.container)) muxer_.setOption("moov_size", std::to_string(indexBytes()));
        muxer_.start();
        for (const std::filesystem::path& path : request_.segments) copySegment(path);
        writeSideTracks(std::numeric_limits<double>::infinity());
        muxer_.finish();
        return sound_ ? sound_->notes() : std::vector<std::string>();
    }

private:
    void describeVideo() {
        AVCodecParameters& stream = *video_.codecpar;
        describeStream(settings_, stream);
        setExtradata(stream, survey_.codecHeaders);
        video_.avg_frame_rate = av_inv_q(frameTimeBase_);
        if (!isQuickTimeFamily(settings_.container)) return;
        if (settings_.codec == Codec::Hevc) stream.codec_tag = MKTAG('h', 'v', 'c', '1');  // Apple plays no "hev1".
        if (settings_.codec == Codec::ProRes) stream.codec_tag = MKTAG('a', 'p', '4', 'h');
    }

    void addSideTracks() {
        if (sound_) sideTracks_.push_back(makeAudioTrack(muxer_, *sound_));
        for (const SubtitleTrack& subtitles : request_.tracks.subtitles) {
            auto track = makeSubtitleTrack(muxer_, settings_.container, subtitles, window_);
            if (track) sideTracks_.push_back(std::move(track));
        }
    }

    void addChapters() {
        std::vector<Chapter> chapters = request_.tracks.chapters;
        std::ranges::stable_sort(chapters, {}, &Chapter::from);
        for (size_t i = 0; i < chapters.size(); ++i) {
            const int64_t from = window_.millisecondsTo(chapters[i].from);
            const int64_t to = window_.millisecondsTo(i + 1 < chapters.size() ? chapters[i + 1].from : window_.to);
            if (from < to) muxer_.addChapter(from, to, chapters[i].title);
        }
    }

    /// An upper bound on the "moov" box. Leaving that room at the front puts the index first without moving the whole
    /// file afterwards, as "faststart" does. The tables are those of ISO/IEC 14496-12, 8.6 and 8.7.
    int64_t indexBytes() const {
        constexpr int64_t trackHeaderBytes = 1024;
        const int64_t tracks = 1 + std::ssize(sideTracks_);
        int64_t bytes = (tracks + 1) * trackHeaderBytes + std::ssize(survey_.codecHeaders);

        // A frame has a size, dependency flags and, if any is reordered, an offset in time.
        bytes += survey_.frames * (4 + 1 + (survey_.reorderDelay > 0 ? 8 : 0)) + survey_.keyFrames * 4;
        for (const auto& track : sideTracks_) bytes += track->indexBytes();

        // A chunk ends with its track's turn, or before it reaches 1 MiB, which sound never does in two seconds.
        const int64_t turns = sideTracks_.empty() ? 1 : survey_.frames / framesPerTurn_ + 2;
        const auto soundChunks =
            static_cast<int64_t>(request_.tracks.audio.empty() ? 0 : (window_.to - window_.from) / 2);
        bytes += (tracks * turns + 2 * (survey_.bytes >> 20) + 2 + soundChunks) * chunkIndexBytes;

        // Chapters are written twice: as a list, with up to 255 bytes of each title, and as a track.
        return bytes + std::ssize(request_.tracks.chapters) * (9 + 255 + 4 + 8 + chunkIndexBytes);
    }

    void copySegment(const std::filesystem::path& path) {
        SegmentReader reader(path, settings_);
        const Av<AVPacket> packet = ownAv(av_packet_alloc());
        const int64_t segmentStart = written_;
        while (reader.read(*packet)) {
            if (written_ % framesPerTurn_ == 0) writeSideTracks(frameTime(written_ + framesPerTurn_, settings_.fps));
            // The encoders' own times of decoding would clash at a joint: a very short run starts with less delay.
            packet->pts += segmentStart;
            packet->dts = written_++ - survey_.reorderDelay;
            packet->duration = 1;
            muxer_.write(video_, *packet, frameTimeBase_);
            request_.checkpoint();
        }
    }

    void writeSideTracks(double untilSeconds) {
        for (const auto& track : sideTracks_) track->writeUntil(untilSeconds);
    }

    const JoinRequest& request_;
    const VideoSettings& settings_;
    VideoSurvey survey_;
    AVRational frameTimeBase_;
    TimeWindow window_;
    std::shared_ptr<Soundtrack> sound_;
    int64_t framesPerTurn_;
    Muxer muxer_;
    AVStream& video_;
    std::vector<std::unique_ptr<SideTrack>> sideTracks_;
    int64_t written_ = 0;
};

}  // namespace

std::shared_ptr<Soundtrack> startSound(const JoinRequest& request, int64_t frames) {
    if (request.tracks.audio.empty() || request.settings.container == Container::Gif) return nullptr;
    return std::make_shared<Soundtrack>(request.settings.container, request.tracks, windowOf(request, frames));
}

std::vector<std::string> joinSegments(const JoinRequest& request) {
    if (request.segments.empty()) throw std::invalid_argument("a video needs at least one segment");
    VideoSurvey survey = surveySegments(request);
    if (request.settings.container != Container::Gif) return Joiner(request, std::move(survey)).run();
    writeGif(request, survey.frames);
    return {};
}

}  // namespace wavereel
