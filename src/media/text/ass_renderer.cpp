#include "media/text/ass_renderer.hpp"

#include <array>
#include <cstdlib>
#include <cstring>

#include "core/error.hpp"

namespace wavereel {
namespace {

template <class T>
T* requireStarted(T* made) {
    if (!made) throw MachineError("libass could not start: out of memory");
    return made;
}

ASS_Library* newSilentLibrary() {
    ASS_Library* library = requireStarted(ass_library_init());
    ass_set_message_cb(
        library, [](int, const char*, va_list, void*) {}, nullptr);
    return library;
}

/// "Over" for straight alpha.
void paintPixel(uint8_t* pixel, const std::array<uint32_t, 3>& color, uint32_t alpha) {
    const uint32_t above = alpha * 255;
    const uint32_t below = pixel[3] * (255 - alpha);
    const uint32_t total = above + below;
    for (size_t channel = 0; channel < color.size(); ++channel) {
        pixel[channel] =
            below == 0 ? color[channel] : (color[channel] * above + pixel[channel] * below + total / 2) / total;
    }
    pixel[3] = (total + 127) / 255;
}

}  // namespace

AssRenderer::AssRenderer()
    : library_(newSilentLibrary(), ass_library_done),
      renderer_(requireStarted(ass_renderer_init(library_.get())), ass_renderer_done) {
    constexpr int cachedGlyphs = 2000;
    constexpr int cachedMegabytes = 16;
    ass_set_fonts(renderer_.get(), nullptr, nullptr, ASS_FONTPROVIDER_NONE, nullptr, 0);
    ass_set_hinting(renderer_.get(), ASS_HINTING_NONE);
    ass_set_cache_limits(renderer_.get(), cachedGlyphs, cachedMegabytes);
}

void AssRenderer::addFont(const Font& font) {
    const FontData& data = font.data();
    if (!fonts_.insert(data.hash).second) return;
    ass_add_font(library_.get(), data.name.c_str(), data.bytes.data(), static_cast<int>(data.bytes.size()));
}

AssTrack AssRenderer::newTrack() {
    return {requireStarted(ass_new_track(library_.get())), ass_free_track};
}

AssTrack AssRenderer::readTrack(std::string script) {
    return {ass_read_memory(library_.get(), script.data(), script.size(), nullptr), ass_free_track};
}

std::vector<const ASS_Image*> AssRenderer::render(ASS_Track& track, Size frame, int64_t milliseconds) {
    ass_set_frame_size(renderer_.get(), frame.width, frame.height);
    ass_set_storage_size(renderer_.get(), frame.width, frame.height);
    std::vector<const ASS_Image*> masks;
    for (const ASS_Image* mask = ass_render_frame(renderer_.get(), &track, milliseconds, nullptr); mask;
         mask = mask->next) {
        if (mask->w > 0 && mask->h > 0) masks.push_back(mask);
    }
    return masks;
}

void setAssString(char*& target, const std::string& text) {
    std::free(target);
    target = strdup(text.c_str());
}

Image paintMasks(std::span<const ASS_Image* const> masks, glm::ivec2 origin, Size size) {
    Image image(size);
    for (const ASS_Image* mask : masks) {
        const std::array<uint32_t, 3> color{mask->color >> 24, (mask->color >> 16) & 255, (mask->color >> 8) & 255};
        const uint32_t opacity = 255 - (mask->color & 255);
        for (int y = 0; y < mask->h; ++y) {
            const uint8_t* coverage = mask->bitmap + static_cast<ptrdiff_t>(y) * mask->stride;
            uint8_t* pixel = image.at(mask->dst_x - origin.x, mask->dst_y - origin.y + y);
            for (int x = 0; x < mask->w; ++x, pixel += 4) {
                const uint32_t alpha = (coverage[x] * opacity + 127) / 255;
                if (alpha > 0) paintPixel(pixel, color, alpha);
            }
        }
    }
    return image;
}

}  // namespace wavereel
