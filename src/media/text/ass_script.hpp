#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/image.hpp"
#include "media/text/font_set.hpp"
#include "media/tracks.hpp"

namespace wavereel {

/// An image at its place in a frame.
struct PlacedImage {
    std::shared_ptr<const Image> image;
    glm::ivec2 origin{0};
};

/// An ASS or SSA script, drawn with its own styles, positions and effects. Any thread may use it.
class AssScript {
public:
    /// The script's dialogue without its markup. Throws InputError, located in `file`.
    static std::vector<SubtitleCue> plainCues(const std::string& script, const std::string& file);

    /// A family that `fonts` lacks is drawn in the default one, with a note. Throws InputError, located in `file`, for
    /// text that is no script and for characters that no font has.
    static std::unique_ptr<AssScript> read(const std::string& script, const std::string& file, const FontSet& fonts,
                                           std::string_view language, Size frame, Diagnostics& notes);
    virtual ~AssScript() = default;

    /// What shows at a time. While nothing moves, the same pointers come back.
    virtual std::vector<PlacedImage> imagesAt(double seconds) = 0;

    /// Of the script and the fonts that draw it.
    virtual const Hash& hash() const = 0;
};

}  // namespace wavereel
