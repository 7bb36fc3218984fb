#include "assets/image/image_edits.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "assets/image/cube_faces.hpp"
#include "assets/image/painting.hpp"
#include "assets/image/resizing.hpp"
#include "core/error.hpp"

namespace wavereel {
namespace {

using SharedTexture = std::shared_ptr<const Texture>;

SharedTexture withMatte(const Texture& texture) {
    return paintTexture(texture.name, texture.image.size, [&](glm::ivec2 pixel) {
        const glm::vec4 color = texelOf(texture.image, pixel);
        return glm::vec4(glm::mix(glm::vec3(1), glm::vec3(color), color.a), color.a);
    });
}

/// Colour spreads from the pixels that show, one step at a time.
SharedTexture dilated(const Texture& texture) {
    auto result = std::make_shared<Texture>(Texture{.name = texture.name, .image = texture.image, .opaque = false});
    std::vector<uint8_t>& rgba = result->image.rgba;
    const auto width = static_cast<uint32_t>(texture.image.size.width);
    const auto count = static_cast<uint32_t>(texture.image.size.area());
    std::vector<bool> colored(count);
    std::vector<uint32_t> queue;
    for (uint32_t pixel = 0; pixel < count; ++pixel) {
        colored[pixel] = rgba[size_t{4} * pixel + 3] != 0;
        if (colored[pixel]) queue.push_back(pixel);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
        const uint32_t from = queue[next];
        const uint32_t column = from % width;
        // Above the first row, the number wraps round to one past the last.
        for (const uint32_t to :
             {column > 0 ? from - 1 : from, column + 1 < width ? from + 1 : from, from - width, from + width}) {
            if (to >= count || colored[to]) continue;
            colored[to] = true;
            std::copy_n(&rgba[size_t{4} * from], 3, &rgba[size_t{4} * to]);
            queue.push_back(to);
        }
    }
    return result;
}

Size sliceSizeOf(Size size, std::array<int, 2> grid) {
    const Size slice{size.width / grid[0], size.height / grid[1]};
    if (slice.area() == 0) throw InputError(fmt::format("it cannot be cut into {}x{} slices", grid[0], grid[1]));
    if (int64_t{grid[0]} * grid[1] > int64_t{mostSlices})
        throw InputError(
            fmt::format("it cannot be cut into {}x{} slices: the limit is {}", grid[0], grid[1], mostSlices));
    return slice;
}

ImageStack slicesOf(const Texture& texture, std::array<int, 2> grid) {
    const Size size = sliceSizeOf(texture.image.size, grid);
    ImageStack slices;
    for (int index = 0; index < grid[0] * grid[1]; ++index) {
        Texture slice{.name = texture.name, .image = Image(size), .opaque = texture.opaque};
        for (int y = 0; y < size.height; ++y) {
            std::copy_n(texture.image.at(index % grid[0] * size.width, index / grid[0] * size.height + y),
                        4 * size.width, slice.image.at(0, y));
        }
        slices.push_back(std::make_shared<const Texture>(std::move(slice)));
    }
    return slices;
}

int roundedSide(int side, PowerOfTwo rounding) {
    const auto smaller = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
    if (rounding == PowerOfTwo::None || smaller == side) return side;
    const bool grows = rounding == PowerOfTwo::Larger || (rounding == PowerOfTwo::Nearest && 2 * side >= 3 * smaller);
    return grows ? 2 * smaller : smaller;
}

Size editedSize(Size size, PowerOfTwo rounding, int maxSize) {
    size = {roundedSide(size.width, rounding), roundedSide(size.height, rounding)};
    const int longer = std::max(size.width, size.height);
    if (maxSize == 0 || longer <= maxSize) return size;
    const auto shrunk = [&](int side) { return std::max((side * maxSize + longer / 2) / longer, 1); };
    return {shrunk(size.width), shrunk(size.height)};
}

float greyOf(const glm::vec4& color) {
    return (color.r + color.g + color.b) / 3;
}

/// The image repeats.
SharedTexture normalsOfHeights(const Texture& texture, float bumpiness, bool smooth) {
    constexpr float texelsHigh = 255;  // Of white, at a bumpiness of 1. Fitted to a picture that Unity drew.
    const glm::ivec2 size(texture.image.size.width, texture.image.size.height);
    return paintTexture(texture.name, texture.image.size, [&](glm::ivec2 pixel) {
        const auto height = [&](int dx, int dy) {
            return greyOf(texelOf(texture.image, (pixel + glm::ivec2(dx, dy) + size) % size));
        };
        const auto fallAt = [&](int aside) {
            return glm::vec2(height(-1, aside) - height(1, aside), height(aside, 1) - height(aside, -1));
        };
        const glm::vec2 fall = smooth ? (fallAt(-1) + 2.0f * fallAt(0) + fallAt(1)) / 4.0f : fallAt(0);
        return glm::vec4(0.5f + 0.5f * glm::normalize(glm::vec3(fall * bumpiness * texelsHigh / 2.0f, 1)), 1);
    });
}

SharedTexture withChannels(const Texture& texture, const Channels& channels) {
    return paintTexture(texture.name, texture.image.size, [&](glm::ivec2 pixel) {
        const glm::vec4 c = texelOf(texture.image, pixel);
        const float sources[] = {c.r, c.g, c.b, c.a, 1 - c.r, 1 - c.g, 1 - c.b, 1 - c.a, 0, 1, greyOf(c)};
        const auto channel = [&](int index) { return sources[static_cast<int>(channels[index])]; };
        return glm::vec4(channel(0), channel(1), channel(2), channel(3));
    });
}

bool hasInvisiblePixel(const Image& image) {
    for (size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
        if (image.rgba[alpha] == 0) return true;
    }
    return false;
}

/// An image that the stack holds several times is edited once.
template <class Edit>
void editEach(ImageStack& stack, const Edit& edit) {
    std::map<SharedTexture, SharedTexture> edited;
    for (SharedTexture& image : stack) {
        SharedTexture& result = edited[image];
        if (!result) result = edit(image);
        image = result;
    }
}

bool isSliced(const ImageEdits& edits) {
    return edits.slices != ImageEdits().slices;
}

/// Without those that only transparency gives anything to do.
ImageEdits editsOfPixels(const Texture& texture, ImageEdits edits) {
    edits.matte = edits.matte && texture.hadMatte && !texture.opaque;
    edits.dilate = edits.dilate && !texture.opaque;
    if (texture.opaque && edits.channels[3] == Channel::One) edits.channels[3] = Channel::A;
    return edits;
}

SharedTexture editedWhole(SharedTexture image, const ImageEdits& all) {
    const ImageEdits edits = editsOfPixels(*image, all);
    if (edits.matte) image = withMatte(*image);
    return edits.dilate ? dilated(*image) : image;
}

SharedTexture editedLayer(SharedTexture image, const ImageEdits& edits) {
    const Size size = editedSize(image->image.size, edits.powerOfTwo, edits.maxSize);
    if (size != image->image.size) image = resized(*image, size);
    if (edits.bumpiness >= 0) image = normalsOfHeights(*image, edits.bumpiness, edits.smoothBumps);
    const Channels channels = editsOfPixels(*image, edits).channels;
    return channels != ImageEdits().channels ? withChannels(*image, channels) : image;
}

}  // namespace

ImageEdits neededEdits(const Texture& texture, TextureKind kind, ImageEdits edits) {
    edits = editsOfPixels(texture, edits);
    edits.dilate = edits.dilate && hasInvisiblePixel(texture.image);
    Size size = sliceSizeOf(texture.image.size, edits.slices);
    if (kind == TextureKind::Cube && !isSliced(edits)) {
        edits.mapping = cubeMappingFor(size, edits.mapping);
        size.width = size.height = cubeFaceSide(size, edits.mapping);
    } else {
        edits.mapping = CubeMapping::ByShape;
    }
    const Size wanted = editedSize(size, edits.powerOfTwo, edits.maxSize);
    if (editedSize(size, edits.powerOfTwo, 0) == wanted) edits.maxSize = 0;
    if (editedSize(size, PowerOfTwo::None, edits.maxSize) == wanted) edits.powerOfTwo = PowerOfTwo::None;
    return edits;
}

ImageStack editedStack(const ImageStack& images, TextureKind kind, const ImageEdits& edits) {
    ImageStack stack = images;
    editEach(stack, [&](const SharedTexture& image) { return editedWhole(image, edits); });
    if (isSliced(edits) && (stack.size() != 1 || kind == TextureKind::Flat))
        throw InputError("only one image, for a cube, a 3D texture or an array, can be cut into slices");
    if (isSliced(edits)) stack = slicesOf(*stack[0], edits.slices);
    if (kind == TextureKind::Cube && stack.size() == 1) stack = cubeFaces(stack[0], edits.mapping);

    const Size size = stack[0]->image.size;
    if (kind == TextureKind::Flat && stack.size() != 1) throw InputError("a 2D texture takes one image");
    if (kind == TextureKind::Cube && (stack.size() != 6 || size.width != size.height))
        throw InputError("a cube takes one image, or six square ones");
    if (std::ranges::any_of(stack, [&](const SharedTexture& layer) { return layer->image.size != size; }))
        throw InputError("these images must all have one size");
    editEach(stack, [&](const SharedTexture& layer) { return editedLayer(layer, edits); });
    return stack;
}

}  // namespace wavereel
