#include "scene/importing/context.hpp"

#include <fmt/format.h>

#include "core/paths.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {

void Context::report(Diagnostic diagnostic) const {
    const bool isFirstError = diagnostic.severity == Severity::Error && !diagnostics.hasErrors();
    if (isFirstError || std::ssize(diagnostics.all()) < limits::reportedMistakes) {
        diagnostics.add(std::move(diagnostic));
    } else {
        diagnostics.note({}, fmt::format("only the first {} messages are shown", limits::reportedMistakes));
    }
}

Json Context::pathTo(const std::filesystem::path& file) const {
    if (folder.empty()) return textJson(file);
    return textJson(resolvedName(file).lexically_relative(resolvedPath(folder)));
}

}  // namespace wavereel::importing
