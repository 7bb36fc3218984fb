#include "film/loading/spoken_cues.hpp"

#include <fmt/format.h>

#include "media/text/ass_script.hpp"
#include "media/text/cue_file.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {

std::vector<SpokenCue> readSpokenCues(std::string_view bytes, const std::string& encoding,
                                      const std::filesystem::path& file) {
    const std::string name = file.string();
    const std::optional<CueFormat> format = cueFormatOf(file);
    if (!format && !isAssFile(file)) throw InputError(fmt::format(R"("{}" is no .srt, .vtt, .ass or .ssa file)", name));
    const std::string text = decodeTextFile(bytes, encoding, name);
    std::vector<SpokenCue> spoken;
    if (format) {
        for (const Cue& cue : parseCues(text, *format, name, Color(1)))
            spoken.push_back({cue.identifier, textOf(cue.spans), cue.from, cue.to});
    } else {
        for (const SubtitleCue& cue : AssScript::plainCues(text, name))
            spoken.push_back({"", cue.text, cue.from, cue.to});
    }
    return spoken;
}

}  // namespace wavereel
