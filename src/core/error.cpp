#include "core/error.hpp"

#include <algorithm>

namespace wavereel {
namespace {

const char* severityName(Severity severity) {
    switch (severity) {
        case Severity::Note: return "note";
        case Severity::Warning: return "warning";
        case Severity::Error: break;
    }
    return "error";
}

std::string oneALine(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + toString(diagnostic);
    return text;
}

}  // namespace

std::string toString(const Diagnostic& diagnostic) {
    const SourceLocation& where = diagnostic.where;
    std::string text = where.file;
    if (where.line > 0) text += ':' + std::to_string(where.line);
    if (where.line > 0 && where.column > 0) text += ':' + std::to_string(where.column);
    if (!text.empty()) text += ": ";
    return text + severityName(diagnostic.severity) + ": " + diagnostic.message;
}

InputError::InputError(std::string message) : InputError(SourceLocation{}, std::move(message)) {}

InputError::InputError(SourceLocation where, std::string message)
    : InputError(std::vector<Diagnostic>{{Severity::Error, std::move(where), std::move(message)}}) {}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(oneALine(diagnostics)), diagnostics_(std::move(diagnostics)) {}

void Diagnostics::add(Diagnostic diagnostic) {
    if (std::ranges::find(all_, diagnostic) == all_.end()) all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(SourceLocation where, std::string message) {
    add({Severity::Error, std::move(where), std::move(message)});
}

void Diagnostics::warning(SourceLocation where, std::string message) {
    add({Severity::Warning, std::move(where), std::move(message)});
}

void Diagnostics::note(SourceLocation where, std::string message) {
    add({Severity::Note, std::move(where), std::move(message)});
}

void Diagnostics::add(const InputError& failure, const SourceLocation& fallback) {
    for (Diagnostic diagnostic : failure.diagnostics()) {
        if (diagnostic.where.file.empty()) diagnostic.where = fallback;
        add(std::move(diagnostic));
    }
}

bool Diagnostics::hasErrors() const {
    return std::ranges::any_of(all_, [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

void Diagnostics::throwIfErrors() const {
    if (hasErrors()) throw InputError(all_);
}

}  // namespace wavereel
