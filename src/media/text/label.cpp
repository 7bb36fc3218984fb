#include "media/text/label.hpp"

#include <algorithm>

#include "media/text/typesetter.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {

Image drawLabel(std::string_view text, int lineHeight) {
    static const Typesetter typesetter;
    TextBlock block{.spans = {{}}};
    block.size = static_cast<float>(lineHeight) / block.lineHeight;
    const FontSet& fonts = typesetter.fonts();
    const std::u32string characters = toCodePoints(text);
    for (const std::u32string_view grapheme : graphemesOf(characters)) {
        const bool emoji = !fonts.picturesOf(grapheme, Typeface::Medium, HanForms::Chinese).empty();
        for (const char32_t character : grapheme) {
            const bool known = emoji || fonts.find(character, Typeface::Medium, HanForms::Chinese) != nullptr;
            appendUtf8(block.spans[0].text, known ? character : U'\uFFFD');
        }
    }
    const TextLayout layout = typesetter.layOut(block);
    const std::shared_ptr<const Image> padded = typesetter.draw(layout);

    Image label({padded->size.width, layout.size.y});
    std::copy_n(padded->at(0, layout.margin), label.rgba.size(), label.rgba.begin());
    return label;
}

}  // namespace wavereel
