#include <map>
#include <set>

#include <fmt/format.h>

#include "core/error.hpp"
#include "media/container/side_track.hpp"

namespace wavereel {

namespace {

using namespace std::string_view_literals;

/// What is on screen for a while, in milliseconds into the video.
struct SubtitleSpan {
    int64_t from = 0;
    int64_t to = 0;
    std::string text;
};

/// MP4 shows one text at a time, so cues that overlap become one text of several lines.
std::vector<SubtitleSpan> flattenCues(const std::vector<SubtitleCue>& cues, TimeWindow window) {
    std::map<int64_t, std::vector<size_t>> changes;  // The cues that come or go at each time.
    for (size_t i = 0; i < cues.size(); ++i) {
        const int64_t from = window.millisecondsTo(cues[i].from);
        const int64_t to = window.millisecondsTo(cues[i].to);
        if (from >= to || cues[i].text.empty()) continue;
        changes[from].push_back(i);
        changes[to].push_back(i);
    }

    std::vector<SubtitleSpan> spans;
    std::set<size_t> shown;
    for (const auto& [time, changed] : changes) {
        if (!shown.empty()) spans.back().to = time;
        for (const size_t cue : changed) {
            if (shown.erase(cue) == 0) shown.insert(cue);
        }
        if (shown.empty()) continue;
        std::string text;
        for (const size_t cue : shown) text += (text.empty() ? "" : "\n") + cues[cue].text;
        spans.push_back({.from = time, .text = std::move(text)});
    }
    return spans;
}

/// A text sample of 3GPP TS 26.245: a 16-bit length, then plain text.
std::string timedTextSample(const std::string& text) {
    if (text.size() > 0xffff) {
        throw InputError(fmt::format("{} bytes of subtitles show at once, and MP4 holds at most 65535", text.size()));
    }
    return std::string{static_cast<char>(text.size() >> 8), static_cast<char>(text.size() & 0xff)} + text;
}

/// The rest of a TextSampleEntry of 3GPP TS 26.245: white text at the bottom centre.
constexpr std::string_view timedTextStyle =
    "\0\0\0\0"              // No display flags.
    "\x01\xff"              // Centred, at the bottom.
    "\0\0\0\0"              // No background.
    "\0\0\0\0\0\0\0\0"      // The default box.
    "\0\0\0\0\0\x01\0\x10"  // From character 0: font 1, plain, size 16,
    "\xff\xff\xff\xff"      // white.
    "\0\0\0\x17"
    "ftab\0\x01"  // One font,
    "\0\x01\x0a"
    "Sans-Serif"sv;  // number 1, which every player has.

/// WebVTT reads tags and entities in a cue, and ends one at an empty line.
std::string webVttPayload(const std::string& text) {
    std::string payload;
    for (const char letter : text) {
        switch (letter) {
            case '&': payload += "&amp;"; break;
            case '<': payload += "&lt;"; break;
            case '>': payload += "&gt;"; break;
            case '\r': break;
            case '\n': payload += payload.empty() || payload.back() == '\n' ? "&nbsp;\n" : "\n"; break;
            default: payload += letter;
        }
    }
    return payload;
}

/// MOV knows a language by one code only, which for these is not the other, equally valid one.
std::string movLanguage(const std::string& language) {
    static const std::map<std::string, std::string> known{{"deu", "ger"}, {"ell", "gre"}, {"fas", "per"},
                                                          {"fre", "fra"}, {"isl", "ice"}, {"nld", "dut"},
                                                          {"sqi", "alb"}, {"swe", "sve"}, {"zho", "chi"}};
    const auto found = known.find(language);
    return found != known.end() ? found->second : language;
}

class TextTrack : public SideTrack {
public:
    TextTrack(Muxer& muxer, Container container, const std::string& language, std::vector<SubtitleSpan> spans)
        // The MP4 muxer compares this track's ticks with other tracks' to see whether a cue is over, so they are finer.
        : muxer_(muxer), stream_(muxer.addStream({1, 100'000})), spans_(std::move(spans)) {
        const bool timedText = isQuickTimeFamily(container);
        stream_.codecpar->codec_type = AVMEDIA_TYPE_SUBTITLE;
        stream_.codecpar->codec_id = timedText ? AV_CODEC_ID_MOV_TEXT : AV_CODEC_ID_WEBVTT;
        if (timedText) {
            stream_.codecpar->codec_tag = MKTAG('t', 'x', '3', 'g');
            setExtradata(*stream_.codecpar, timedTextStyle);
        }
        if (!language.empty())
            checkAv(av_dict_set(&stream_.metadata, "language", language.c_str(), 0), "naming a language");
        for (SubtitleSpan& span : spans_) span.text = timedText ? timedTextSample(span.text) : webVttPayload(span.text);
    }

    int64_t indexBytes() const override {
        // An empty sample follows each text. Both have a size and a duration, are a chunk, and may split another's.
        return 2 * (std::ssize(spans_) + 1) * (4 + 8 + 2 * chunkIndexBytes);
    }

    void writeUntil(double seconds) override {
        for (; next_ < spans_.size() && static_cast<double>(spans_[next_].from) <= 1000 * seconds; ++next_) {
            const SubtitleSpan& span = spans_[next_];
            const Av<AVPacket> packet = ownAv(av_packet_alloc());
            checkAv(av_new_packet(packet.get(), static_cast<int>(span.text.size())), "allocating a packet");
            std::ranges::copy(span.text, packet->data);
            packet->pts = packet->dts = span.from;
            packet->duration = span.to - span.from;
            packet->flags = AV_PKT_FLAG_KEY;
            muxer_.write(stream_, *packet, {1, 1000});
        }
    }

private:
    Muxer& muxer_;
    AVStream& stream_;
    std::vector<SubtitleSpan> spans_;
    size_t next_ = 0;
};

}  // namespace

std::unique_ptr<SideTrack> makeSubtitleTrack(Muxer& muxer, Container container, const SubtitleTrack& subtitles,
                                             TimeWindow window) {
    std::vector<SubtitleSpan> spans = flattenCues(subtitles.cues, window);
    if (spans.empty()) return nullptr;
    const std::string language = container == Container::Mov ? movLanguage(subtitles.language) : subtitles.language;
    return std::make_unique<TextTrack>(muxer, container, language, std::move(spans));
}

}  // namespace wavereel
