#pragma once

#include <functional>
#include <string>
#include <type_traits>

// The enumerators have Unity's numbers, because a material's property may supply them.

namespace wavereel::shaderlab {

enum class CullMode { Off, Front, Back };
enum class Comparison { Disabled, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
enum class BlendOp { Add, Subtract, ReverseSubtract, Min, Max };
enum class StencilOp { Keep, Zero, Replace, IncrementClamp, DecrementClamp, Invert, IncrementWrap, DecrementWrap };

enum class BlendFactor {
    Zero,
    One,
    DstColor,
    SrcColor,
    OneMinusDstColor,
    SrcAlpha,
    OneMinusSrcColor,
    DstAlpha,
    OneMinusDstAlpha,
    SrcAlphaSaturate,
    OneMinusSrcAlpha,
};

/// A pass's fixed-function state, with Unity's defaults. As in ShaderLab, "less" and a negative offset mean nearer.
template <template <class> class Value>
struct FixedFunction {
    struct BlendEquation {
        Value<BlendFactor> source = BlendFactor::One;
        Value<BlendFactor> destination = BlendFactor::Zero;
        Value<BlendOp> op = BlendOp::Add;

        bool operator==(const BlendEquation&) const = default;
    };

    struct StencilFace {
        Value<Comparison> comparison = Comparison::Always;
        Value<StencilOp> pass = StencilOp::Keep;
        Value<StencilOp> fail = StencilOp::Keep;
        Value<StencilOp> depthFail = StencilOp::Keep;

        bool operator==(const StencilFace&) const = default;
    };

    Value<CullMode> cull = CullMode::Back;
    Value<bool> depthWrite = true;
    Value<Comparison> depthTest = Comparison::LessEqual;
    Value<float> offsetFactor = 0;
    Value<float> offsetUnits = 0;
    Value<int> colorMask = 15;  ///< Red is 8, green 4, blue 2 and alpha 1.
    Value<bool> alphaToCoverage = false;
    BlendEquation color;
    BlendEquation alpha;
    Value<int> stencilReference = 0;
    Value<int> stencilReadMask = 255;
    Value<int> stencilWriteMask = 255;
    StencilFace front;
    StencilFace back;

    bool operator==(const FixedFunction&) const = default;
};

/// The state for one material.
using RenderState = FixedFunction<std::type_identity_t>;

/// A value as the text gives it: a number, or `[_Property]`.
struct Setting {
    template <class Number>
    Setting(Number value) : number(static_cast<float>(value)) {}

    float number;
    std::string property;
};

template <class>
using AsSetting = Setting;

/// The state as the text gives it.
struct StateSettings : FixedFunction<AsSetting> {
    /// Throws InputError, with no location, if a property's value means nothing to its setting.
    RenderState resolve(const std::function<float(const std::string&)>& valueOfProperty) const;
};

}  // namespace wavereel::shaderlab
