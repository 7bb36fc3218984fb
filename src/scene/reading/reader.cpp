#include "scene/reading/reader.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/markers.hpp"

namespace wavereel {
namespace {

/// Appends the values on the way from `from`, which is left out, down to `wanted`.
bool findTrail(const Json& from, const Json& wanted, std::vector<const Json*>& trail) {
    for (const Json& item : from.items) {
        trail.push_back(&item);
        if (&item == &wanted || findTrail(item, wanted, trail)) return true;
        trail.pop_back();
    }
    return false;
}

/// As `--set` spells it.
std::string spellPath(const Json& root, const std::vector<const Json*>& trail) {
    std::string path;
    const Json* parent = &root;
    for (const Json* step : trail) {
        if (parent->isArray()) {
            path += fmt::format(".{}", step - parent->items.data());
        } else if (step->key.find_first_of(".[]=\" \n") != std::string::npos) {
            path += '[' + jsonString(step->key) + ']';
        } else if (!isFormerValue(*step)) {
            path += '.' + step->key;
        }
        parent = step;
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

std::string briefly(const Json& value) {
    constexpr size_t longest = 60;
    if (value.isObject()) {
        return value.added && !value.items.empty() ? "something with a key " + jsonString(value.items.back().key)
                                                   : "an object";
    }
    std::string text = toText(value);
    if (text.size() <= longest) return text;
    return value.isArray() ? fmt::format("a list of {}", value.items.size()) : "this text";
}

}  // namespace

Reader::Reader(const Json& document, const LoadContext& context, const MarkerSources& markers)
    : document_(document),
      context_(context),
      expressions_(std::make_unique<Expressions>(*this)),
      markers_(std::make_unique<Markers>(*this, markers)) {}

Reader::~Reader() = default;

void Reader::report(Severity severity, const Json& value, bool atKey, std::string_view message) {
    if (severity == Severity::Error) ++errorCount_;
    const bool isFirstError = severity == Severity::Error && errorCount_ == 1;
    if (++reportCount_ > limits::reportedMistakes && !isFirstError) {
        context_.diagnostics.note({}, fmt::format("only the first {} messages are shown", limits::reportedMistakes));
        return;
    }
    std::vector<const Json*> trail;
    if (findTrail(document_, value, trail) && atKey) trail.pop_back();
    const std::string path = spellPath(document_, trail);
    context_.diagnostics.add({severity, atKey ? value.keyLocation() : value.location(),
                              fmt::format("{}{}{}", path, path.empty() ? "" : ": ", message)});
}

void Reader::error(const Json& value, std::string_view message) {
    report(Severity::Error, value, false, message);
}

void Reader::warning(const Json& value, std::string_view message) {
    report(Severity::Warning, value, false, message);
}

void Reader::keyError(const Json& member, std::string_view message) {
    report(Severity::Error, member, true, message);
}

void Reader::expected(const Json& value, std::string_view wanted) {
    std::string plain(wanted);
    std::ranges::replace(plain, '`', '"');  // Summaries are Markdown.
    error(value, fmt::format("must be {}, not {}", plain, briefly(value)));
}

std::string Reader::hint(std::string_view name, std::span<const std::string> candidates) {
    constexpr size_t budget = 1'000'000;
    if (namesCompared_ > budget) return "";
    namesCompared_ += candidates.size();
    return closestHint(name, candidates);
}

bool Reader::attempt(const Json& value, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const InputError& failure) {
        for (const Diagnostic& each : failure.diagnostics()) {
            if (each.where.file.empty()) {
                report(each.severity, value, false, each.message);
            } else {
                errorCount_ += each.severity == Severity::Error ? 1 : 0;
                context_.diagnostics.add(each);
            }
        }
        return false;
    }
}

std::optional<std::filesystem::path> Reader::path(const Json& value) {
    if (!value.isString() || value.text.empty()) {
        expected(value, "a file's name");
    } else if (value.text.find("://") != std::string::npos) {
        error(value, fmt::format("{} is a URL, and only files are read", jsonString(value.text)));
    } else if (std::ranges::any_of(value.text, [](unsigned char each) { return each < ' '; })) {
        error(value, fmt::format(R"(a backslash in {} was read as an escape; write "/")", jsonString(value.text)));
    } else {
        std::string name = value.text;
        std::ranges::replace(name, '\\', '/');
        return value.source ? value.source->folder / name : std::filesystem::path(name);
    }
    return std::nullopt;
}

std::shared_ptr<const Texture> Reader::texture(const Json& file) {
    const std::optional<std::filesystem::path> name = path(file);
    std::shared_ptr<const Texture> loaded;
    if (name) attempt(file, [&] { loaded = texture(*name); });
    return loaded;
}

std::shared_ptr<const Texture> Reader::texture(const std::filesystem::path& file) {
    // Failures are not kept, so each value that names a bad file is reported.
    std::shared_ptr<const Texture>& loaded = textures_[file];
    if (!loaded) loaded = context_.assets.texture(file, context_.inputs);
    return loaded;
}

const Reader::Section& Reader::sectionNamed(std::string_view name) {
    if (const auto known = sections_.find(name); known != sections_.end()) return known->second;
    Section& section = sections_[std::string(name)];
    const Json* map = document_.find(name);
    if (map == nullptr || !map->isObject()) return section;
    for (const Json& entry : map->items) {
        if (entry.added) break;  // These come last, and are refused.
        section.indices.emplace(entry.key, static_cast<int>(section.names.size()));
        section.names.push_back(entry.key);
    }
    return section;
}

int Reader::indexOf(std::string_view section, std::string_view name) {
    const auto& indices = sectionNamed(section).indices;
    const auto found = indices.find(name);
    return found == indices.end() ? -1 : found->second;
}

std::span<const std::string> Reader::namesIn(std::string_view section) {
    return sectionNamed(section).names;
}

std::span<const std::string> Reader::layers() {
    if (!layers_) {
        std::set<std::string> names;
        for (const Json* objects : {document_.find("objects"), document_.find("particles")}) {
            if (objects == nullptr) continue;
            for (const Json& object : objects->items) {
                const Json* layer = object.find("layer");
                if (layer != nullptr && layer->isString()) names.insert(layer->text);
            }
        }
        layers_.emplace(names.begin(), names.end());
    }
    return *layers_;
}

}  // namespace wavereel
