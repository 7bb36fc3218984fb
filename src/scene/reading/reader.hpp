#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "scene/description/playback.hpp"
#include "scene/description/shader_use.hpp"
#include "scene/document/load_context.hpp"
#include "scene/document/override.hpp"
#include "scene/reading/marker_sources.hpp"

namespace wavereel {

class Expressions;         // scene/reading/expressions.hpp
class Markers;             // scene/reading/markers.hpp
struct TextureSimulation;  // scene/description/simulation.hpp

struct LoadOptions {
    /// Applied in order. `--size 640x360` is `makeOverride("output.size", "[640,360]", "--size 640x360")`.
    std::vector<Override> overrides;
    /// What a `.shader` file is shown on: a shape's name, or a file relative to the working folder.
    std::optional<std::string> mesh;
    std::optional<ShaderUse> use;
    MarkerSources markers;
};

/// The state of reading one document. A mistake is reported and reading goes on, so that one run finds them all.
class Reader {
public:
    Reader(const Json& document, const LoadContext& context, const MarkerSources& markers = {});
    ~Reader();
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    const Json& document() const { return document_; }
    const LoadContext& context() const { return context_; }
    Expressions& expressions() { return *expressions_; }
    Markers& markers() { return *markers_; }

    /// These report "file:line:column: error: path.to.value: message". `value` should lie in the document.
    void error(const Json& value, std::string_view message);
    void warning(const Json& value, std::string_view message);

    /// As `error`, but points at a member's key and gives the path of the object that holds it.
    void keyError(const Json& member, std::string_view message);

    /// Reports "must be `wanted`, not ...".
    void expected(const Json& value, std::string_view wanted);

    /// How many errors there have been; compare before and after to learn whether something was read well.
    int errorCount() const { return errorCount_; }

    /// `closestHint`, until a document with very many names and mistakes has used up the time that hints may take.
    std::string hint(std::string_view name, std::span<const std::string> candidates);

    /// Runs `action`, and reports an InputError from it, at `value` unless it has a place of its own.
    bool attempt(const Json& value, const std::function<void()>& action);

    /// The file that a string names, relative to the file that holds the string. It may not exist.
    std::optional<std::filesystem::path> path(const Json& value);

    /// The image that a string names, loaded once however often it is named. A failure is reported, and gives null.
    std::shared_ptr<const Texture> texture(const Json& file);

    /// The same for one that the document does not name. Throws InputError.
    std::shared_ptr<const Texture> texture(const std::filesystem::path& file);

    /// The place of an entry in one of the document's top-level maps, such as "objects"; -1 if it is not there.
    int indexOf(std::string_view section, std::string_view name);

    /// The names in such a map, in order.
    std::span<const std::string> namesIn(std::string_view section);

    /// The layers that the document's objects are in, sorted.
    std::span<const std::string> layers();

    /// The textures that are made so far, by what they are made of. Materials share them, also on the device.
    std::map<std::tuple<ImageStack, TextureKind, ImageEdits>, std::shared_ptr<const ImageStack>> imageStacks;

    /// The videos that textures play.
    std::vector<Playback> videoTextures;

    /// Those that are read so far, or null. A texture that names one adds to its outputs.
    std::vector<TextureSimulation>* simulations = nullptr;
    bool isReadingSimulations = false;

private:
    struct Section {
        std::vector<std::string> names;
        std::unordered_map<std::string_view, int> indices;
    };

    const Section& sectionNamed(std::string_view name);
    void report(Severity severity, const Json& value, bool atKey, std::string_view message);

    const Json& document_;
    LoadContext context_;
    std::map<std::string, Section, std::less<>> sections_;
    std::optional<std::vector<std::string>> layers_;
    std::map<std::string, std::shared_ptr<const Texture>> textures_;
    std::unique_ptr<Expressions> expressions_;
    std::unique_ptr<Markers> markers_;
    int errorCount_ = 0;
    int reportCount_ = 0;
    size_t namesCompared_ = 0;
};

}  // namespace wavereel
