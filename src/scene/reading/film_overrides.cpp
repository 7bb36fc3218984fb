#include "scene/reading/film_overrides.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel {
namespace {

/// Takes a name or a number off the front of a path, with the dot or the brackets around it.
std::string_view takeLeadingStep(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find_first_of(".[]"));
    path.remove_prefix(std::min(path.size(), path.find_first_not_of(".[]", step.size())));
    return step;
}

bool namesPartOfScene(std::string_view path) {
    const std::string_view key = takeLeadingStep(path);
    return std::ranges::count(mapsOfNames, key) > 0 || isAmong(key, "ambient background camera fog reflections views");
}

}  // namespace

void explainOverridesOfFilm(const Json& document, std::span<const Override> overrides, Diagnostics& diagnostics) {
    if (!document.find("shots")) return;
    for (const Override& change : overrides) {
        const SourceLocation where = change.value.location();
        const auto isItsMistake = [&](const Diagnostic& each) {
            return each.severity == Severity::Error && each.where.file == where.file;
        };
        if (!where.file.starts_with("--set") || std::ranges::none_of(diagnostics.all(), isItsMistake)) continue;

        std::string_view path = change.path;
        std::string_view shot = "0";
        if (std::string_view rest = path; takeLeadingStep(rest) == "shots") {
            shot = takeLeadingStep(rest);
            path = rest;
        }
        if (!namesPartOfScene(path)) continue;
        diagnostics.note(where, fmt::format("this is a film: --set set.{0}=... reaches the scene of every shot, and "
                                            "--set shots.{1}.set.{0}=... that of shot {1}",
                                            path, shot));
    }
}

}  // namespace wavereel
