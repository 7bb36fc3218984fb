#include "scene/reading/markers.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

constexpr size_t mostMarkers = 10'000;

struct CueFileKeys {
    std::filesystem::path file;
    double at = 0;
    std::string encoding;
};

struct CueMarkerKeys {
    std::string cue;
};

const Kind<CueFileKeys>& cueFileKind() {
    static const Kind<CueFileKeys> kind = [] {
        Table<CueFileKeys> table("cues");
        table.add("file", &CueFileKeys::file, kinds::file(), "An SRT, WebVTT, ASS or SSA file.").required();
        table.add("at", &CueFileKeys::at, timeKind(), "Added to every time in it, as the narration's `at` is.");
        table.add("encoding", &CueFileKeys::encoding, kinds::text(), "The file's, as `iconv` names it.")
            .byDefault("UTF-8, or UTF-16 with a byte-order mark");
        table.shorthand("file");
        return table.kind();
    }();
    return kind;
}

const Kind<CueMarkerKeys>& cueMarkerKind() {
    static const Kind<CueMarkerKeys> kind = [] {
        Table<CueMarkerKeys> table("cue_marker");
        table.add("cue", &CueMarkerKeys::cue, kinds::text(), "A WebVTT cue's identifier, or some of a cue's words.")
            .required();
        return table.kind();
    }();
    return kind;
}

bool suitsMarker(std::string_view name) {
    return faultOfName(name).empty() && name != "duration";
}

/// Calls `visit` for each run of letters and digits in the value's strings.
void forEachWordIn(const Json& value, const std::function<void(std::string_view)>& visit) {
    const std::string_view text = value.text;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && isWordCharacter(text[end]);) ++end;
        if (end > start) visit(text.substr(start, end - start));
    }
    for (const Json& item : value.items) forEachWordIn(item, visit);
}

}  // namespace

Markers::Markers(Reader& reader, const MarkerSources& sources) : reader_(reader), readCues_(sources.readCues) {
    for (const Marker& marker : sources.given) entries_[marker.name] = {.isGiven = true, .marker = marker};
}

std::vector<Marker> Markers::read(const Json& section) {
    if (!section.isObject() && !section.isString()) {
        reader_.expected(section, "a subtitle file, or an object that maps names to times");
        return {};
    }
    const auto namesMarker = [](const Json& member) { return member.key != "cues" && !isFormerValue(member); };
    for (const Json& member : section.items) {
        if (namesMarker(member) && !member.added) declare(member);
    }
    if (const Json* file = findWithShorthand(section, "cues")) readCueFile(*file);
    // An override may move a marker that a cue or the film names, but a misspelt name must not pass for a new one.
    for (const Json& member : section.items) {
        if (!namesMarker(member) || !member.added) continue;
        if (has(member.key)) {
            movesGiven_ = movesGiven_ || entries_.at(member.key).isGiven;
            declare(member);
        } else {
            reader_.keyError(member,
                             fmt::format("no marker {}{}", jsonString(member.key), reader_.hint(member.key, names())));
        }
    }
    if (entries_.size() > mostMarkers) {
        reader_.error(section, fmt::format("there are {} markers, and the limit is {}", entries_.size(), mostMarkers));
        for (auto& [name, entry] : entries_) entry.definition = nullptr;
    }
    std::vector<Marker> markers;
    for (const auto& [name, entry] : entries_) {
        if (const Marker* marker = find(name)) markers.push_back(*marker);
    }
    return markers;
}

void Markers::declare(const Json& member) {
    const std::string& name = member.key;
    if (name == "duration") return reader_.keyError(member, R"("duration" already has a meaning in expressions)");
    if (const std::string fault = faultOfName(name); !fault.empty()) return reader_.keyError(member, fault);
    if (reader_.indexOf("params", name) >= 0)
        return reader_.keyError(member, fmt::format("{} is also the name of a param", jsonString(name)));
    // The scene's own time only stands in for the film's, unless the shot has set it.
    if (!has(name) || member.overridden) entries_[name] = {.definition = &member};
}

