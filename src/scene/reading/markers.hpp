#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "scene/reading/cue_sheet.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

/// A document's named moments. Each is worked out when it is first needed, so their order does not matter.
class Markers {
public:
    Markers(Reader& reader, const MarkerSources& sources);

    /// Reads the document's `markers`, before anything that may name one. Gives them and the film's, by name.
    std::vector<Marker> read(const Json& section);

    bool has(std::string_view name) const { return entries_.contains(name); }
    std::vector<std::string> names() const;

    /// One that it has; null if that has a mistake, which is reported. Throws InputError if it depends on itself.
    const Marker* find(std::string_view name);

    /// Whether a name may be unknown only because the subtitle file has a mistake.
    bool lacksCues() const { return hasCueFile_ && !sheet_; }

    /// Of the times of those that a value may depend on, and of `duration` if it may, also by way of params. Any word
    /// of any string counts, so that no way of reading a value can be missed.
    Hash hashOfThoseIn(const Json& value) const;

    /// Whether the document may depend on a film's.
    bool usesGiven() const;

private:
    struct Entry {
        const Json* definition = nullptr;  ///< Null once it is worked out.
        bool isBeingRead = false;
        bool isGiven = false;
        std::optional<Marker> marker;
    };

    void declare(const Json& member);
    void readCueFile(const Json& value);
    std::optional<Marker> define(const Json& definition);
    Marker markerAtCue(const std::string& name, CueSheet::Found cue) const;

    Reader& reader_;
    decltype(MarkerSources::readCues) readCues_;
    std::map<std::string, Entry, std::less<>> entries_;
    bool movesGiven_ = false;  ///< An override names one that only the film has.
    bool hasCueFile_ = false;
    bool isReadingCueFile_ = false;
    std::optional<CueSheet> sheet_;
    double cueOffset_ = 0;
    int depth_ = 0;
};

/// A document's `markers`.
Kind<std::vector<Marker>> markersKind();

}  // namespace wavereel
