#include "render/compute/kernels.hpp"

#include "core/once_map.hpp"
#include "gpu/program_needs.hpp"
#include "render/compute/item_traits.hpp"
#include "render/plan/linking.hpp"
#include "render/plan/programs.hpp"
#include "shaderlab/program.hpp"
#include "shaderlab/spirv/loop_check.hpp"
#include "shaders/layers/layers.h"
#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

static_assert(CONSTANT_PACKS_SHORTS >= CONSTANT_COUNT && CONSTANT_SAMPLES > CONSTANT_PACKS_SHORTS);
static_assert(CONSTANT_BLENDING < std::tuple_size_v<gpu::Constants>);
static_assert(shaderlab::loopAlarmBinding < ITEM_BINDING);

/// With the kernels' own bindings after an item's.
gpu::Program kernelProgram(const gpu::ShaderStage& kernel, std::vector<gpu::Binding> bindings) {
    bindings.insert(bindings.end(), {{ITEM_BINDING}, {PASS_BINDING}});
    for (uint32_t index = MESH_BINDING; index < TARGET_BINDING; ++index) {
        bindings.push_back({index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    }
    bindings.insert(bindings.end(), {{TARGET_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}, textureAt(UNDER_BINDING)});
    // Mesa 22.3's lavapipe hands a compute push to any graphics stages named too, and counts set 0's samplers twice
    // for them. That overruns its 32 slots, and the next draw crashes.
    for (gpu::Binding& binding : bindings) binding.stages = VK_SHADER_STAGE_COMPUTE_BIT;
    return {{kernel}, {viewBindings(), std::move(bindings)}};
}

/// A kernel with one of an item's stages in it.
class LinkedKernel {
public:
    LinkedKernel(std::string_view kernel, const DrawItem& item, const gpu::ShaderStage& stage)
        : spirv_(link(kernel, item, stage)),
          shaderName_(stage.shaderName),
          program_(kernelProgram({VK_SHADER_STAGE_COMPUTE_BIT, bytesOf(spirv_.data(), spirv_.size()),
                                  item.program->code.hash.then(kernel), shaderName_},
                                 item.program->code.sets.back())) {}

    const gpu::Program& program() const { return program_; }

private:
    static std::vector<uint32_t> link(std::string_view kernel, const DrawItem& item, const gpu::ShaderStage& stage) {
        std::vector<uint32_t> linked = linkKernel(builtInStage(kernel).spirv, functionOf(stage).spirv);
        // The stage's loops use up the rounds that the device allows the kernel's.
        return item.resources->loopAlarm ? shaderlab::withLoopCheck(linked, false) : linked;
    }

    std::vector<uint32_t> spirv_;
    std::string shaderName_;
    gpu::Program program_;
};

/// `kernel` must be a literal.
const gpu::Program& linkedProgram(std::string_view kernel, const DrawItem& item, const gpu::ShaderStage& stage) {
    static OnceMap<std::pair<std::string_view, Hash>, std::unique_ptr<LinkedKernel>> kernels;
    const auto make = [&] { return std::make_unique<LinkedKernel>(kernel, item, stage); };
    return kernels.get({kernel, item.program->code.hash}, make)->program();
}

const gpu::Program& withFragmentStage(std::string_view kernel, const DrawItem& item) {
    return linkedProgram(kernel, item, item.program->code.stages.back());
}

uint32_t targetFormatOf(VkFormat color) {
    switch (color) {
        case VK_FORMAT_R8G8B8A8_UNORM: return TARGET_BYTES;
        case VK_FORMAT_R8G8B8A8_SRGB: return TARGET_SRGB_BYTES;
        case VK_FORMAT_R16G16B16A16_UNORM: return TARGET_SHORTS;
        case VK_FORMAT_R32G32B32A32_SFLOAT:
        case VK_FORMAT_R32_SFLOAT: return TARGET_FLOAT;
        default: return TARGET_HALVES;
    }
}

/// The first field takes the lowest bits.
template <class... Fields>
uint32_t packed(int bitsEach, Fields... fields) {
    uint32_t word = 0;
    int shift = -bitsEach;
    ((word |= static_cast<uint32_t>(fields) << (shift += bitsEach)), ...);
    return word;
}

gpu::Constants constantsAmong(const DrawItem& item, std::initializer_list<int> ids) {
    gpu::Constants constants{};
    for (const int id : ids) constants[id] = item.constants[id];
    return constants;
}

/// Finding what is visible needs a material only for its holes.
gpu::Constants coverageConstants(const DrawItem& item) {
    if (!isCutout(item)) return {};
    return constantsAmong(item, {CONSTANT_BLEND, CONSTANT_FLAGS, CONSTANT_TEXTURES, CONSTANT_SECOND_UVS,
                                 CONSTANT_ANISOTROPIC, CONSTANT_PREMULTIPLIED, CONSTANT_COMBINES});
}

uint32_t coverageTraits(const DrawItem& item) {
    return traitsOf(item) & (TRAIT_VERTEX_STAGE | TRAIT_CLAMPS_DEPTH);
}

gpu::Constants shadingConstants(const DrawItem& item) {
    const gpu::BlendState& blend = item.state.blend;
    const gpu::StencilState& front = item.state.frontStencil;
    const gpu::StencilState& back = item.state.backStencil;
    gpu::Constants constants = item.constants;
    constants[CONSTANT_WAVE_COUNT] = constants[CONSTANT_WAVE_TYPES] = 0;
    constants[CONSTANT_TESTS] = packed(3, front.compare, front.pass, front.fail, front.depthFail, back.compare,
                                       back.pass, back.fail, back.depthFail, item.state.depthTest);
    constants[CONSTANT_BLENDING] = packed(4, blend.source, blend.target, blend.sourceAlpha, blend.targetAlpha,
                                          blend.operation, blend.alphaOperation, blend.channels);
    return constants;
}

}  // namespace

std::string Kernels::lacks(const gpu::PhysicalDevice& device) {
    // The others ask for no more than these do.
    for (const char* kernel :
         {"scan_cutout.comp", "merge_cutout.comp", "classify.comp", "ordered.comp", "screen.comp"}) {
        std::string lacks = gpu::lacksFor(device, programOf(kernel));
        if (!lacks.empty()) return lacks;
    }
    return "";
}

std::string Kernels::lacks(const gpu::PhysicalDevice& device, const gpu::Program& linked) {
    return gpu::lacksForDescriptors(device, kernelProgram({}, linked.sets.back()));
}

Kernels::Kernels(VkFormat color, int samples, bool packsShorts)
    : hasColor_(true),
      samples_(static_cast<uint32_t>(samples)),
      targetFormat_(targetFormatOf(color)),
      packsShorts_(packsShorts) {}

const gpu::Program& Kernels::programOf(std::string_view kernel) {
    static OnceMap<std::string_view, gpu::Program> programs;
    return programs.get(kernel, [&] { return kernelProgram(builtInStage(kernel), materialBindings()); });
}

gpu::PipelineSpec Kernels::specOf(const gpu::Program& program, gpu::Constants constants, uint32_t traits) const {
    constants[CONSTANT_PACKS_SHORTS] = packsShorts_;
    constants[CONSTANT_SAMPLES] = samples_;
    constants[CONSTANT_TARGET] = targetFormat_;
    constants[CONSTANT_TRAITS] = traits;
    return {&program, constants};
}

gpu::PipelineSpec Kernels::shape(const DrawItem& item) {
    if (isLinked(item)) return {&linkedProgram("vertex.comp", item, item.program->code.stages.front()), item.constants};
    return {&programOf("displace.comp"), constantsAmong(item, {CONSTANT_WAVE_COUNT, CONSTANT_WAVE_TYPES})};
}

gpu::PipelineSpec Kernels::scan(const DrawItem& item) const {
    const char* solid = hasColor_ ? "scan.comp" : "scan_depth.comp";
    const char* cutout = hasColor_ ? "scan_cutout.comp" : "scan_depth_cutout.comp";
    return specOf(programOf(isCutout(item) ? cutout : solid), coverageConstants(item), coverageTraits(item));
}

gpu::PipelineSpec Kernels::merge(const DrawItem* cutout) const {
    if (cutout == nullptr) return specOf(programOf("merge_depth.comp"));
    return specOf(programOf(hasColor_ ? "merge_cutout.comp" : "merge_depth_cutout.comp"), coverageConstants(*cutout));
}

gpu::PipelineSpec Kernels::classify(const DrawItem* sky, bool keepsDepths) const {
    return specOf(programOf("classify.comp"), sky != nullptr ? sky->constants : gpu::Constants{},
                  keepsDepths ? TRAIT_WRITES_DEPTH : 0);
}

gpu::PipelineSpec Kernels::shade(const DrawItem& item) const {
    return specOf(isLinked(item) ? withFragmentStage("shade_linked.comp", item) : programOf("shade.comp"),
                  shadingConstants(item), traitsOf(item));
}

gpu::PipelineSpec Kernels::measure(const DrawItem& item) const {
    return specOf(programOf("measure.comp"), {}, coverageTraits(item));
}

gpu::PipelineSpec Kernels::ordered(const DrawItem& item) const {
    const char* linked = hasColor_ ? "ordered_linked.comp" : "ordered_depth_linked.comp";
    return specOf(isLinked(item) ? withFragmentStage(linked, item) : programOf("ordered.comp"), shadingConstants(item),
                  traitsOf(item));
}

gpu::PipelineSpec Kernels::rank(const DrawItem& item) const {
    gpu::Constants constants{};
    constants[CONSTANT_TESTS] = shadingConstants(item)[CONSTANT_TESTS];
    return specOf(programOf("ordered_rank.comp"), constants);
}

gpu::PipelineSpec Kernels::keep(const DrawItem& item) const {
    return specOf(programOf("ordered_keep.comp"), shadingConstants(item), traitsOf(item));
}

gpu::PipelineSpec Kernels::screen(const DrawItem& item) const {
    return specOf(withFragmentStage("screen.comp", item), shadingConstants(item), traitsOf(item));
}

gpu::PipelineSpec Kernels::accumulate(const ViewPlan& plan, bool sumsExcess) const {
    return specOf(programOf("resolve_sum.comp"), {},
                  (plan.transparent ? TRAIT_TRANSPARENT : 0) | (sumsExcess ? TRAIT_EXCESS : 0) |
                      (plan.keepsLight ? TRAIT_KEEPS_LIGHT : 0));
}

gpu::PipelineSpec Kernels::resolveDepth() const {
    gpu::PipelineSpec spec = resolve();
    spec.constants[CONSTANT_TARGET] = TARGET_DEPTH;
    return spec;
}

}  // namespace wavereel
