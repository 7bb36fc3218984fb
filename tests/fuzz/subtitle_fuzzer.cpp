#include <cstdint>
#include <cstdlib>

#include "core/error.hpp"
#include "media/text/ass_markup.hpp"
#include "media/text/srt.hpp"
#include "media/text/unicode.hpp"

// Reads the input as an SRT file, and as the text of an ASS event.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        const std::string text = wavereel::decodeTextFile({reinterpret_cast<const char*>(data), size}, "", "fuzz.srt");
        if (wavereel::plainTextOfEvent(text).size() > text.size()) std::abort();
        for (const wavereel::SrtCue& cue : wavereel::parseSrt(text, "fuzz.srt", wavereel::Color(1))) {
            if (!(cue.from < cue.to) || cue.spans.empty() || cue.keypad < 0 || cue.keypad > 9) std::abort();
        }
    } catch (const wavereel::InputError&) {
        // A refusal is a right answer.
    }
    return 0;
}
