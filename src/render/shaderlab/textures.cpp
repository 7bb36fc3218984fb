#include "render/shaderlab/textures.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "render/bound_view.hpp"
#include "render/shaderlab/uniforms.hpp"
#include "shaders/output.h"

namespace wavereel {
namespace {

using shaderlab::TextureKind;

constexpr VkDescriptorType combinedSampler = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

gpu::ImageShape shapeOf(TextureKind kind) {
    constexpr gpu::ImageShape shapes[] = {gpu::ImageShape::Flat, gpu::ImageShape::Cube, gpu::ImageShape::Volume,
                                          gpu::ImageShape::Array};
    return shapes[static_cast<int>(kind)];
}

/// `layers[layer][level]`. A cube's faces keep their top row first, as Vulkan lays a cube out.
std::shared_ptr<gpu::DeviceImage> uploadLayers(const gpu::Device& device, gpu::Commands& commands, gpu::ImageSpec spec,
                                               const std::vector<std::vector<Image>>& layers) {
    spec.width = layers[0][0].size.width;
    spec.height = layers[0][0].size.height;
    spec.levels = static_cast<int>(layers[0].size());
    spec.layers = static_cast<int>(layers.size());
    auto image = std::make_shared<gpu::DeviceImage>(device, spec);
    commands.overwrite(*image, gpu::Use::CopyTarget);
    for (int level = 0; level < spec.levels; ++level) {
        const Size size = layers[0][level].size;
        const size_t rowBytes = size_t{4} * size.width;
        const size_t bytes = layers.size() * size.height * rowBytes;
        const gpu::Slice staging = bytes <= 1 << 18 ? commands.scratch(bytes) : commands.staging(bytes);
        std::byte* next = staging.mapped;
        for (const std::vector<Image>& layer : layers) {
            for (int y = 0; y < size.height; ++y, next += rowBytes) {
                std::memcpy(next, layer[level].at(0, spec.shape == gpu::ImageShape::Cube ? y : size.height - 1 - y),
                            rowBytes);
            }
        }
        commands.upload(staging, *image, level);
    }
    commands.use(*image, gpu::Use::Sampled);
    return image;
}

/// Owns the images that belong to no scene.
const std::shared_ptr<const void>& always() {
    static const std::shared_ptr<const void> owner = std::make_shared<const int>(0);
    return owner;
}

/// All four channels hold `valueAt(u, v)`.
template <class ValueAt>
Image tabulate(Size size, const ValueAt& valueAt) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const float value = valueAt((glm::vec2(x, y) + 0.5f) / glm::vec2(size.width, size.height));
            std::fill_n(image.at(x, y), 4, static_cast<uint8_t>(std::lround(255 * std::clamp(value, 0.0f, 1.0f))));
        }
    }
    return image;
}

std::vector<std::vector<Image>> lookupLayers(Lookup lookup) {
    if (lookup == Lookup::Falloff) {
        return {{tabulate({4096, 1},
                          [](glm::vec2 at) { return std::min(5 * (1 - std::sqrt(at.x)), 1.0f) / (1 + 25 * at.x); })}};
    }
    if (lookup == Lookup::Cone) {
        return {{tabulate({256, 256}, [](glm::vec2 at) {
            return 1 - glm::smoothstep(0.8f, 0.995f, glm::length(2.0f * at - 1.0f));
        })}};
    }
    constexpr int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    std::vector<std::vector<Image>> layers;
    layers.reserve(16);
    for (int level = 0; level < 16; ++level) {
        layers.push_back({tabulate({4, 4}, [&](glm::vec2 at) {
            return 15 * bayer[static_cast<int>(4 * at.y)][static_cast<int>(4 * at.x)] < 16 * level ? 1.0f : 0.0f;
        })});
    }
    return layers;
}

