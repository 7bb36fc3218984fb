#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "core/files.hpp"
#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab {

/// A shader's file and every file that it could include, whichever way its `#if`s go. They are all read at once, so
/// that compiling a variant later touches no disk and cannot see a file that changed meanwhile.
class Sources {
public:
    /// Throws InputError.
    Sources(const std::filesystem::path& path, InputFiles& inputs);

    /// Text that was made from the file at `path`, and includes what that file could. Throws InputError.
    Sources(std::string_view text, std::string name, const std::filesystem::path& path, InputFiles& inputs);

    /// Text that can include only the built-in files.
    Sources(std::string_view text, std::string name, bool builtIn);

    Sources(const Sources&) = delete;
    Sources& operator=(const Sources&) = delete;

    const SourceFile& root() const { return files_.front(); }

    /// The file that `#include` means by `name`. Throws InputError at `directive` if there is none.
    const SourceFile& include(const Token& directive, const std::string& name) const;

    /// Gets an `#include` line, and its file if that is the user's. Returns whether to look into that too.
    using IncludeVisitor = std::function<bool(TokenSpan line, const SourceFile* file)>;

    /// Visits the includes of some of these files' tokens, whatever `#if` is around them.
    void forEachInclude(TokenSpan tokens, const IncludeVisitor& visit) const;

private:
    const SourceFile& add(std::string_view text, SourceFile file);
    void readIncludes(const SourceFile& file, InputFiles& inputs);

    ReadScope scope_;
    std::deque<SourceFile> files_;
    std::map<std::pair<const SourceFile*, std::string>, const SourceFile*> includes_;
};

/// The file that the tokens of an `#include` line name, from the "#" on; empty if they are something else.
std::string includedName(TokenSpan line);

/// One of our files from shaders/unity, by its name or the path that it stands for, in any letter case; null if there
/// is none.
const SourceFile* builtInInclude(std::string_view name);
std::optional<std::string_view> builtInText(std::string_view name);

/// The file that declares `Shader "name"`, sought in the folder of `from` and then in the rest of its project.
std::optional<std::filesystem::path> findShaderFile(std::string_view name, const std::filesystem::path& from,
                                                    const ReadScope& scope);

}  // namespace wavereel::shaderlab
