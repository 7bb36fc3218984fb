#include "job/outputs/join_receipt.hpp"

#include <sstream>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "film/loading/frame_span.hpp"

namespace wavereel {
namespace {

/// The structs are taken apart, so that a new member does not compile until it is counted here.
Hash hashOfTracks(const VideoTracks& tracks) {
    const auto& [audio, loudness, subtitles, chapters, soundSeconds] = tracks;
    Hash hash = hashNumbers(audio.size(), loudness.has_value(), subtitles.size(), chapters.size());
    std::map<const OpenFile*, Hash> sounds;
    for (const auto& [file, at, gain, from, to, fadeIn, fadeOut, cutIn, cutOut, duck] : audio) {
        const auto [sound, isNew] = sounds.try_emplace(file.get());
        if (isNew) sound->second = file->hash();
        hash = hash.then(sound->second).then(hashNumbers(at, gain, from, to, fadeIn, fadeOut, cutIn, cutOut, duck));
    }
    if (loudness) {
        const auto& [lufs, seconds] = *loudness;
        hash = hash.then(hashNumbers(lufs, seconds));
    }
    for (const auto& [language, cues] : subtitles) {
        hash = hash.then(language).then(hashNumbers(cues.size()));
        for (const auto& [from, to, text] : cues) hash = hash.then(hashNumbers(from, to)).then(text);
    }
    for (const auto& [from, title] : chapters) hash = hash.then(hashNumbers(from)).then(title);
    return hash;
}

/// A receipt's first line: the hash of what was joined, of the result, and of the receipt's other lines.
std::string sealOfReceipt(const JoinRequest& join, const std::string& rest) {
    Hash hash = hashOfTracks(join.tracks).then(hashNumbers(join.firstFrame));
    for (const std::filesystem::path& segment : join.segments) hash = hash.then(segment.filename().native());
    return hash.then(OpenFile(join.output).hash()).then(rest).hex();
}

std::filesystem::path receiptPathOf(const JoinRequest& join) {
    return join.output.parent_path() / fmt::format(".{}.joined", join.output.filename().string());
}

}  // namespace

void writeJoinReceipt(const JoinRequest& join, const FramesByDevice& devices) {
    std::string lines;
    for (const auto& [device, frames] : devices) lines += fmt::format("{} {}\n", frames, device);
    AtomicFile file(receiptPathOf(join), join.scratch);
    file.write(sealOfReceipt(join, lines) + '\n' + lines);
    file.commit();
    flushToDisk(receiptPathOf(join));
}

std::optional<FramesByDevice> readJoinReceipt(const JoinRequest& join) {
    std::string rest;
    try {
        const std::string text = readFile(receiptPathOf(join), limits::textFileBytes);
        rest = text.substr(text.find('\n') + 1);
        if (!text.starts_with(sealOfReceipt(join, rest))) return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;  // There is no receipt, or no video.
    }
    FramesByDevice devices;
    std::istringstream lines(rest);
    int64_t frames = 0;
    for (std::string device; lines >> frames && getline(lines.ignore(), device);) devices[device] = frames;
    return devices;
}

}  // namespace wavereel
