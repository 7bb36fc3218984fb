#include "media/picture/seal.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

// After this mark come the hash, the note's length and the note, with spaces between them.
constexpr std::string_view sealMark = "wavereel seal ";
constexpr size_t sealDigits = 32;

struct FoundSeal {
    size_t hashAt = 0;
    std::string_view note;
};

std::optional<FoundSeal> findSeal(std::string_view bytes) {
    const size_t mark = bytes.find(sealMark);
    if (mark == std::string_view::npos) return std::nullopt;
    const size_t hashAt = mark + sealMark.size();
    std::string_view rest = bytes.substr(hashAt);
    if (takeField(rest, ' ').size() != sealDigits) return std::nullopt;
    const std::optional<size_t> length = numberFrom<size_t>(takeField(rest, ' '));
    if (!length || *length > rest.size()) return std::nullopt;
    return FoundSeal{hashAt, rest.substr(0, *length)};
}

std::string hashAround(std::string_view file, const FoundSeal& seal) {
    return hashOf(file.substr(0, seal.hashAt)).then(hashOf(file.substr(seal.hashAt + sealDigits))).hex();
}

}  // namespace

std::string openSeal(std::string_view note) {
    return fmt::format("{}{} {} {}", sealMark, std::string(sealDigits, '0'), note.size(), note);
}

std::string closeSeal(std::string file) {
    const std::optional<FoundSeal> seal = findSeal(file);
    if (!seal) throw std::logic_error("an encoder dropped its file's seal");
    file.replace(seal->hashAt, sealDigits, hashAround(file, *seal));
    return file;
}

std::optional<std::string> inspectSeal(std::string_view file) {
    const std::optional<FoundSeal> seal = findSeal(file);
    if (!seal || file.substr(seal->hashAt, sealDigits) != hashAround(file, *seal)) return std::nullopt;
    return std::string(seal->note);
}

std::optional<std::string> peekSeal(std::string_view part) {
    const std::optional<FoundSeal> seal = findSeal(part);
    return seal ? std::optional<std::string>(seal->note) : std::nullopt;
}

}  // namespace wavereel
