#include "shaderlab/render_state.hpp"

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel::shaderlab {

RenderState StateSettings::resolve(const std::function<float(const std::string&)>& valueOfProperty) const {
    const auto number = [&](const Setting& setting) {
        return setting.property.empty() ? setting.number : valueOfProperty(setting.property);
    };
    const auto upTo = [&]<class T>(T last, const Setting& setting, std::string_view command) {
        const float value = number(setting);
        if (!(value >= 0 && value < static_cast<float>(last) + 1)) {
            throw InputError(fmt::format("\"{}\" is {}, but {} takes 0 to {}", setting.property, value, command,
                                         static_cast<int>(last)));
        }
        return static_cast<T>(static_cast<int>(value));
    };
    const auto equation = [&](const BlendEquation& blend) -> RenderState::BlendEquation {
        return {upTo(BlendFactor::OneMinusSrcAlpha, blend.source, "Blend"),
                upTo(BlendFactor::OneMinusSrcAlpha, blend.destination, "Blend"),
                upTo(BlendOp::Max, blend.op, "BlendOp")};
    };
    const auto face = [&](const StencilFace& stencil) -> RenderState::StencilFace {
        const Comparison test = upTo(Comparison::Always, stencil.comparison, "a stencil's Comp");
        if (test == Comparison::Disabled) return {};
        const auto op = [&](const Setting& each) {
            return upTo(StencilOp::DecrementWrap, each, "a stencil operation");
        };
        return {test, op(stencil.pass), op(stencil.fail), op(stencil.depthFail)};
    };
    return {
        .cull = upTo(CullMode::Back, cull, "Cull"),
        .depthWrite = number(depthWrite) != 0,
        .depthTest = upTo(Comparison::Always, depthTest, "ZTest"),
        .offsetFactor = number(offsetFactor),
        .offsetUnits = number(offsetUnits),
        .colorMask = upTo(255, colorMask, "ColorMask") & 15,
        .alphaToCoverage = number(alphaToCoverage) != 0,
        .color = equation(color),
        .alpha = equation(alpha),
        .stencilReference = upTo(255, stencilReference, "a stencil's Ref"),
        .stencilReadMask = upTo(255, stencilReadMask, "ReadMask"),
        .stencilWriteMask = upTo(255, stencilWriteMask, "WriteMask"),
        .front = face(front),
        .back = face(back),
    };
}

}  // namespace wavereel::shaderlab
