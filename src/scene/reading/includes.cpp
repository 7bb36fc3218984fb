#include "scene/reading/includes.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/document/override.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/importing/import.hpp"
#include "scene/reading/kinds.hpp"

namespace wavereel {
namespace {

bool isMergedByKey(std::string_view key) {
    return key == "output" || key == "markers" || std::ranges::count(mapsOfNames, key) > 0;
}

void layOver(Json& base, Json upper, bool isTopLevel) {
    std::unordered_map<std::string, size_t> places;
    for (size_t index = 0; index < base.items.size(); ++index) places.emplace(base.items[index].key, index);
    for (Json& member : upper.items) {
        const auto found = places.find(member.key);
        if (found == places.end()) {
            base.items.push_back(std::move(member));
            continue;
        }
        Json& lower = base.items[found->second];
        if (isTopLevel && lower.isObject() && member.isObject() && isMergedByKey(member.key)) {
            layOver(lower, std::move(member), false);
        } else {
            lower = std::move(member);
        }
    }
}

std::filesystem::path identityOf(const std::filesystem::path& file) {
    std::error_code failure;
    std::filesystem::path identity = std::filesystem::weakly_canonical(file, failure);
    return failure ? file : identity;
}

class Includer {
public:
    explicit Includer(const LoadContext& context) : context_(context) {}

    bool failed() const { return failed_; }

    /// Adds what `document` includes to `merged`, and then the document itself.
    void takeIn(Json document, const std::filesystem::path& file, Json& merged) {
        open_.push_back(identityOf(file));
        seen_.insert(open_.back());
        if (const Json* include = document.find("include")) {
            Reader reader(document, context_);
            for (const Json& name : include->isArray() ? std::span(include->items) : std::span(include, 1)) {
                if (const auto path = reader.path(name)) reader.attempt(name, [&] { takeInFile(*path, merged); });
            }
            failed_ = failed_ || reader.errorCount() > 0;
        }
        layOver(merged, std::move(document), true);
        open_.pop_back();
    }

private:
    void takeInFile(const std::filesystem::path& file, Json& merged) {
        const std::filesystem::path identity = identityOf(file);
        if (std::ranges::count(open_, identity) > 0) {
            throw InputError(fmt::format("{} includes itself by way of this", jsonString(file.string())));
        }
        if (seen_.contains(identity)) return;
        if (open_.size() >= limits::nesting || seen_.size() > limits::includes) {
            throw InputError(
                fmt::format("past the limit of {} included files, {} deep", limits::includes, limits::nesting));
        }
        Json document = loadJson(file, context_);
        if (!document.isObject()) throw InputError(document.location(), "an included file must hold an object");
        // What a file tests is its own affair.
        std::erase_if(document.items, [](const Json& member) { return member.key == "test"; });
        takeIn(std::move(document), file, merged);
    }

    const LoadContext& context_;
    std::vector<std::filesystem::path> open_;
    std::set<std::filesystem::path> seen_;
    bool failed_ = false;
};

}  // namespace

Json loadJson(const std::filesystem::path& path, const LoadContext& context) {
    if (importing::unityFileKind(path) == importing::UnityFile::Scene) return importing::importScene(path, context);
    if (importing::isUnityFile(path))
        throw InputError(R"(this is no scene; a prefab is an object's "mesh", and a .mat file its "material")");
    const std::string text = context.inputs.read(path, limits::textFileBytes, FileUse::Description);
    return parseJson(text, {.name = path, .folder = path.parent_path()}, context.diagnostics);
}

void mergeIncludes(Json& document, const LoadContext& context) {
    if (document.find("include") == nullptr) return;
    Json merged{.type = Json::Type::Object, .source = document.source, .position = document.position};
    const std::filesystem::path file = document.location().file;
    Includer includer(context);
    includer.takeIn(std::move(document), file, merged);
    if (includer.failed()) context.diagnostics.throwIfErrors();
    document = std::move(merged);
}

}  // namespace wavereel
