#include "render/compute/kernels.hpp"

#include "core/once_map.hpp"
#include "gpu/program_needs.hpp"
#include "render/plan/programs.hpp"
#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

static_assert(CONSTANT_SAMPLES == CONSTANT_COUNT && CONSTANT_TARGET < std::tuple_size_v<gpu::Constants>);

std::vector<gpu::Binding> kernelBindings() {
    std::vector<gpu::Binding> bindings = materialBindings();
    bindings.push_back({BATCH_BINDING});
    for (uint32_t index = MESH_BINDING; index < TARGET_BINDING; ++index) {
        bindings.push_back({index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    }
    bindings.push_back({TARGET_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE});
    // Mesa 22.3's lavapipe hands a compute push to any graphics stages named too, and counts set 0's samplers twice
    // for them. That overruns its 32 slots, and the next draw crashes.
    for (gpu::Binding& binding : bindings) binding.stages = VK_SHADER_STAGE_COMPUTE_BIT;
    return bindings;
}

uint32_t targetFormatOf(const ViewPlan& plan) {
    switch (plan.colorFormat) {
        case VK_FORMAT_R8G8B8A8_UNORM: return TARGET_BYTES;
        case VK_FORMAT_R8G8B8A8_SRGB: return TARGET_SRGB_BYTES;
        case VK_FORMAT_R16G16B16A16_UNORM: return TARGET_SHORTS;
        default: return TARGET_HALVES;
    }
}

gpu::Constants constantsAmong(const DrawItem& item, std::initializer_list<int> ids) {
    gpu::Constants constants{};
    for (const int id : ids) constants[id] = item.constants[id];
    return constants;
}

/// Finding what is visible needs a material only for its holes.
gpu::Constants coverageConstants(const DrawItem* item) {
    if (item == nullptr || !isCutout(*item)) return {};
    return constantsAmong(*item, {CONSTANT_BLEND, CONSTANT_FLAGS, CONSTANT_TEXTURES, CONSTANT_SECOND_UVS,
                                  CONSTANT_PREMULTIPLIED, CONSTANT_COMBINES});
}

gpu::Constants withoutWaves(gpu::Constants constants) {
    constants[CONSTANT_WAVE_COUNT] = constants[CONSTANT_WAVE_TYPES] = 0;
    return constants;
}

}  // namespace

std::string Kernels::lacks(const gpu::PhysicalDevice& device) {
    // The others ask for no more than these do.
    for (const char* kernel :
         {"scan.comp", "merge.comp", "classify.comp", "shade.comp", "blend.comp", "resolve.comp"}) {
        std::string lacks = gpu::lacksFor(device, *Kernels().specOf(kernel).program);
        if (!lacks.empty()) return lacks;
    }
    return "";
}

Kernels::Kernels(const ViewPlan& plan)
    : depthOnly_(false), samples_(static_cast<uint32_t>(plan.passes[0].samples)), targetFormat_(targetFormatOf(plan)) {}

gpu::PipelineSpec Kernels::specOf(std::string_view kernel, gpu::Constants constants, bool usesDepths) const {
    static OnceMap<std::string_view, gpu::Program> programs;
    const auto make = [&] { return gpu::Program({builtInStage(kernel)}, {viewBindings(), kernelBindings()}); };
    constants[CONSTANT_SAMPLES] = samples_;
    constants[CONSTANT_USES_DEPTHS] = usesDepths;
    constants[CONSTANT_TARGET] = targetFormat_;
    return {&programs.get(kernel, make), constants};
}

gpu::PipelineSpec Kernels::displace(const DrawItem& item) const {
    return specOf("displace.comp", constantsAmong(item, {CONSTANT_WAVE_COUNT, CONSTANT_WAVE_TYPES}));
}

gpu::PipelineSpec Kernels::scan(const DrawItem& item) const {
    return specOf(depthOnly_ ? "scan_depth.comp" : "scan.comp", coverageConstants(&item));
}

gpu::PipelineSpec Kernels::merge(const DrawItem* cutout) const {
    return specOf(depthOnly_ ? "merge_depth.comp" : "merge.comp", coverageConstants(cutout));
}

gpu::PipelineSpec Kernels::classify(const ViewPlan& plan) const {
    return specOf("classify.comp", plan.sky ? plan.sky->constants : gpu::Constants{}, !plan.blended().empty());
}

gpu::PipelineSpec Kernels::shade(const DrawItem& item) const {
    return specOf("shade.comp", withoutWaves(item.constants));
}

gpu::PipelineSpec Kernels::blend(const DrawItem& item) const {
    return specOf("blend.comp", withoutWaves(item.constants), item.state.depthWrite);
}

}  // namespace wavereel
