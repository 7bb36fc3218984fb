#include "job/outputs/frame_stamp.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "media/picture/png.hpp"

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

std::string stampText(const FrameStamp& stamp) {
    return fmt::format("{} {} {}\n{}", stamp.frame, stamp.content, stamp.key, stamp.device);
}

std::optional<FrameStamp> readStamp(const std::filesystem::path& file, int64_t frame) {
    try {
        return parseStamp(inspectPng(readFile(file, limits::assetFileBytes)), frame);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<FrameStamp> peekStamp(const std::filesystem::path& file, int64_t frame) {
    try {
        const OpenFile png(file);
        std::array<char, 2048> end{};  // Vulkan gives a device's name and each of its driver's two 256 bytes.
        const size_t count = png.read(std::max<int64_t>(0, png.size() - std::ssize(end)), end);
        return parseStamp(peekPngNote({end.data(), count}), frame);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace wavereel
