#pragma once

#include <array>
#include <functional>
#include <string>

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

struct BlendEquation {
    BlendFactor source = BlendFactor::One;
    BlendFactor destination = BlendFactor::Zero;
    BlendOp op = BlendOp::Add;

    auto operator<=>(const BlendEquation&) const = default;
};

struct StencilFace {
    Comparison comparison = Comparison::Always;
    StencilOp pass = StencilOp::Keep;
    StencilOp fail = StencilOp::Keep;
    StencilOp depthFail = StencilOp::Keep;

    auto operator<=>(const StencilFace&) const = default;
};

/// A pass's fixed-function state for one material. As in ShaderLab, "less" and a negative offset mean nearer.
struct RenderState {
    CullMode cull = CullMode::Back;
    bool depthWrite = true;
    Comparison depthTest = Comparison::LessEqual;
    float offsetFactor = 0;
    float offsetUnits = 0;
    int colorMask = 15;  ///< Red is 8, green 4, blue 2 and alpha 1.
    bool alphaToCoverage = false;
    BlendEquation color;
    BlendEquation alpha;
    int stencilReference = 0;
    int stencilReadMask = 255;
    int stencilWriteMask = 255;
    StencilFace front;
    StencilFace back;

    bool blends() const { return color != BlendEquation{} || alpha != BlendEquation{}; }
    bool usesStencil() const { return front != StencilFace{} || back != StencilFace{}; }
    auto operator<=>(const RenderState&) const = default;
};

enum class Setting {
    Cull,
    ZWrite,
    ZTest,
    OffsetFactor,
    OffsetUnits,
    ColorMask,
    AlphaToMask,
    SrcColor,
    DstColor,
    ColorOp,
    SrcAlpha,
    DstAlpha,
    AlphaOp,
    StencilRef,
    ReadMask,
    WriteMask,
    CompFront,
    PassFront,
    FailFront,
    ZFailFront,
    CompBack,
    PassBack,
    FailBack,
    ZFailBack,
    Count,
};

/// The state as the text gives it: each setting is a number, or `[_Property]`.
class StateSettings {
public:
    struct Value {
        float number = 0;
        std::string property;
    };

    /// Unity's defaults.
    StateSettings();

    void set(Setting setting, Value value) { values_[static_cast<size_t>(setting)] = std::move(value); }

    /// Throws InputError, with no location, if a property's value means nothing to its setting.
    RenderState resolve(const std::function<float(const std::string&)>& valueOfProperty) const;

private:
    std::array<Value, static_cast<size_t>(Setting::Count)> values_;
};

}  // namespace wavereel::shaderlab
