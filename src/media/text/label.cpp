#include "media/text/label.hpp"

#include <algorithm>

#include "media/text/typesetter.hpp"

namespace wavereel {

Image drawLabel(std::string_view text, int lineHeight) {
    static const Typesetter typesetter;
    TextBlock block{.spans = {{std::string(text)}}};
    block.size = static_cast<float>(lineHeight) / block.lineHeight;
    const TextLayout layout = typesetter.layOut(block);
    const std::shared_ptr<const Image> padded = typesetter.draw(layout);

    Image label({padded->size.width, layout.size.y});
    std::copy_n(padded->at(0, layout.margin), label.rgba.size(), label.rgba.begin());
    return label;
}

}  // namespace wavereel
