#include "render/compute/kernels.hpp"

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

gpu::Program kernel(std::string_view name) {
    return {{builtInStage(name)}, {viewBindings(), kernelBindings()}};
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

Kernels Kernels::forScene(const ViewPlan& plan) {
    Kernels kernels;
    kernels.depthOnly_ = false;
    kernels.samples_ = static_cast<uint32_t>(plan.passes[0].samples);
    kernels.targetFormat_ = targetFormatOf(plan);
    return kernels;
}

gpu::PipelineSpec Kernels::specOf(const gpu::Program& kernel, gpu::Constants constants, bool usesDepths) const {
    constants[CONSTANT_SAMPLES] = samples_;
    constants[CONSTANT_USES_DEPTHS] = usesDepths;
    constants[CONSTANT_TARGET] = targetFormat_;
    return {&kernel, constants};
}

gpu::PipelineSpec Kernels::clear() const {
    static const gpu::Program program = kernel("clear.comp");
    return specOf(program);
}

gpu::PipelineSpec Kernels::displace(const DrawItem& item) const {
    static const gpu::Program program = kernel("displace.comp");
    return specOf(program, constantsAmong(item, {CONSTANT_WAVE_COUNT, CONSTANT_WAVE_TYPES}));
}

gpu::PipelineSpec Kernels::scan(const DrawItem& item) const {
    static const std::array programs{kernel("scan.comp"), kernel("scan_depth.comp")};
    return specOf(programs[depthOnly_], coverageConstants(&item));
}

gpu::PipelineSpec Kernels::merge(const DrawItem* cutout) const {
    static const std::array programs{kernel("merge.comp"), kernel("merge_depth.comp")};
    return specOf(programs[depthOnly_], coverageConstants(cutout));
}

gpu::PipelineSpec Kernels::classify(const ViewPlan& plan) const {
    static const gpu::Program program = kernel("classify.comp");
    return specOf(program, plan.sky ? plan.sky->constants : gpu::Constants{}, !plan.blended().empty());
}

gpu::PipelineSpec Kernels::shade(const DrawItem& item) const {
    static const gpu::Program program = kernel("shade.comp");
    return specOf(program, withoutWaves(item.constants));
}

gpu::PipelineSpec Kernels::measure() const {
    static const gpu::Program program = kernel("measure.comp");
    return specOf(program);
}

gpu::PipelineSpec Kernels::blend(const DrawItem& item) const {
    static const gpu::Program program = kernel("blend.comp");
    return specOf(program, withoutWaves(item.constants), item.state.depthWrite);
}

gpu::PipelineSpec Kernels::resolve(bool summed) const {
    static const std::array programs{kernel("resolve.comp"), kernel("resolve_sum.comp")};
    return specOf(programs[summed]);
}

}  // namespace wavereel
