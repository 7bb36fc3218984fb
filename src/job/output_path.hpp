#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace wavereel {

enum class OutputKind { Video, Sequence, Picture, Stream };

/// What `{scene}` and `{value}` stand for.
struct OutputFields {
    std::string scene;
    std::optional<std::string> value;  ///< Empty without a sweep.
};

/// Where one job writes: what `-o` says, with its fields filled in.
class OutputPath {
public:
    /// Reads "-", a video's name, or a picture's, which is a sequence if it holds `%04d` or `####`. What the fields
    /// hold is never read as a frame number or a folder. `%%` is a percent sign. Throws InputError.
    OutputPath(const std::string& pattern, const OutputFields& fields);

    OutputKind kind() const { return kind_; }

    /// For a sequence, this still holds the place of the number as it was typed.
    const std::filesystem::path& path() const { return path_; }

    /// Never empty.
    std::filesystem::path folder() const;

    /// The file that holds a frame: `path()`, but in a sequence.
    std::filesystem::path fileFor(int64_t frame) const;

    /// The frame that a file name stands for in a sequence; empty if `fileFor` never gives that name.
    std::optional<int64_t> frameNamed(std::string_view name) const;

    /// In a sequence, what a file's name holds before its number and after it.
    std::pair<std::string_view, std::string_view> aroundNumber() const { return {beforeNumber_, afterNumber_}; }

private:
    std::string nameFor(int64_t frame) const;

    OutputKind kind_ = OutputKind::Picture;
    std::filesystem::path path_;
    std::string beforeNumber_;
    std::string afterNumber_;
    int digits_ = 0;
};

}  // namespace wavereel
