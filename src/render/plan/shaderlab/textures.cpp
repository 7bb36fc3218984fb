#include "render/plan/shaderlab/textures.hpp"

#include <algorithm>

#include "scene/state/shader_inputs.hpp"
#include "shaders/shading/formulas.h"

namespace wavereel {
namespace {

using shaderlab::TextureKind;

gpu::ImageShape shapeOf(TextureKind kind) {
    constexpr gpu::ImageShape shapes[] = {gpu::ImageShape::Flat, gpu::ImageShape::Cube, gpu::ImageShape::Volume,
                                          gpu::ImageShape::Array};
    return shapes[static_cast<int>(kind)];
}

/// All four channels hold `valueAt(u, v, layer)`.
template <class ValueAt>
std::shared_ptr<const ImageStack> tabulate(Size size, int layers, const ValueAt& valueAt) {
    ImageStack stack;
    for (int layer = 0; layer < layers; ++layer) {
        Texture table{.name = "a lookup table", .image = Image(size)};
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const float value = valueAt((glm::vec2(x, y) + 0.5f) / glm::vec2(size.width, size.height), layer);
                std::fill_n(table.image.at(x, y), 4, static_cast<uint8_t>(std::lround(255 * value)));
            }
        }
        stack.push_back(std::make_shared<const Texture>(std::move(table)));
    }
    return std::make_shared<const ImageStack>(std::move(stack));
}

/// By the squared distance, along u.
float falloffAt(glm::vec2 uv, int /*layer*/) {
    return shader::rangeFade(std::sqrt(uv.x)) * shader::distanceFalloff(std::sqrt(uv.x));
}

/// It ends just short of the edge, whose texels are repeated beyond it.
float coneAt(glm::vec2 uv, int /*layer*/) {
    return shader::coneFade(glm::length(2.0f * uv - 1.0f) / 0.995f, CONE_CORE);
}

/// Sixteen 4x4 patterns, ever fuller.
float ditherAt(glm::vec2 uv, int layer) {
    constexpr int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return 15 * bayer[static_cast<int>(4 * uv.y)][static_cast<int>(4 * uv.x)] < 16 * layer ? 1 : 0;
}

}  // namespace

StoredTexture givenTexture(const std::shared_ptr<const ImageStack>& images, TextureKind kind, bool srgb,
                           bool normalMap) {
    if (kind != TextureKind::Flat) return {images, *images, shapeOf(kind), {.srgb = srgb}};
    StoredTexture flat = StoredTexture::of(images->front(), {.srgb = srgb});
    flat.redInAlpha = normalMap && images->front()->opaque;
    return flat;
}

SolidTexture defaultTexture(std::string_view name, TextureKind kind, ColorSpace space) {
    return {defaultTextureColor(name, space), shapeOf(kind)};
}

std::optional<TextureBinding> lookupTable(const shaderlab::TextureSlot& slot, bool underSpot) {
    const auto bound = [&](const std::shared_ptr<const ImageStack>& table, const gpu::SamplerSpec& sampler) {
        return TextureBinding{.source = givenTexture(table, slot.kind, false, false), .sampler = sampler};
    };
    if (slot.kind == TextureKind::Volume && slot.name == "_DitherMaskLOD") {
        static const auto dither = tabulate({4, 4}, 16, ditherAt);
        return bound(dither, samplerFor(Wrap::Repeat, Wrap::Repeat, Filter::Nearest));
    }
    if (slot.kind != TextureKind::Flat || (slot.name != "_LightTexture0" && slot.name != "_LightTextureB0")) return {};
    static const auto falloff = tabulate({4096, 1}, 1, falloffAt);
    static const auto cone = tabulate({256, 256}, 1, coneAt);
    return bound(underSpot && slot.name == "_LightTexture0" ? cone : falloff, {.mipmaps = false});
}

gpu::SamplerSpec samplerNamed(const std::string& name) {
    const TextureSettings named = samplingNamed(name);
    return samplerFor(named.wrapU, named.wrapV, named.filter);
}

}  // namespace wavereel
