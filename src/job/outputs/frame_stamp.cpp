#include "job/outputs/frame_stamp.hpp"

#include <sstream>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "job/job.hpp"

namespace wavereel {
namespace {

std::optional<FrameStamp> parseStamp(const std::optional<std::string>& note, int64_t frame) {
    std::istringstream text(note.value_or(""));
    FrameStamp stamp;
    text >> stamp.frame >> stamp.content >> stamp.key;
    if (!getline(text.ignore(), stamp.device, '\0') || stamp.frame != frame) return std::nullopt;
    return stamp;
}

}  // namespace

Hash frameContent(const Job& job, int64_t frame) {
    return job.reel->contentHash({frame, frame}).then(hashOfSettings(*job.picture));
}

std::string stampText(const FrameStamp& stamp) {
    return fmt::format("{} {} {}\n{}", stamp.frame, stamp.content, stamp.key, stamp.device);
}

std::optional<FrameStamp> readStamp(const std::filesystem::path& file, int64_t frame) {
    try {
        return parseStamp(inspectPicture(readFile(file, limits::assetFileBytes)), frame);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<FrameStamp> peekStamp(const std::filesystem::path& file, int64_t frame) {
    try {
        return parseStamp(peekPictureNote(OpenFile(file)), frame);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace wavereel
