#include "render/plan/shaderlab/shader_items.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include "core/half_float.hpp"
#include "render/plan/materials.hpp"
#include "render/plan/mirrors.hpp"
#include "render/plan/probes.hpp"
#include "render/plan/programs.hpp"
#include "render/plan/receivers.hpp"
#include "render/plan/shaderlab/alpha_test.hpp"
#include "render/plan/shaderlab/pass_state.hpp"
#include "render/plan/shaderlab/textures.hpp"
#include "render/plan/simulations.hpp"
#include "render/plan/texture_cameras.hpp"

namespace wavereel {
namespace {

using shaderlab::TextureKind;

static_assert(static_cast<int>(shaderlab::Attribute::Uv2) == ATTRIBUTE_UV2 &&
              static_cast<int>(shaderlab::Attribute::Color) == ATTRIBUTE_COLOR &&
              static_cast<int>(shaderlab::LightKind::Point) == static_cast<int>(LightType::Point));

constexpr std::array<VkShaderStageFlagBits, shaderlab::stageNames.size()> stageBits{
    VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
    VK_SHADER_STAGE_GEOMETRY_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};

LightType lightTypeOf(const ViewPlan& plan, const ShaderDraw& draw) {
    return draw.light.value_or(-1) < 0 ? LightType::Directional : plan.state->lights[*draw.light].type;
}

uint32_t shadowKindOf(const ViewPlan& plan, const ShaderDraw& draw) {
    return draw.receivesShadows && draw.light.value_or(-1) >= 0 ? plan.maps.lights[*draw.light].kind : 0;
}

shaderlab::Lighting lightingOf(const ViewPlan& plan, const ShaderDraw& draw) {
    shaderlab::Lighting lighting{static_cast<shaderlab::LightKind>(lightTypeOf(plan, draw)),
                                 shadowKindOf(plan, draw) != 0};
    for (int other = 0; draw.light && other < std::ssize(plan.state->lights); ++other) {
        if (other == *draw.light) continue;
        lighting.hasOthers = true;
        lighting.othersShadowed |= draw.receivesShadows && plan.maps.lights[other].kind != 0;
    }
    return lighting;
}

/// Null unless the batch has one, and it is the batch's own material that is drawn.
const TextureState* lightmapOf(const DrawBatch& batch, const ShaderDraw& draw) {
    return draw.projector < 0 && batch.material->lightmap.texture ? &batch.material->lightmap : nullptr;
}

/// By binding. Stages that share a buffer lay it out alike.
std::map<uint32_t, const shaderlab::BufferLayout*> buffersOf(const shaderlab::Program& program) {
    std::map<uint32_t, const shaderlab::BufferLayout*> layouts;
    for (const std::shared_ptr<const shaderlab::Stage>& stage : program.stages) {
        for (const shaderlab::BufferLayout& layout : stage->buffers) layouts.emplace(layout.binding, &layout);
    }
    return layouts;
}

Size sizeOf(const TextureSource& source) {
    if (const auto* stored = std::get_if<StoredTexture>(&source)) return stored->layers[0]->image.size;
    const auto* picture = std::get_if<gpu::ImageSpec>(&source);
    return picture != nullptr ? picture->size() : Size{1, 1};
}

}  // namespace

void SharedPictures::share(const std::string& sampler, const gpu::ImageSpec& picture, Filter filter, Wrap wrap) {
    pictures_[sampler] = {.source = picture, .sampler = samplerFor(wrap, wrap, filter)};
    sizes_.setTextureSize(sampler, picture.size());
}

const TextureBinding* SharedPictures::find(const std::string& sampler) const {
    const auto found = pictures_.find(sampler);
    return found == pictures_.end() ? nullptr : &found->second;
}

ShaderItems::ShaderItems(ViewPlan& plan, const ViewSettings& settings)
    : plan_(plan),
      checksLoops_(settings.checksLoops),
      textureCamera_(settings.textureCamera),
      drawsData_(textureCamera_ != nullptr && textureCamera_->format == CameraFormat::Half && !settings.isReflection),
      cameras_(plan.state->shaders ? plan.state->shaders->cameras : settings.earlierCameras) {}

const shaderlab::Program& ShaderItems::compile(const DrawBatch& batch, const ShaderDraw& draw) const {
    constexpr const char* fogKeywords[] = {nullptr, "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"};
    shaderlab::Variant variant{.keywords = draw.pass.mode->keywordsUnder(lightingOf(plan_, draw)),
                               .gamma = plan_.state->colorSpace == ColorSpace::Gamma,
                               .depthOnly = draw.depthOnly,
                               .isSky = draw.isSky,
                               .behindCut = draw.behindCut};
    if (const char* fog = fogKeywords[draw.isSky ? 0 : static_cast<int>(plan_.state->fog.mode)])
        variant.keywords.insert(fog);
    if (lightmapOf(batch, draw) != nullptr) variant.keywords.insert("LIGHTMAP_ON");
    variant.keywords.insert(draw.material.keywords.begin(), draw.material.keywords.end());
    const shaderlab::Program& program = draw.pass.program(variant);
    if (!checksLoops_ || program.loops.empty()) return program;
    const bool writesCoverage = draw.material.stateOf(draw.pass).alphaToCoverage;
    variant.loopCheck = writesCoverage ? shaderlab::LoopCheck::LateTests : shaderlab::LoopCheck::EarlyTests;
    return draw.pass.program(variant);
}

DrawItem ShaderItems::make(const DrawBatch& batch, const ShaderDraw& draw) {
    if (!scene_) {  // Most views have no such item.
        scene_ = sceneUniforms(plan_);
        viewpoint_ = viewUniforms(plan_.camera.lens.worldFromView, plan_.camera.clipFromView, plan_.size.height);
    }
    const shaderlab::Program& compiled = compile(batch, draw);
    Resources& resources = plan_.resources.emplace_back();
    DrawItem item = DrawItem::of(batch);
    item.resources = &resources;
    applyState(draw.material.stateOf(draw.pass), item);
    if (!compiled.givesColor) item.state.blend.channels = 0;
    // The maps may be what is being drawn.
    if (!draw.depthOnly) item.constants[CONSTANT_SHADOW_KINDS] = shadowKindOf(plan_, draw);
    item.constants[CONSTANT_FLAGS] =
        (plan_.constants[CONSTANT_FLAGS] & (FLAG_HARMONICS | FLAG_COOKIES)) | (probeFlagsOf(plan_, batch) & FLAG_BOXED);
    if (draw.receivesShadows && !plan_.maps.tiles.empty())
        item.constants[CONSTANT_FLAGS] |=
            (plan_.constants[CONSTANT_FLAGS] & FLAG_MULTISAMPLED) | receiverFlagsOf(plan_, batch);
    item.constants[CONSTANT_DARK_LIGHTS] = darkSlotsOf(plan_, batch);

    UniformValues own;
    limitOutput(draw, item, own);
    if (compiled.reads("wr_MeshCenter"))
        addMeshUniforms(batch.object->particles ? batch.bounds : batch.object->mesh->bounds, own);
    if (draw.projector >= 0) addProjectorUniforms(plan_, draw.projector, own);
    for (const shaderlab::TextureSlot& slot : compiled.textures) {
        TextureBinding& texture = resources.textures.emplace_back(findTexture(batch, draw, slot, own));
        texture.binding = shaderlab::firstTextureBinding + static_cast<uint32_t>(resources.textures.size()) - 1;
        own.setTextureSize(slot.name, sizeOf(texture.source));
    }
    const bool multisampled = (plan_.constants[CONSTANT_FLAGS] & FLAG_MULTISAMPLED) != 0 && !draw.isSky;
    item.program = &programOf(compiled, draw, Filtering::of(resources.textures, multisampled));

    const auto [material, isNew] = materials_.try_emplace(&draw.material);
    if (isNew) {
        material->second = materialUniforms(draw.material, plan_);
        for (const auto& [name, texture] : draw.material.textures) {
            if (const auto picture = cameraPicture(texture.camera))
                material->second.setTextureSize(name, picture->size());
        }
    }
    const UniformValues* viewpoint = draw.viewpoint != nullptr ? draw.viewpoint : &viewpoint_;
    resources.buffers.push_back(placementsOf(batch));
    if (checksLoops_ && !compiled.loops.empty()) {
        resources.loopAlarm = {shaderlab::loopAlarmBinding, draw.material.shader->name,
                               compiled.loops.rbegin()->second};
    }
    for (const std::shared_ptr<const shaderlab::Stage>& stage : compiled.stages) {
        resources.buffers.push_back(packUniforms(
            *stage, {&own, lightOf(batch, draw), viewpoint, &pictures.sizes(), &material->second, &*scene_}));
    }
    for (const auto& [binding, layout] : buffersOf(compiled)) {
        const std::string& name = compiled.buffers[binding - shaderlab::firstBufferBinding];
        BufferBinding& packed = buffers_[{&draw.material, layout}];
        if (!packed.bytes) packed = packBuffer(*layout, name, material->second);
        resources.buffers.push_back(packed);
    }
    return item;
}

const DrawProgram& ShaderItems::programOf(const shaderlab::Program& compiled, const ShaderDraw& draw,
                                          const Filtering& filtering) {
    const DrawProgram*& program = programs_[{&compiled, filtering}];
    if (program != nullptr) return *program;
    const std::string_view shaderName = draw.material.shader->name;
    std::vector<gpu::ShaderStage> stages;
    std::vector<gpu::Binding> bindings{{shaderlab::instancesBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    for (const std::shared_ptr<const shaderlab::Stage>& stage : compiled.stages) {
        const std::string_view spirv(reinterpret_cast<const char*>(stage->spirv.data()), 4 * stage->spirv.size());
        stages.push_back({stageBits[static_cast<size_t>(stage->kind)], spirv, stage->hash,
                          shaderName.empty() ? "unnamed" : shaderName});
        // Each sees only its own. Mesa 22's lavapipe corrupts its memory where a stage branches on its third block.
        const VkShaderStageFlags readers = VkShaderStageFlags{stages.back().kind} | VK_SHADER_STAGE_COMPUTE_BIT;
        bindings.push_back({.index = shaderlab::uniformsBinding(stage->kind), .stages = readers});
    }
    stages.back() = filteredStage(stages.back(), filtering);
    for (uint32_t index = 0; index < compiled.textures.size(); ++index) {
        bindings.push_back(textureAt(shaderlab::firstTextureBinding + index));
    }
    for (const auto& [binding, layout] : buffersOf(compiled))
        bindings.push_back({binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    if (checksLoops_ && !compiled.loops.empty()) {
        bindings.push_back({shaderlab::loopAlarmBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    }
    program =
        &plan_.programs.emplace_back(DrawProgram{.code = {std::move(stages), {viewBindings(), bindings}, meshInputs()},
                                                 .pass = &draw.pass.where,
                                                 .primitivesEach = compiled.primitivesEach});
    return *program;
}

const DrawProgram& ShaderItems::repainting(const DrawProgram& program) {
    return withFragmentStage(program, builtInStage("repaint.frag"));
}

const DrawProgram& ShaderItems::testingAlpha(const DrawProgram& program) {
    return withFragmentStage(program, alphaTestedStage(program.code.stages.back()));
}

const DrawProgram& ShaderItems::withFragmentStage(const DrawProgram& program, const gpu::ShaderStage& fragment) {
    const DrawProgram*& changed = changedPrograms_[{&program, fragment.hash}];
    if (changed != nullptr) return *changed;
    std::vector<gpu::ShaderStage> stages = program.code.stages;
    stages.back() = fragment;
    changed =
        &plan_.programs.emplace_back(DrawProgram{.code = {std::move(stages), program.code.sets, program.code.inputs},
                                                 .pass = program.pass,
                                                 .primitivesEach = program.primitivesEach});
    return *changed;
}

/// Each copy's worldFromObject and its inverse. An effect's quad has no place, and lies as it is.
BufferBinding ShaderItems::placementsOf(const DrawBatch& batch) {
    BufferBinding& buffer = placements_[&batch];
    if (buffer.bytes) return buffer;
    std::vector<glm::mat4> matrices(2 * size_t{batch.copyCount}, glm::mat4(1));
    for (size_t copy = 0; copy < batch.copyCount && !batch.object->worldFromObject.empty(); ++copy) {
        const glm::mat4 worldFromObject = glm::transpose(glm::mat4(plan_.draws.copies[batch.firstCopy + copy]));
        std::ranges::copy(placementOf(worldFromObject), &matrices[2 * copy]);
    }
    return buffer = {shaderlab::instancesBinding, bufferOf<glm::mat4>(matrices), true};
}

const UniformValues* ShaderItems::lightOf(const DrawBatch& batch, const ShaderDraw& draw) {
    if (!draw.light) return nullptr;
    if (draw.pass.mode->lights == shaderlab::PassLights::Array) {
        const auto [entry, isNew] = lightArrays_.try_emplace(darkSlotsOf(plan_, batch));
        if (isNew) entry->second = lightArrayUniforms(plan_, entry->first);
        return &entry->second;
    }
    const auto [entry, isNew] = lights_.try_emplace(*draw.light);
    if (isNew) entry->second = lightUniforms(plan_, *draw.light);
    return &entry->second;
}

void ShaderItems::limitOutput(const ShaderDraw& draw, DrawItem& item, UniformValues& own) const {
    const float largest = draw.range.value_or(largestHalf);
    const bool isData = draw.range || (draw.isEffect ? plan_.space == ColorSpace::Linear : drawsData_);
    const bool covers = plan_.transparent && !draw.isEffect && !item.state.alphaToCoverage;
    const Coverage coverage = covers ? keepCoverageInAlpha(item.state.blend) : Coverage::OwnAlpha;
    own.set("wr_LeastColor", isData ? glm::vec4(-largest) : glm::vec4(0, 0, 0, coverage == Coverage::Full));
    own.set("wr_MostColor", glm::vec4(glm::vec3(largest), isData ? largest : 1));
    own.set("wr_LightCovers", glm::vec4(coverage == Coverage::Brightness));
}

TextureBinding ShaderItems::findTexture(const DrawBatch& batch, const ShaderDraw& draw,
                                        const shaderlab::TextureSlot& slot, UniformValues& own) {
    if (slot.samplerOnly) return {.sampler = samplerNamed(slot.name)};
    const bool flat = slot.kind == TextureKind::Flat;
    if (const TextureBinding* shared = flat ? pictures.find(slot.name) : nullptr) {
        read_.insert(slot.name);
        return *shared;
    }

    static const ShaderTextureState unset;
    const auto found = draw.material.textures.find(slot.name);
    const ShaderTextureState& given = found != draw.material.textures.end() ? found->second : unset;
    const shaderlab::Property* property = draw.material.shader->findProperty(slot.name);
    const ColorSpace space = plan_.state->colorSpace;
    const auto sampled = [&](TextureSource source, bool clamps) {
        const Wrap wrap = given.wrap.value_or(clamps || draw.projector >= 0 ? Wrap::Clamp : Wrap::Repeat);
        gpu::SamplerSpec sampler = samplerFor(wrap, given.wrapV.value_or(wrap), given.filter);
        if (!given.mipmaps) sampler.mipmaps = sampler.anisotropic = false;
        return TextureBinding{.source = std::move(source), .sampler = sampler};
    };
    if (given.images && (slot.kind != TextureKind::Cube || given.images->size() == 6)) {
        const bool normalMap = isNormalMap(property);
        StoredTexture stored =
            givenTexture(given.images, slot.kind, given.srgb && space == ColorSpace::Linear, normalMap);
        if (flat) stored.mips.coverageCutoff = given.coverageCutoff;
        return sampled(sourceOf(std::move(stored)), false);
    }
    refuseOwnPicture(batch, draw, given);
    if (const auto picture = flat ? cameraPicture(given.camera) : std::nullopt) return sampled(*picture, true);
    if (flat && slot.name == "_ReflectionTex" && !draw.depthOnly && showsReflection(plan_, batch))
        return sampled(requestReflection(plan_, batch, false), true);
    if (const auto table = lookupTable(slot, lightTypeOf(plan_, draw) == LightType::Spot)) return *table;
    if (slot.kind == TextureKind::Cube && !draw.isSky &&
        (slot.name == "unity_SpecCube0" || slot.name == "unity_SpecCube1")) {
        addProbeUniforms(plan_, batch, own);
        return {.source = requestCube(plan_, batch), .sampler = {}};
    }
    if (const TextureState* lightmap = lightmapOf(batch, draw); lightmap && flat && slot.name == "unity_Lightmap") {
        const glm::mat3x2& place = lightmap->sampleFromUv;
        own.set("unity_LightmapST", glm::vec4(place[0].x, place[1].y, place[2]));
        own.set("unity_Lightmap_HDR", glm::vec4(batch.material->lightmapIntensity, 1, 0, 0));
        const gpu::SamplerSpec sampler = samplerFor(lightmap->wrapU, lightmap->wrapV, lightmap->filter);
        return {.source = sourceOf(StoredTexture::of(lightmap->texture, {.srgb = space == ColorSpace::Linear})),
                .sampler = sampler};
    }
    return sampled(defaultTexture(property != nullptr ? property->defaultTexture : "", slot.kind, space), false);
}

/// What shows a camera's picture is harmless behind that camera's back, and where only its depth is drawn.
void ShaderItems::refuseOwnPicture(const DrawBatch& batch, const ShaderDraw& draw,
                                   const ShaderTextureState& given) const {
    if (textureCamera_ == nullptr || given.camera != textureCamera_->name || draw.depthOnly) return;
    if (!Frustum(plan_.camera.clipFromWorld).touches(batch.bounds)) return;
    const std::string cure = draw.projector < 0 ? R"(give the camera "layers" that leave that object out)"
                                                : fmt::format(R"(have the projector "{}" "ignore" that object's layer)",
                                                              plan_.state->projectors[draw.projector].name);
    throw InputError(given.where, fmt::format(R"(the camera "{}" would read its own picture while it draws "{}"; {})",
                                              given.camera, batch.object->name, cure));
}

std::optional<gpu::ImageSpec> ShaderItems::cameraPicture(const std::string& name) const {
    const auto camera = std::ranges::find(cameras_, name, &TextureCameraState::name);
    return camera == cameras_.end() ? std::nullopt
                                    : std::optional(textureOf(*camera, plan_.state->colorSpace, plan_.isDeep));
}

}  // namespace wavereel
