#include "media/text/ass_renderer.hpp"

#include <array>
#include <cstdlib>
#include <cstring>

#include <glm/common.hpp>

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
    ass_set_message_cb(library, [](int, const char*, va_list, void*) {}, nullptr);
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

uint32_t opacityOf(const ASS_Image& mask) {
    return 255 - (mask.color & 255);
}

void paintMask(Image& image, glm::ivec2 origin, const ASS_Image& mask) {
    const std::array<uint32_t, 3> color{mask.color >> 24, (mask.color >> 16) & 255, (mask.color >> 8) & 255};
    for (int y = 0; y < mask.h; ++y) {
        const uint8_t* coverage = mask.bitmap + static_cast<ptrdiff_t>(y) * mask.stride;
        uint8_t* pixel = image.at(mask.dst_x - origin.x, mask.dst_y - origin.y + y);
        for (int x = 0; x < mask.w; ++x, pixel += 4) {
            const uint32_t alpha = (coverage[x] * opacityOf(mask) + 127) / 255;
            if (alpha > 0) paintPixel(pixel, color, alpha);
        }
    }
}

/// Centres an emoji on the pixels that its box covers. A karaoke sweep cuts the box in two.
void paintEmoji(Image& image, glm::ivec2 origin, std::span<const ASS_Image* const> box, const std::string& png) {
    glm::ivec2 low(image.size.width, image.size.height);
    glm::ivec2 high(0);
    for (const ASS_Image* mask : box) {
        for (int y = 0; y < mask->h; ++y) {
            for (int x = 0; x < mask->w; ++x) {
                if (mask->bitmap[static_cast<ptrdiff_t>(y) * mask->stride + x] < 128) continue;
                const glm::ivec2 place = glm::ivec2(mask->dst_x + x, mask->dst_y + y) - origin;
                low = glm::min(low, place);
                high = glm::max(high, place + 1);
            }
        }
    }
    if (low.x >= high.x) return;
    const Image picture = fitEmoji(png, {high.x - low.x, high.y - low.y});
    const glm::ivec2 corner = (low + high - glm::ivec2(picture.size.width, picture.size.height)) / 2;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            const uint8_t* pixel = picture.at(x, y);
            const uint32_t alpha = (pixel[3] * opacityOf(*box.front()) + 127) / 255;
            if (alpha > 0) paintPixel(image.at(corner.x + x, corner.y + y), {pixel[0], pixel[1], pixel[2]}, alpha);
        }
    }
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

Image paintMasks(std::span<const ASS_Image* const> masks, const EmojiBoxes& emoji, glm::ivec2 origin, Size size) {
    Image image(size);
    for (size_t first = 0, end = 0; first < masks.size(); first = end) {
        const uint32_t color = masks[first]->color >> 8;
        end = first + 1;
        if (const std::string* png = emoji.pictureOf(color)) {
            while (end < masks.size() && masks[end]->color >> 8 == color) ++end;
            paintEmoji(image, origin, masks.subspan(first, end - first), *png);
        } else {
            paintMask(image, origin, *masks[first]);
        }
    }
    return image;
}

}  // namespace wavereel