void drawScreen(RenderContext& context, gpu::Commands& commands, gpu::DeviceImage& target, const gpu::Layout& layout,
                std::string_view fragment, std::vector<uint32_t> constants, const std::function<void()>& bind) {
    const gpu::TargetFormats formats = commands.beginDrawing({.color = &target, .clearColor = VkClearColorValue{}});
    commands.bindGraphics(context.pipelines.graphics({.layout = layout.handle,
                                                      .vertex = context.shader("screen.vert"),
                                                      .fragment = context.shader(fragment),
                                                      .constants = std::move(constants),
                                                      .targets = formats,
                                                      .depthWrite = false}),
                          layout);
    bind();
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
    commands.endDrawing();
    commands.use(target, gpu::Use::Sampled);
}

}  // namespace

gpu::DeviceImage& uploadStack(RenderContext& context, gpu::Commands& commands,
                              const std::shared_ptr<const ImageStack>& images, TextureKind kind, bool srgb,
                              bool normalMap) {
    const std::shared_ptr<const Texture>& first = images->front();
    const bool movesX = normalMap && first->opaque && kind == TextureKind::Flat;
    if (kind == TextureKind::Flat && !movesX) return context.assets.texture(commands, first, {.srgb = srgb});

    return context.assets.cached<gpu::DeviceImage>(commands, images, fmt::format("{} {}", srgb, movesX), [&] {
        std::vector<std::vector<Image>> layers;
        for (const std::shared_ptr<const Texture>& texture : *images) {
            layers.push_back(kind == TextureKind::Volume ? std::vector{texture->image}
                                                         : buildMipChain(texture->image, {.srgb = srgb}));
        }
        for (Image& level : movesX ? std::span(layers[0]) : std::span<Image>()) {
            for (size_t texel = 0; texel < level.rgba.size(); texel += 4) level.rgba[texel + 3] = level.rgba[texel];
        }
        const VkFormat format = srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
        return uploadLayers(context.device, commands, {.name = first->name, .format = format, .shape = shapeOf(kind)},
                            layers);
    });
}

gpu::DeviceImage& defaultTexture(RenderContext& context, gpu::Commands& commands, std::string_view name,
                                 TextureKind kind, ColorSpace space) {
    glm::vec4 color = name == "lineargray" || name == "lineargrey" ? Color(0.5f) : toWorkingSpace(Color(0.5f), space);
    if (name == "white") color = glm::vec4(1);
    if (name == "black") color = glm::vec4(0);
    if (name == "red") color = {1, 0, 0, 0};
    if (name == "bump") color = {0.5f, 0.5f, 1, 0.5f};
    const std::string form = fmt::format("{} {} {}", color.r, color.b, static_cast<int>(kind));
    return context.assets.cached<gpu::DeviceImage>(commands, always(), form, [&] {
        auto image = std::make_shared<gpu::DeviceImage>(context.device,
                                                        gpu::ImageSpec{.name = "a default texture",
                                                                       .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                                                       .layers = kind == TextureKind::Cube ? 6 : 1,
                                                                       .shape = shapeOf(kind)});
        commands.clear(*image, {{color.r, color.g, color.b, color.a}});
        commands.use(*image, gpu::Use::Sampled);
        return image;
    });
}

gpu::DeviceImage& lookupTexture(RenderContext& context, gpu::Commands& commands, Lookup lookup) {
    return context.assets.cached<gpu::DeviceImage>(
        commands, always(), fmt::format("lookup {}", static_cast<int>(lookup)), [&] {
            const gpu::ImageShape shape = lookup == Lookup::Dither ? gpu::ImageShape::Volume : gpu::ImageShape::Flat;
            return uploadLayers(context.device, commands, {.name = "a lookup table", .shape = shape},
                                lookupLayers(lookup));
        });
}

