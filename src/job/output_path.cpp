#include "job/output_path.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "media/picture/picture_format.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// A value as one short name that Windows shares accept too.
std::string safeName(std::string value) {
    constexpr size_t longest = 100;
    if (value.size() > longest) {
        size_t cut = longest - 9;
        while (cut > 0 && (value[cut] & 0xC0) == 0x80) --cut;  // Not inside a UTF-8 character.
        value = value.substr(0, cut) + '-' + hashOf(value).hex().substr(0, 8);
    }
    std::erase(value, '"');
    const bool onlyDots = value.find_first_not_of('.') == std::string::npos;
    const auto unsafe = [&](char letter) {
        const bool reserved = std::string_view("/\\:*?<>|").find(letter) != std::string_view::npos;
        return onlyDots || reserved || static_cast<unsigned char>(letter) < ' ';
    };
    std::ranges::replace_if(value, unsafe, '_');
    return value.empty() ? "_" : value;
}

std::string withFields(std::string_view text, const OutputFields& fields) {
    constexpr std::string_view scene = "{scene}";
    constexpr std::string_view value = "{value}";
    std::string filled;
    while (!text.empty()) {
        if (text.starts_with(scene)) {
            filled += fields.scene;
            text.remove_prefix(scene.size());
        } else if (text.starts_with(value)) {
            if (!fields.value) throw InputError("the output's name holds {value}, which needs --sweep");
            filled += safeName(*fields.value);
            text.remove_prefix(value.size());
        } else {
            filled += text.front();
            text.remove_prefix(text.starts_with("%%") ? 2 : 1);
        }
    }
    return filled;
}

struct NumberPlace {
    size_t begin = 0;
    size_t end = 0;
    int digits = 0;
};

/// The first `####`, `%04d` or `%d` at or after `from`.
std::optional<NumberPlace> findNumberPlace(std::string_view name, size_t from) {
    for (size_t at = from; at < name.size(); ++at) {
        if (name[at] == '#') {
            const size_t end = std::min(name.find_first_not_of('#', at), name.size());
            return NumberPlace{at, end, static_cast<int>(end - at)};
        }
        if (name[at] != '%') continue;
        if (name.substr(at).starts_with("%%")) {
            ++at;
            continue;
        }
        const size_t letter = name.find_first_not_of("0123456789", at + 1);
        if (letter == std::string_view::npos || name[letter] != 'd') continue;
        int digits = 0;
        std::from_chars(&name[at + 1], &name[letter], digits);
        if (digits < 20) return NumberPlace{at, letter + 1, digits};  // "old%20dock.png" is no pattern.
    }
    return std::nullopt;
}

}  // namespace

OutputPath::OutputPath(const std::string& pattern, const OutputFields& fields) : path_(withFields(pattern, fields)) {
    if (pattern == "-") {
        kind_ = OutputKind::Stream;
        return;
    }
    if (containerFor(pattern)) {
        kind_ = OutputKind::Video;
        return;
    }
    const std::string name = fs::path(pattern).filename();
    if (!pictureFormatFor(name)) {
        throw InputError(
            fmt::format("cannot tell a format from the name \"{}\"; end it in .mp4, .mov, .webm, .mkv, "
                        ".gif, .png, .exr, .jpg or .webp, as in frames/%04d.png for a sequence",
                        pattern));
    }
    const std::optional<NumberPlace> place = findNumberPlace(name, 0);
    if (!place) return;
    if (findNumberPlace(name, place->end)) {
        throw InputError(fmt::format("\"{}\" has more than one place for the frame number", pattern));
    }
    kind_ = OutputKind::Sequence;
    beforeNumber_ = withFields(name.substr(0, place->begin), fields);
    afterNumber_ = withFields(name.substr(place->end), fields);
    digits_ = place->digits;
}

fs::path OutputPath::folder() const {
    return path_.has_parent_path() ? path_.parent_path() : ".";
}

fs::path OutputPath::fileFor(int64_t frame) const {
    return kind_ == OutputKind::Sequence ? path_.parent_path() / nameFor(frame) : path_;
}

std::optional<int64_t> OutputPath::frameNamed(std::string_view name) const {
    if (kind_ != OutputKind::Sequence || !name.starts_with(beforeNumber_) || !name.ends_with(afterNumber_) ||
        name.size() <= beforeNumber_.size() + afterNumber_.size()) {
        return std::nullopt;
    }
    int64_t frame = -1;
    std::from_chars(&name[beforeNumber_.size()], &name[name.size() - afterNumber_.size()], frame);
    if (frame < 0 || nameFor(frame) != name) return std::nullopt;
    return frame;
}

std::string OutputPath::nameFor(int64_t frame) const {
    return fmt::format("{}{:0{}}{}", beforeNumber_, frame, std::max(digits_, 1), afterNumber_);
}

}  // namespace wavereel
