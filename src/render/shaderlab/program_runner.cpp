#include "render/shaderlab/program_runner.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

#include "core/text.hpp"
#include "render/bound_view.hpp"
#include "render/shaderlab/textures.hpp"

namespace wavereel {
namespace {

using shaderlab::TextureKind;

static_assert(static_cast<int>(shaderlab::Attribute::Uv2) == ATTRIBUTE_UV2 &&
              static_cast<int>(shaderlab::Attribute::Color) == ATTRIBUTE_COLOR);

struct PlacementBlock {
    glm::mat4 worldFromObject;
    glm::mat4 objectFromWorld;
};

/// As many as the least storage buffer that Vulkan allows can hold.
constexpr uint32_t mostPlacements = (1 << 27) / sizeof(PlacementBlock);

std::vector<gpu::Binding> bindingsOf(const shaderlab::Program& program) {
    std::vector<gpu::Binding> bindings{{shaderlab::vertexUniformsBinding},
                                       {shaderlab::fragmentUniformsBinding},
                                       {shaderlab::instancesBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    for (uint32_t index = 0; index < program.textures.size(); ++index) {
        bindings.push_back({shaderlab::firstTextureBinding + index, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER});
    }
    return bindings;
}

std::string_view bytesOf(const shaderlab::Stage& stage) {
    return {reinterpret_cast<const char*>(stage.spirv.data()), stage.spirv.size() * sizeof(uint32_t)};
}

/// Unity reads a free-standing sampler's state from words in its name.
gpu::SamplerSpec samplerNamed(const std::string& name) {
    const auto has = [words = lowercase(name)](std::string_view word) { return words.find(word) != std::string::npos; };
    const Wrap wrap = has("clamp") ? Wrap::Clamp : (has("mirror") ? Wrap::Mirror : Wrap::Repeat);
    return samplerFor(wrap, wrap, has("point") ? Filter::Nearest : Filter::Linear);
}

}  // namespace

bool BoundProgram::samples(std::string_view texture) const {
    return program != nullptr && std::ranges::count(program->textures, texture, &shaderlab::TextureSlot::name) > 0;
}

gpu::Slice streamPlacements(gpu::Commands& commands, std::span<const glm::mat3x4> copies) {
    const gpu::Slice slice = commands.scratch(copies.size() * sizeof(PlacementBlock));
    for (size_t index = 0; index < copies.size(); ++index) {
        const glm::mat4 worldFromObject = glm::transpose(glm::mat4(copies[index]));
        const bool flattened = glm::determinant(glm::mat3(worldFromObject)) == 0;
        const PlacementBlock block{worldFromObject, flattened ? glm::mat4(1) : glm::inverse(worldFromObject)};
        std::memcpy(slice.mapped + index * sizeof(block), &block, sizeof(block));
    }
    return slice;
}

ProgramRunner::ProgramRunner(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                             VkDescriptorSet viewSet, CameraPictures cameras)
    : context_(context),
      commands_(commands),
      plan_(plan),
      viewSet_(viewSet),
      cameras_(std::move(cameras)),
      scene_(sceneUniforms(plan)) {}

BoundProgram ProgramRunner::prepare(const ShaderMaterialState& material, const shaderlab::Pass& pass,
                                    shaderlab::Variant variant, const Defaults& defaults) {
    constexpr const char* fogKeywords[] = {nullptr, "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"};
    if (const char* fog = fogKeywords[static_cast<int>(plan_.state->fog.mode)]) variant.keywords.insert(fog);
    if (defaults.owner != nullptr && defaults.owner->lightmap.texture) variant.keywords.insert("LIGHTMAP_ON");
    variant.keywords.insert(material.keywords.begin(), material.keywords.end());
    variant.gamma = plan_.state->colorSpace == ColorSpace::Gamma;
    const shaderlab::Program& program = pass.program(variant);

    const auto [entry, added] = materials_.try_emplace({&material, defaults.wrap});
    BoundMaterial& bound = entry->second;
    if (added) bound.values = materialUniforms(material, plan_);
    for (const shaderlab::TextureSlot& slot : program.textures) {
        const std::string key = slot.key();
        if (!bound.textures.contains(key)) bound.textures[key] = bindTexture(material, slot, defaults, bound.values);
    }
    return {&program, &bound, material.shader->name};
}

gpu::SampledImage ProgramRunner::sampled(gpu::DeviceImage& image, Wrap wrap, Filter filter) {
    return {image.view(), context_.pipelines.sampler(samplerFor(wrap, wrap, filter))};
}

gpu::SampledImage ProgramRunner::bindTexture(const ShaderMaterialState& material, const shaderlab::TextureSlot& slot,
                                             const Defaults& defaults, UniformValues& values) {
    if (slot.samplerOnly)
        return {context_.assets.white(commands_).view(), context_.pipelines.sampler(samplerNamed(slot.name))};

    static const ShaderTextureState unset;
    const auto found = material.textures.find(slot.name);
    const ShaderTextureState& given = found != material.textures.end() ? found->second : unset;
    const shaderlab::Property* property = material.shader->findProperty(slot.name);
    const ColorSpace space = plan_.state->colorSpace;

    gpu::DeviceImage* image = slot.kind == TextureKind::Flat ? cameraPicture(given.camera) : nullptr;
    const Wrap wrap = given.wrap.value_or(image != nullptr ? Wrap::Clamp : defaults.wrap);
    if (given.images && (slot.kind != TextureKind::Cube || given.images->size() == 6)) {
        const bool normalMap = property != nullptr && !property->srgb;
        image = &uploadStack(context_, commands_, given.images, slot.kind, given.srgb && space == ColorSpace::Linear,
                             normalMap);
    }
    if (image == nullptr) {
        if (const std::optional<gpu::SampledImage> builtIn = bindBuiltIn(slot, defaults, values)) return *builtIn;
        image =
            &defaultTexture(context_, commands_, property != nullptr ? property->defaultTexture : "", slot.kind, space);
    }
    values.setTextureSize(slot.name, image->spec().size());
    return sampled(*image, wrap, given.filter);
}

std::optional<gpu::SampledImage> ProgramRunner::bindBuiltIn(const shaderlab::TextureSlot& slot,
                                                            const Defaults& defaults, UniformValues& values) {
    const auto is = [&](std::string_view name, TextureKind kind) { return slot.name == name && slot.kind == kind; };
    if (is("unity_SpecCube0", TextureKind::Cube) || is("unity_SpecCube1", TextureKind::Cube)) {
        if (probe_ == nullptr) probe_ = &drawProbe(context_, commands_, plan_, viewSet_);
        return sampled(*probe_, Wrap::Clamp, Filter::Linear);
    }
    if (is("_LightTexture0", TextureKind::Flat) || is("_LightTextureB0", TextureKind::Flat)) {
        cone_ = sampled(lookupTexture(context_, commands_, Lookup::Cone), Wrap::Clamp, Filter::Linear);
        return sampled(lookupTexture(context_, commands_, Lookup::Falloff), Wrap::Clamp, Filter::Linear);
    }
    if (is("_DitherMaskLOD", TextureKind::Volume)) {
        return sampled(lookupTexture(context_, commands_, Lookup::Dither), Wrap::Repeat, Filter::Nearest);
    }
    if (is("unity_Lightmap", TextureKind::Flat) && defaults.owner != nullptr && defaults.owner->lightmap.texture) {
        const TextureState& lightmap = defaults.owner->lightmap;
        const glm::mat3x2& place = lightmap.sampleFromUv;
        values.set("unity_LightmapST", glm::vec4(place[0].x, place[1].y, place[2]));
        values.set("unity_Lightmap_HDR", glm::vec4(defaults.owner->lightmapIntensity, 1, 0, 0));
        const MipOptions options{.srgb = plan_.state->colorSpace == ColorSpace::Linear};
        return sampled(context_.assets.texture(commands_, lightmap.texture, options), lightmap.wrapU, lightmap.filter);
    }
    return std::nullopt;
}

void ProgramRunner::share(const std::string& name, gpu::DeviceImage& picture, Filter filter) {
    shared_[name] = sampled(picture, Wrap::Clamp, filter);
    sharedSizes_.setTextureSize(name, picture.spec().size());
}

gpu::DeviceImage* ProgramRunner::cameraPicture(const std::string& name) const {
    const auto found = cameras_.find(name);
    return found == cameras_.end() || name.empty() ? nullptr : found->second;
}

void ProgramRunner::draw(const BoundProgram& bound, gpu::GraphicsSpec spec, const Instances& instances,
                         const Circumstances& now) {
    const shaderlab::Program& program = *bound.program;
    std::vector<gpu::Binding> bindings = bindingsOf(program);
    gpu::Descriptors descriptors;
    context_.loops.guard(commands_, program, bound.shaderName, {spec, bindings, descriptors});
    const gpu::Layout& layout = context_.pipelines.layout({viewBindings(), bindings});
    spec.layout = layout.handle;
    spec.inputs.assign(instances.mesh.inputs.begin(), instances.mesh.inputs.end());
    if (spec.vertex == nullptr) spec.vertex = context_.pipelines.shader(bytesOf(*program.vertex));
    if (spec.fragment == nullptr) spec.fragment = context_.pipelines.shader(bytesOf(*program.fragment));

    const auto uniformsOf = [&](const shaderlab::Stage& stage) {
        return streamUniforms(commands_, stage,
                              {now.pass, now.light, now.view, &sharedSizes_, &bound.material->values, &scene_});
    };
    descriptors.uniform(shaderlab::vertexUniformsBinding, uniformsOf(*program.vertex))
        .uniform(shaderlab::fragmentUniformsBinding, uniformsOf(*program.fragment));
    uint32_t binding = shaderlab::firstTextureBinding;
    for (const shaderlab::TextureSlot& slot : program.textures) {
        const auto shared = slot.kind == TextureKind::Flat ? shared_.find(slot.name) : shared_.end();
        const bool cone =
            now.underSpot && slot.name == "_LightTexture0" && slot.kind == TextureKind::Flat && cone_.view != nullptr;
        descriptors.sampled(
            binding++,
            cone ? cone_ : (shared != shared_.end() ? shared->second : bound.material->textures.at(slot.key())));
    }

    commands_.bindGraphics(context_.pipelines.graphics(spec), layout);
    commands_.bindSet(0, viewSet_);
    commands_.pushConstants(shader::PassBlock{.wireColor = now.wireColor});
    commands_.bindVertices(instances.mesh.streams);
    vkCmdBindIndexBuffer(commands_.handle(), instances.mesh.indices.buffer, instances.mesh.indices.offset,
                         VK_INDEX_TYPE_UINT32);
    for (uint32_t first = instances.first, end = first + instances.count; first < end;) {
        const uint32_t base = first - first % mostPlacements;
        const uint32_t stop = std::min(end, base + mostPlacements);
        const gpu::Slice placements =
            instances.placements.part(base * sizeof(PlacementBlock), (stop - base) * sizeof(PlacementBlock));
        commands_.push(gpu::Descriptors(descriptors).storage(shaderlab::instancesBinding, placements));
        vkCmdDrawIndexed(commands_.handle(), 3 * instances.mesh.triangleCount, stop - first, 0, 0, first - base);
        first = stop;
    }
}

}  // namespace wavereel
