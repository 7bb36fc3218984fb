// Reads the input as an SRT, WebVTT or ASS file, and as the text of an ASS event.

#include "fuzzer.hpp"
#include "media/text/ass_markup.hpp"
#include "media/text/ass_script.hpp"
#include "media/text/cue_file.hpp"
#include "media/text/unicode.hpp"

void fuzz(std::string_view input) {
    using namespace wavereel;
    const std::string text = decodeTextFile(input, "", "fuzz.srt");
    require(plainTextOfEvent(text).size() <= text.size());
    if (text.starts_with('[')) {
        Diagnostics notes;
        AssScript::read(text, "fuzz.ass", {}, "", {64, 36}, notes);
        return;
    }
    const auto format = text.starts_with('W') ? CueFormat::WebVtt : CueFormat::Srt;
    for (const Cue& cue : parseCues(text, format, "fuzz", Color(1))) {
        require(cue.from < cue.to && !cue.spans.empty());
        for (const int third : {cue.column.value_or(0), cue.row.value_or(0)}) require(third >= 0 && third <= 2);
    }
}
