#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/files.hpp"

namespace wavereel {

/// Tells when files no longer hold what was read from them. It polls, so it also works on network and container
/// mounts, for files that editors replace, and for files that do not exist yet.
class InputWatcher {
public:
    explicit InputWatcher(const InputFiles& inputs);

    /// Watches one more file, which held `content`.
    void add(const std::filesystem::path& path, const Hash& content) {
        files_.push_back({path, content, stampOf(path)});
    }

    /// As `InputFiles` would record it.
    static Hash contentNow(const std::filesystem::path& path);

    /// A file whose content has changed, and which has been left alone since the call before: not a half-saved one.
    /// Cheap while no file is touched.
    std::optional<std::filesystem::path> poll();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    struct Watched {
        std::filesystem::path path;
        Hash content;
        Stamp stamp;
        bool compared = false;  ///< Since it got that stamp.
    };

    static Stamp stampOf(const std::filesystem::path& path);

    std::vector<Watched> files_;
    std::vector<Lookout> lookouts_;
};

}  // namespace wavereel
