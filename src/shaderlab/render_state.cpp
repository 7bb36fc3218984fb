#include "shaderlab/render_state.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace wavereel::shaderlab {

StateSettings::StateSettings() {
    const auto start = [&](Setting setting, auto value) { set(setting, {static_cast<float>(value)}); };
    const RenderState state;
    start(Setting::Cull, state.cull);
    start(Setting::ZWrite, state.depthWrite);
    start(Setting::ZTest, state.depthTest);
    start(Setting::ColorMask, state.colorMask);
    start(Setting::SrcColor, state.color.source);
    start(Setting::SrcAlpha, state.alpha.source);
    start(Setting::ReadMask, state.stencilReadMask);
    start(Setting::WriteMask, state.stencilWriteMask);
    start(Setting::CompFront, state.front.comparison);
    start(Setting::CompBack, state.back.comparison);
}

RenderState StateSettings::resolve(const std::function<float(const std::string&)>& valueOfProperty) const {
    const auto number = [&](Setting setting) {
        const Value& value = values_[static_cast<size_t>(setting)];
        return value.property.empty() ? value.number : valueOfProperty(value.property);
    };
    const auto upTo = [&]<class T>(T last, Setting setting, std::string_view command) {
        const float value = number(setting);
        if (!(value >= 0 && value < static_cast<float>(last) + 1)) {
            throw InputError(fmt::format("\"{}\" is {}, but {} takes 0 to {}",
                                         values_[static_cast<size_t>(setting)].property, value, command,
                                         static_cast<int>(last)));
        }
        return static_cast<T>(static_cast<int>(value));
    };
    const auto equation = [&](Setting source, Setting destination, Setting op) {
        return BlendEquation{upTo(BlendFactor::OneMinusSrcAlpha, source, "Blend"),
                             upTo(BlendFactor::OneMinusSrcAlpha, destination, "Blend"),
                             upTo(BlendOp::Max, op, "BlendOp")};
    };
    const auto face = [&](Setting comparison, Setting pass, Setting fail, Setting depthFail) {
        const Comparison test = upTo(Comparison::Always, comparison, "a stencil's Comp");
        if (test == Comparison::Disabled) return StencilFace{};
        const auto op = [&](Setting setting) { return upTo(StencilOp::DecrementWrap, setting, "a stencil operation"); };
        return StencilFace{test, op(pass), op(fail), op(depthFail)};
    };
    return {
        .cull = upTo(CullMode::Back, Setting::Cull, "Cull"),
        .depthWrite = number(Setting::ZWrite) != 0,
        .depthTest = upTo(Comparison::Always, Setting::ZTest, "ZTest"),
        .offsetFactor = number(Setting::OffsetFactor),
        .offsetUnits = number(Setting::OffsetUnits),
        .colorMask = upTo(255, Setting::ColorMask, "ColorMask") & 15,
        .alphaToCoverage = number(Setting::AlphaToMask) != 0,
        .color = equation(Setting::SrcColor, Setting::DstColor, Setting::ColorOp),
        .alpha = equation(Setting::SrcAlpha, Setting::DstAlpha, Setting::AlphaOp),
        .stencilReference = upTo(255, Setting::StencilRef, "a stencil's Ref"),
        .stencilReadMask = upTo(255, Setting::ReadMask, "ReadMask"),
        .stencilWriteMask = upTo(255, Setting::WriteMask, "WriteMask"),
        .front = face(Setting::CompFront, Setting::PassFront, Setting::FailFront, Setting::ZFailFront),
        .back = face(Setting::CompBack, Setting::PassBack, Setting::FailBack, Setting::ZFailBack),
    };
}

}  // namespace wavereel::shaderlab
