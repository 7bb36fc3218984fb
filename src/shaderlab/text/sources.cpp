#include "shaderlab/text/sources.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "core/embedded.hpp"
#include "core/file_search.hpp"
#include "core/text.hpp"
#include "shaderlab/text/packages.hpp"
#include "unity/project/folders.hpp"

namespace wavereel {
std::span<const EmbeddedFile> unityFiles();
}

namespace wavereel::shaderlab {
namespace {

namespace fs = std::filesystem;

constexpr int64_t maxFileBytes = int64_t{4} << 20;
constexpr size_t maxFiles = 256;
constexpr int maxSearchedEntries = 100'000;

/// Unity's files whose content we keep in another.
constexpr std::pair<std::string_view, std::string_view> includeAliases[] = {
    {"unityshaderutilities.cginc", "unitycg.cginc"},
    {"unitystandardconfig.cginc", "unitystandardutils.cginc"},
    {"unityimagebasedlighting.cginc", "unityglobalillumination.cginc"},
    {"unitydeprecated.cginc", "unitystandardbrdf.cginc"},
    {"unitygbuffer.cginc", "unitypbslighting.cginc"},
    {"packages/com.unity.shadergraph/shadergraphlibrary/functions.hlsl", "wavereelgraph.hlsl"},
};

std::string whyMissing(const std::string& name) {
    if (isInUrp(name)) return "this one of URP's files is not supported";
    if (name.find("com.unity.render-pipelines.high-definition") != name.npos) return "HDRP is not supported";
    if (name.starts_with("Packages/")) return "this file of a package is not supported";
    for (const std::string_view prefix : {"unity", "terrain", "speedtree"}) {
        if (lowercase(name).starts_with(prefix)) return "this one of Unity's files is not supported";
    }
    return "there is no such file beside the shader";
}

bool declaresShader(const fs::path& path, std::string_view name, const ReadScope& scope) {
    try {
        const std::string text = readFile(path, maxFileBytes, scope);
        if (text.find(name) == text.npos) return false;
        const SourceFile file;
        const Tokens tokens = tokenize(text, file);
        return tokens.size() > 1 && tokens[1].text == name;
    } catch (const InputError&) {
        return false;  // A neighbour's faults are its own.
    }
}

template <class Iterator>
std::optional<fs::path> searchFolder(const fs::path& folder, std::string_view name, const ReadScope& scope) {
    std::vector<fs::path> shaders;
    std::error_code error;
    int entries = 0;
    for (Iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end && ++entries < maxSearchedEntries; entry.increment(error)) {
        if (entry->path().extension() == ".shader") shaders.push_back(entry->path());
    }
    std::ranges::sort(shaders);
    const auto found =
        std::ranges::find_if(shaders, [&](const fs::path& path) { return declaresShader(path, name, scope); });
    return found == shaders.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

Sources::Sources(const fs::path& path, InputFiles& inputs)
    : Sources(inputs.read(path, maxFileBytes), path.string(), path, inputs) {}

Sources::Sources(std::string_view text, std::string name, const fs::path& path, InputFiles& inputs)
    : scope_(inputs.scope()) {
    add(text, {.name = std::move(name), .path = path.lexically_normal()});
    // NOLINTNEXTLINE(modernize-loop-convert): reading adds files.
    for (size_t index = 0; index < files_.size(); ++index) readIncludes(files_[index], inputs);
}

Sources::Sources(std::string_view text, std::string name, bool builtIn) {
    add(text, {.name = std::move(name), .builtIn = builtIn});
}

const SourceFile& Sources::add(std::string_view text, SourceFile file) {
    SourceFile& added = files_.emplace_back(std::move(file));
    added.tokens = tokenize(text, added);
    return added;
}

void Sources::readIncludes(const SourceFile& file, InputFiles& inputs) {
    const TokenSpan tokens = file.tokens;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (!tokens[at].is("#")) continue;
        const std::string name = includedName(tokens.subspan(at, endOfLine(tokens, at) - at));
        if (name.empty() || isInUrp(name)) continue;  // A project's own copy of URP would need Unity behind it.
        std::string relative = name;
        std::ranges::replace(relative, '\\', '/');

        fs::path path;
        for (const fs::path& folder : {file.path.parent_path(), root().path.parent_path()}) {
            if (path.empty()) path = findFileInAnyCase(folder, relative, inputs.scope());
        }
        if (const fs::path project = unity::projectRootOf(root().path); path.empty() && !project.empty()) {
            path = findFileInAnyCase(project, relative, inputs.scope());
        }
        if (path.empty()) {
            if (builtInInclude(name) == nullptr) inputs.addMissing(file.path.parent_path() / relative);
            continue;
        }
        path = path.lexically_normal();
        const auto known = std::ranges::find(files_, path, &SourceFile::path);
        if (known == files_.end() && files_.size() > maxFiles) {
            failAt(tokens[at], fmt::format("a shader may include at most {} files", maxFiles));
        }
        includes_[{&file, name}] = known != files_.end()
                                       ? &*known
                                       : &add(inputs.read(path, maxFileBytes), {.name = path.string(), .path = path});
    }
}

const SourceFile& Sources::include(const Token& directive, const std::string& name) const {
    const auto own = directive.library ? includes_.end() : includes_.find({directive.file, name});
    if (own != includes_.end()) return *own->second;
    if (const SourceFile* builtIn = builtInInclude(name)) return *builtIn;
    const std::string refusal = scope_.whyRefused(directive.file->path.parent_path() / name);
    failAt(directive, fmt::format("cannot include \"{}\": {}", name, refusal.empty() ? whyMissing(name) : refusal));
}

void Sources::forEachInclude(TokenSpan tokens, const IncludeVisitor& visit) const {
    std::set<const SourceFile*> seen;
    for (std::vector<TokenSpan> open{tokens}; !open.empty();) {
        const TokenSpan text = open.back();
        open.pop_back();
        for (size_t at = 0; at < text.size(); ++at) {
            if (!text[at].is("#")) continue;
            const TokenSpan line = text.subspan(at, endOfLine(text, at) - at);
            const std::string name = includedName(line);
            const auto own = includes_.find({line[0].file, name});
            const SourceFile* file = own != includes_.end() ? own->second : nullptr;
            if (name.empty() || !visit(line, file)) continue;
            if (file != nullptr && seen.insert(file).second) open.emplace_back(file->tokens);
        }
    }
}

std::string includedName(TokenSpan line) {
    if (line.size() < 3 || !(line[1].is("include") || line[1].is("include_with_pragmas"))) return {};
    if (line[2].kind == TokenKind::String) return line[2].text;
    std::string name;
    if (line[2].is("<")) {
        for (size_t at = 3; at < line.size() && !line[at].is(">"); ++at) name += line[at].text;
    }
    return name;
}

std::optional<std::string_view> builtInText(std::string_view name) {
    for (const EmbeddedFile& file : unityFiles()) {
        if (lowercase(file.name) == lowercase(name)) return file.bytes;
    }
    return std::nullopt;
}

const SourceFile* builtInInclude(std::string_view name) {
    std::string key = lowercase(isInUrp(name) ? urpFileFor(name) : name);
    for (const auto& [alias, target] : includeAliases) {
        if (key == alias) key = target;
    }
    const std::optional<std::string_view> text = builtInText(key);
    if (!text) return nullptr;

    static std::mutex mutex;
    static std::map<std::string, SourceFile> files;
    const std::lock_guard lock(mutex);
    const auto [entry, added] = files.try_emplace(key, SourceFile{.name = std::string(name), .builtIn = true});
    if (added) entry->second.tokens = tokenize(*text, entry->second);
    return &entry->second;
}

std::optional<fs::path> findShaderFile(std::string_view name, const fs::path& from, const ReadScope& scope) {
    if (from.empty()) return std::nullopt;
    const fs::path folder = from.has_parent_path() ? from.parent_path() : ".";
    if (std::optional<fs::path> beside = searchFolder<fs::directory_iterator>(folder, name, scope)) return beside;
    const fs::path project = unity::projectRootOf(from);
    return project.empty() ? std::nullopt
                           : searchFolder<fs::recursive_directory_iterator>(project / "Assets", name, scope);
}

}  // namespace wavereel::shaderlab
