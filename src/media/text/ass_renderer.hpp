#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <ass/ass.h>
#include <glm/vec2.hpp>

#include "core/image.hpp"
#include "media/text/emoji.hpp"
#include "media/text/font.hpp"

namespace wavereel {

using AssTrack = std::unique_ptr<ASS_Track, decltype(&ass_free_track)>;

/// libass, silent, and with no fonts but those that it is given. For one thread at a time.
class AssRenderer {
public:
    AssRenderer();

    void addFont(const Font& font);

    /// Tracks must be destroyed before this renderer is. The second is null if the text is no ASS or SSA script.
    AssTrack newTrack();
    AssTrack readTrack(std::string script);

    /// One-colour masks, bottom first. They last until the next call.
    std::vector<const ASS_Image*> render(ASS_Track& track, Size frame, int64_t milliseconds);

private:
    std::unique_ptr<ASS_Library, decltype(&ass_library_done)> library_;
    std::unique_ptr<ASS_Renderer, decltype(&ass_renderer_done)> renderer_;
    std::set<Hash> fonts_;
};

/// Replaces one of a track's strings, which libass frees.
void setAssString(char*& target, const std::string& text);

/// Paints masks, or the emoji that they stand for, into a new image whose top left lies at `origin` in their frame.
/// They must lie inside it.
Image paintMasks(std::span<const ASS_Image* const> masks, const EmojiBoxes& emoji, glm::ivec2 origin, Size size);

}  // namespace wavereel
