#pragma once

#include <memory>
#include <string>

#include "media/text/ass_script.hpp"
#include "media/text/typesetter.hpp"

namespace wavereel::test {

inline const Typesetter& sharedTypesetter() {
    static const Typesetter typesetter;
    return typesetter;
}

inline Image drawn(const std::string& text, Typeface typeface = Typeface::Medium, const std::string& language = "") {
    const Typesetter& typesetter = sharedTypesetter();
    return *typesetter.draw(
        typesetter.layOut({.spans = {{text, Color(1), typeface}}, .size = 40, .language = language}));
}

inline std::string assWith(const std::string& events) {
    return "[Script Info]\r\nScriptType: v4.00+\r\nPlayResX: 640\r\nPlayResY: 360\r\n\r\n[V4+ Styles]\r\n"
           "Format: Name, Fontname, Fontsize, PrimaryColour, Bold, BorderStyle, Outline, Alignment, MarginL, MarginR, "
           "MarginV\r\n"
           "Style: Default,Arial,30,&H0000FFFF,0,1,0,2,20,20,20\r\n\r\n[Events]\r\nFormat: Layer, Start, End, Style, "
           "Text\r\n" +
           events;
}

inline std::unique_ptr<AssScript> assScript(const std::string& events, Diagnostics notes = {}) {
    return AssScript::read(assWith(events), "a.ass", FontSet{}, "", Size{640, 360}, notes);
}

}  // namespace wavereel::test
