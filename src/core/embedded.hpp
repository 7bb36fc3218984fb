#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace wavereel {

/// A file compiled into the program by `wavereel_embed` (cmake/Embed.cmake). Its bytes are aligned to 8.
struct EmbeddedFile {
    std::string_view name;  ///< Without its folder.
    std::string_view bytes;
};

inline std::optional<std::string_view> findEmbedded(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files) {
        if (file.name == name) return file.bytes;
    }
    return std::nullopt;
}

}  // namespace wavereel
