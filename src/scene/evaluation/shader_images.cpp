#include "scene/evaluation/shader_images.hpp"

#include <array>

#include "scene/state/shader_inputs.hpp"

namespace wavereel {
namespace {

int wrappedTexel(float texel, int size, Wrap wrap) {
    const auto length = static_cast<float>(size);
    if (wrap == Wrap::Repeat) texel = glm::mod(texel, length);
    if (wrap == Wrap::Mirror) texel = length - 0.5f - std::abs(glm::mod(texel, 2 * length) - length + 0.5f);
    return texel > 0 ? static_cast<int>(std::min(texel, length - 1)) : 0;
}

}  // namespace

ShaderImages::ShaderImages(const ShaderMaterialState& material, const shaderlab::Program& program, ColorSpace space) {
    for (const shaderlab::TextureSlot& named : program.textures) {
        const shaderlab::Property* property = material.shader->findProperty(named.name);
        Slot& slot = slots_.emplace_back();
        slot.kind = named.kind;
        slot.color = defaultTextureColor(property != nullptr ? property->defaultTexture : "", space);
        if (named.samplerOnly) slot.sampling = samplingNamed(named.name);
        const auto found = material.textures.find(named.name);
        if (found == material.textures.end()) {
            slot.isKnown = property != nullptr || named.samplerOnly;
            continue;
        }
        const ShaderTextureState& given = found->second;
        slot.isKnown =
            given.images ? named.kind != TextureKind::Cube && !given.images->front()->drawn : given.camera.empty();
        if (!given.images || !slot.isKnown) continue;
        slot.images = given.images;
        slot.srgb = given.srgb && space == ColorSpace::Linear;
        slot.redInAlpha = named.kind == TextureKind::Flat && isNormalMap(property) && given.images->front()->opaque;
        const Wrap wrap = given.wrap.value_or(Wrap::Repeat);
        slot.sampling = {
            .wrapU = wrap, .wrapV = given.wrapV.value_or(wrap), .filter = given.filter, .mipmaps = given.mipmaps};
    }
}

glm::ivec3 ShaderImages::size(uint32_t image, int level) const {
    if (image >= slots_.size() || !slots_[image].images) return glm::ivec3(1);
    const ImageStack& images = *slots_[image].images;
    const Size whole = images.front()->image.size;
    return {glm::max(glm::ivec2(whole.width, whole.height) >> std::clamp(level, 0, 30), 1),
            slots_[image].kind == TextureKind::Flat ? 1 : images.size()};
}

glm::vec4 ShaderImages::fetch(uint32_t image, const glm::ivec3& texel, int level) const {
    constexpr int mostAcross = 8;
    if (image >= slots_.size()) return glm::vec4(0);
    const Slot& slot = slots_[image];
    if (!slot.images) return slot.color;
    const glm::ivec3 texels = size(image, level);
    const glm::ivec3 at = glm::clamp(texel, glm::ivec3(0), texels - 1);
    const Image& picture = (*slot.images)[at.z]->image;

    // A coarser level's texel is the mean of those that it covers, or of enough of them.
    const glm::vec2 covered = glm::vec2(size(image, 0)) / glm::vec2(texels);
    const glm::ivec2 across = glm::min(glm::ivec2(covered), mostAcross);
    glm::vec4 sum(0);
    for (int index = 0; index < across.x * across.y; ++index) {
        const glm::vec2 within = (glm::vec2(index % across.x, index / across.x) + 0.5f) / glm::vec2(across);
        const glm::ivec2 pixel((glm::vec2(at) + within) * covered);
        const uint8_t* bytes = picture.at(pixel.x, picture.size.height - 1 - pixel.y);
        const Color color = Color(bytes[0], bytes[1], bytes[2], bytes[slot.redInAlpha ? 0 : 3]) / 255.0f;
        sum += toWorkingSpace(color, slot.srgb ? ColorSpace::Linear : ColorSpace::Gamma);
    }
    return sum / static_cast<float>(across.x * across.y);
}

glm::vec4 ShaderImages::sample(uint32_t image, uint32_t sampler, const glm::vec3& at, float level) const {
    if (std::max(image, sampler) >= slots_.size()) return glm::vec4(0);
    const TextureSettings& sampling = slots_[sampler].sampling;
    if (!sampling.mipmaps || slots_[image].kind == TextureKind::Volume || !(level > 0))
        return sampleLevel(image, sampling, at, 0);
    level = std::min(sampling.filter == Filter::Nearest ? std::round(level) : level, 30.0f);
    const auto finer = static_cast<int>(level);
    return glm::mix(sampleLevel(image, sampling, at, finer), sampleLevel(image, sampling, at, finer + 1),
                    glm::fract(level));
}

glm::vec4 ShaderImages::sampleLevel(uint32_t image, const TextureSettings& sampling, const glm::vec3& at,
                                    int level) const {
    const glm::ivec3 texels = size(image, level);
    const bool isVolume = slots_[image].kind == TextureKind::Volume;
    glm::vec3 place = at * glm::vec3(texels);
    place = sampling.filter == Filter::Nearest ? glm::floor(place) : place - 0.5f;
    if (!isVolume) place.z = std::round(at.z);
    const std::array wraps{sampling.wrapU, sampling.wrapV, isVolume ? sampling.wrapU : Wrap::Clamp};
    glm::vec4 sum(0);
    for (int corner = 0; corner < 8; ++corner) {
        glm::ivec3 texel;
        float weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const auto side = static_cast<float>(corner >> axis & 1);
            texel[axis] = wrappedTexel(std::floor(place[axis]) + side, texels[axis], wraps[axis]);
            weight *= 1 - std::abs(side - glm::fract(place[axis]));
        }
        if (weight > 0) sum += weight * fetch(image, texel, level);
    }
    return sum;
}

}  // namespace wavereel