void Markers::readCueFile(const Json& value) {
    hasCueFile_ = true;
    CueFileKeys keys;
    isReadingCueFile_ = true;
    const bool isValid = cueFileKind().read(reader_, value, keys);
    isReadingCueFile_ = false;
    if (!isValid) return;
    if (readCues_ == nullptr) return reader_.error(value, "a subtitle file is read only when a Reel opens the scene");
    cueOffset_ = keys.at;
    reader_.attempt(value, [&] {
        const std::string bytes = reader_.context().inputs.read(keys.file, limits::textFileBytes, FileUse::Description);
        sheet_.emplace(readCues_(bytes, keys.encoding, keys.file), keys.file.filename().string());
    });
    if (!sheet_) return;

    std::set<std::string_view> taken;
    for (const SpokenCue& cue : sheet_->cues()) {
        const std::string& name = cue.identifier;
        if (taken.erase(name) > 0) reader_.attempt(value, [&] { sheet_->find(name); });  // It says what is wrong.
        if (!suitsMarker(name) || has(name)) continue;
        if (reader_.indexOf("params", name) >= 0) {
            reader_.warning(value, fmt::format("the param {} hides the cue of that name", jsonString(name)));
            continue;
        }
        entries_[name].marker = markerAtCue(name, {cue.from, cue.to});
        if (entries_.size() > mostMarkers) return;
        taken.insert(name);
    }
}

std::vector<std::string> Markers::names() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    return names;
}

const Marker* Markers::find(std::string_view name) {
    Entry& entry = entries_.find(name)->second;
    if (entry.isBeingRead) throw InputError(fmt::format("{} depends on itself", jsonString(name)));
    if (entry.definition != nullptr) {
        if (isReadingCueFile_ && entry.definition->isObject())
            throw InputError(fmt::format("{} depends on these cues", jsonString(name)));
        if (depth_ >= limits::nesting)
            throw InputError(fmt::format("markers lead on to others more than {} deep", limits::nesting));
        entry.isBeingRead = true;
        ++depth_;
        entry = {.marker = define(*entry.definition)};
        --depth_;
    }
    return entry.marker ? &*entry.marker : nullptr;
}

std::optional<Marker> Markers::define(const Json& definition) {
    if (!definition.isObject()) {
        const std::optional<double> time = readTime(reader_, definition);
        return time ? std::optional(Marker{definition.key, *time, *time}) : std::nullopt;
    }
    CueMarkerKeys keys;
    if (!cueMarkerKind().read(reader_, definition, keys)) return std::nullopt;
    std::optional<Marker> marker;
    if (!hasCueFile_) reader_.error(definition, R"(a "cue" needs a subtitle file: add "cues": FILE to the markers)");
    if (sheet_)
        reader_.attempt(*definition.find("cue"), [&] { marker = markerAtCue(definition.key, sheet_->find(keys.cue)); });
    return marker;
}

Marker Markers::markerAtCue(const std::string& name, CueSheet::Found cue) const {
    return Marker{name, cue.from, cue.to}.shifted(cueOffset_);
}

Hash Markers::hashOfThoseIn(const Json& value) const {
    Hash hash;
    std::set<std::string_view> seen;
    std::vector<const Json*> waiting{&value};
    const auto visit = [&](std::string_view word) {
        if (!seen.insert(word).second) return;
        const Json* definition = reader_.expressions().definitionOf(word);
        if (word == "duration") hash = hash.then(word).then(definition != nullptr ? toText(*definition) : "");
        if (definition != nullptr) return waiting.push_back(definition);
        const auto entry = entries_.find(word);
        if (entry == entries_.end() || !entry->second.marker) return;
        const Marker& marker = *entry->second.marker;
        const double times[]{marker.time, marker.end};
        hash = hash.then(word).then(bytesOf(times, 2));
    };
    while (!waiting.empty()) {
        const Json& next = *waiting.back();
        waiting.pop_back();
        forEachWordIn(next, visit);
    }
    return hash;
}

bool Markers::usesGiven() const {
    if (entries_.empty()) return false;
    bool uses = movesGiven_;
    forEachWordIn(reader_.document(), [&](std::string_view word) {
        const auto entry = entries_.find(word);
        uses = uses || (entry != entries_.end() && entry->second.isGiven);
    });
    return uses;
}

Kind<std::vector<Marker>> markersKind() {
    const Schema& file = cueFileKind().schema();
    Schema schema = kinds::anyOf({timeKind().schema(), cueMarkerKind().schema()});
    schema.summary = "a subtitle file; or names, each with a time or {cue marker}, and `cues`";
    schema.json = fmt::format(
        R"({{"anyOf": [{}, {{"type": "object", "properties": {{"cues": {}}}, "additionalProperties": {}}}]}})",
        kinds::file().schema().json, file.json, schema.json);
    schema.tables.insert(schema.tables.end(), file.tables.begin(), file.tables.end());
    return {schema, [](Reader& reader, const Json& value, std::vector<Marker>& markers) {
                markers = reader.markers().read(value);
            }};
}

}  // namespace wavereel
