#include <cstdint>
#include <cstdlib>

#include "core/error.hpp"
#include "media/text/ass_markup.hpp"
#include "media/text/cue_file.hpp"
#include "media/text/unicode.hpp"

// Reads the input as an SRT or WebVTT file, and as the text of an ASS event.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        const std::string text = wavereel::decodeTextFile({reinterpret_cast<const char*>(data), size}, "", "fuzz.srt");
        if (wavereel::plainTextOfEvent(text).size() > text.size()) std::abort();
        const auto format = text.starts_with('W') ? wavereel::CueFormat::WebVtt : wavereel::CueFormat::Srt;
        for (const wavereel::Cue& cue : wavereel::parseCues(text, format, "fuzz", wavereel::Color(1))) {
            if (!(cue.from < cue.to) || cue.spans.empty()) std::abort();
            for (const int third : {cue.column.value_or(0), cue.row.value_or(0)}) {
                if (third < 0 || third > 2) std::abort();
            }
        }
    } catch (const wavereel::InputError&) {
        // A refusal is a right answer.
    }
    return 0;
}