gpu::DeviceImage& drawProbe(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                            VkDescriptorSet viewSet) {
    constexpr int levels = 7;  // UNITY_SPECCUBE_LOD_STEPS, and one.
    const BackgroundType sky = plan.state->background.type;
    const int side = sky == BackgroundType::Color ? 1 : (sky == BackgroundType::Gradient ? 64 : 128);
    gpu::DeviceImage& probe = context.scratch.image(commands, {.name = "the reflection probe",
                                                               .width = side,
                                                               .height = side,
                                                               .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                                               .levels = side == 1 ? 1 : levels,
                                                               .layers = 6,
                                                               .shape = gpu::ImageShape::Cube});
    if (sky == BackgroundType::Color) {
        commands.clear(probe, {{plan.block.ambient.r, plan.block.ambient.g, plan.block.ambient.b, 1}});
        commands.use(probe, gpu::Use::Sampled);
        return probe;
    }

    std::vector<uint32_t> constants(CONSTANT_COUNT);
    constants[CONSTANT_SKY] = plan.variant[CONSTANT_SKY];
    context.bindKernel(commands, "shaderlab_probe.comp",
                       context.pipelines.layout({viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}}), constants);
    commands.bindSet(0, viewSet);
    std::vector<gpu::Slice> texels;
    for (int level = 0; level < levels; ++level) {
        // The inverse of how Unity_GlossyEnvironment chooses a level.
        const float roughness = (1.7f - std::sqrt(2.89f - 2.8f * static_cast<float>(level) / (levels - 1))) / 1.4f;
        const struct {
            int side;
            float roughness;
        } block{side >> level, std::clamp(roughness, 0.0f, 1.0f)};
        texels.push_back(commands.scratch(sizeof(uint64_t) * 6 * block.side * block.side));
        commands.push(gpu::Descriptors().storage(0, texels.back()));
        commands.pushConstants(block);
        commands.dispatch({block.side, 6 * block.side}, {IMAGE_GROUP, IMAGE_GROUP});
    }
    commands.barrier();
    commands.overwrite(probe, gpu::Use::CopyTarget);
    for (int level = 0; level < levels; ++level) commands.upload(texels[level], probe, level);
    commands.use(probe, gpu::Use::Sampled);
    return probe;
}

gpu::DeviceImage& copyPicture(RenderContext& context, gpu::Commands& commands, gpu::DeviceImage& source,
                              const gpu::ImageSpec& target, RowOrderChange change) {
    gpu::DeviceImage& copy = context.scratch.image(commands, target);
    const bool resizes = source.spec().size() != target.size();
    commands.use(source, gpu::Use::Sampled);
    drawScreen(context, commands, copy, context.pipelines.layout({{{0, combinedSampler}}}), "shaderlab_copy.frag",
               {change == RowOrderChange::TurnOver}, [&] {
                   commands.push(gpu::Descriptors().sampled(
                       0, {source.view(), context.pipelines.sampler({.linear = resizes, .mipmaps = false})}));
               });
    return copy;
}

gpu::DeviceImage& packDepthNormals(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                                   gpu::DeviceImage& depths, gpu::DeviceImage& normals) {
    gpu::DeviceImage& packed =
        context.scratch.image(commands, pictureSpec("the depth and normals", plan.size, VK_FORMAT_R8G8B8A8_UNORM));
    const glm::mat4 shareFromView(glm::mat3(1 / plan.camera.lens.far));
    const glm::mat4 matrices[] = {flippedZ() * plan.camera.viewFromWorld,
                                  shareFromView * glm::inverse(plan.camera.clipFromView)};
    commands.use(depths, gpu::Use::Sampled);
    commands.use(normals, gpu::Use::Sampled);
    drawScreen(context, commands, packed, context.pipelines.layout({{{0, combinedSampler}, {1, combinedSampler}}}),
               "shaderlab_depth_normals.frag", {}, [&] {
                   commands.push(gpu::Descriptors()
                                     .sampled(0, context.fetched(depths.view()))
                                     .sampled(1, context.fetched(normals.view())));
                   commands.pushConstants(matrices);
               });
    return packed;
}

gpu::ImageSpec pictureSpec(std::string name, Size size, VkFormat format) {
    return {std::move(name), size.width, size.height, format,
            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
}

}  // namespace wavereel
