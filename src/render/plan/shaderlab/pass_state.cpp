#include "render/plan/shaderlab/pass_state.hpp"

namespace wavereel {
namespace {

VkCompareOp compareOpOf(shaderlab::Comparison comparison) {
    // After "disabled", Unity's are in Vulkan's order.
    if (comparison == shaderlab::Comparison::Disabled) return VK_COMPARE_OP_ALWAYS;
    return static_cast<VkCompareOp>(static_cast<int>(comparison) - 1);
}

VkCompareOp reversed(VkCompareOp op) {
    switch (op) {
        case VK_COMPARE_OP_LESS: return VK_COMPARE_OP_GREATER;
        case VK_COMPARE_OP_LESS_OR_EQUAL: return VK_COMPARE_OP_GREATER_OR_EQUAL;
        case VK_COMPARE_OP_GREATER: return VK_COMPARE_OP_LESS;
        case VK_COMPARE_OP_GREATER_OR_EQUAL: return VK_COMPARE_OP_LESS_OR_EQUAL;
        default: return op;
    }
}

VkBlendFactor blendFactorOf(shaderlab::BlendFactor factor) {
    constexpr VkBlendFactor factors[] = {VK_BLEND_FACTOR_ZERO,
                                         VK_BLEND_FACTOR_ONE,
                                         VK_BLEND_FACTOR_DST_COLOR,
                                         VK_BLEND_FACTOR_SRC_COLOR,
                                         VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                         VK_BLEND_FACTOR_SRC_ALPHA,
                                         VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                         VK_BLEND_FACTOR_DST_ALPHA,
                                         VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                                         VK_BLEND_FACTOR_SRC_ALPHA_SATURATE,
                                         VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA};
    return factors[static_cast<int>(factor)];
}

// Unity numbers these two as Vulkan does.
static_assert(static_cast<int>(shaderlab::BlendOp::Max) == VK_BLEND_OP_MAX);
static_assert(static_cast<int>(shaderlab::StencilOp::DecrementWrap) == VK_STENCIL_OP_DECREMENT_AND_WRAP);

gpu::BlendState blendOf(const shaderlab::RenderState& state) {
    VkColorComponentFlags channels = 0;
    for (int channel = 0; channel < 4; ++channel) channels |= (state.colorMask >> (3 - channel) & 1) << channel;
    return {blendFactorOf(state.color.source),
            blendFactorOf(state.color.destination),
            blendFactorOf(state.alpha.source),
            blendFactorOf(state.alpha.destination),
            static_cast<VkBlendOp>(state.color.op),
            static_cast<VkBlendOp>(state.alpha.op),
            channels};
}

gpu::StencilState stencilOf(const shaderlab::RenderState::StencilFace& face) {
    return {compareOpOf(face.comparison), static_cast<VkStencilOp>(face.pass), static_cast<VkStencilOp>(face.fail),
            static_cast<VkStencilOp>(face.depthFail)};
}

}  // namespace

void applyState(const shaderlab::RenderState& state, DrawItem& item) {
    constexpr VkCullModeFlags cullModes[] = {VK_CULL_MODE_NONE, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_BACK_BIT};
    item.state = {.cull = cullModes[static_cast<int>(state.cull)],
                  .mirrored = item.state.mirrored,
                  .depthTest = reversed(compareOpOf(state.depthTest)),
                  .depthWrite = state.depthWrite,
                  .frontStencil = stencilOf(state.front),
                  .backStencil = stencilOf(state.back),
                  .blend = blendOf(state),
                  .alphaToCoverage = state.alphaToCoverage};
    item.dynamic = {.depthBiasSlope = -state.offsetFactor,
                    .depthBiasUnits = -offsetUnit * state.offsetUnits,
                    .stencilReference = static_cast<uint32_t>(state.stencilReference),
                    .stencilReadMask = static_cast<uint32_t>(state.stencilReadMask),
                    .stencilWriteMask = static_cast<uint32_t>(state.stencilWriteMask)};
}

Coverage keepCoverageInAlpha(gpu::BlendState& blend) {
    if ((blend.channels & ~VkColorComponentFlags{VK_COLOR_COMPONENT_A_BIT}) == 0) {
        blend.channels = 0;
        return Coverage::OwnAlpha;
    }
    blend.channels |= VK_COLOR_COMPONENT_A_BIT;
    blend.alphaOperation = VK_BLEND_OP_ADD;
    const bool ownColor = blend.source == VK_BLEND_FACTOR_ONE || blend.source == VK_BLEND_FACTOR_SRC_ALPHA;
    const bool covers = blend.target == VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA || blend.target == VK_BLEND_FACTOR_ZERO;
    const bool adds = blend.target == VK_BLEND_FACTOR_ONE || blend.target == VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR;
    const bool shows = ownColor && (covers || adds) && blend.operation == VK_BLEND_OP_ADD;
    // Anything else changes what is there already, and so covers nothing new.
    blend.sourceAlpha = shows ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ZERO;
    blend.targetAlpha = shows && covers ? blend.target : VK_BLEND_FACTOR_ONE;
    if (!shows || blend.source != VK_BLEND_FACTOR_ONE) return Coverage::OwnAlpha;
    if (adds) return Coverage::Brightness;
    return blend.target == VK_BLEND_FACTOR_ZERO ? Coverage::Full : Coverage::OwnAlpha;
}

}  // namespace wavereel
