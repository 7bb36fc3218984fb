#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace wavereel {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown, as does an empty file name.
struct SourceLocation {
    std::string file;
    int line = 0;
    int column = 0;

    bool operator==(const SourceLocation&) const = default;
};

enum class Severity { Note, Warning, Error };

struct Diagnostic {
    Severity severity = Severity::Error;
    SourceLocation where;
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

/// "file:line:column: error: message", without the parts that are unknown.
std::string toString(const Diagnostic& diagnostic);

/// The user's files or arguments are wrong (exit status 2). `what()` gives every diagnostic, one a line.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::string message);
    InputError(SourceLocation where, std::string message);
    explicit InputError(std::vector<Diagnostic> diagnostics);

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// The machine failed us: no device, no memory, a full disk (exit status 3). The message says what to do.
class MachineError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Collects what is wrong with some input, so that one run reports all of it. Repeats are dropped.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void error(SourceLocation where, std::string message);
    void warning(SourceLocation where, std::string message);
    void note(SourceLocation where, std::string message);

    /// Takes over an exception's diagnostics. Those that name no file are placed at `fallback`.
    void add(const InputError& failure, const SourceLocation& fallback = {});

    bool hasErrors() const;
    const std::vector<Diagnostic>& all() const { return all_; }

    /// Throws InputError with everything collected, if there is an error among it.
    void throwIfErrors() const;

private:
    std::vector<Diagnostic> all_;
};

}  // namespace wavereel
