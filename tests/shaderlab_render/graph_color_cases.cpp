// The Artistic nodes, and the inputs that are constants.

#include <cmath>

#include "shaderlab_render/graph_cases.hpp"

namespace wavereel::test::graphs {
namespace {

constexpr vec3 orange{0.8f, 0.5f, 0.2f};  // Its hue is 30 degrees.
constexpr vec3 orangeAsHsv{1 / 12.0f, 0.75f, 0.8f};

vec3 decoded(vec3 color) {
    return pow((color + 0.055f) / 1.055f, vec3(2.4f));
}

vec3 whiteBalanced(vec3 color, float temperature, float tint) {
    const float t1 = temperature * 10 / 6;
    const float x = 0.31271f - t1 * (t1 < 0 ? 0.1f : 0.05f);
    const float y = 2.87f * x - 3 * x * x - 0.27509507f + tint * 10 / 6 * 0.05f;
    const vec3 white{x / y, 1, (1 - x - y) / y};
    const vec3 cones =
        white * glm::mat3(0.7328f, 0.4296f, -0.1624f, -0.7036f, 1.6975f, 0.0061f, 0.003f, 0.0136f, 0.9834f);
    const glm::mat3 toCones(0.390405f, 0.549941f, 0.00892632f, 0.0708416f, 0.963172f, 0.00135775f, 0.0231082f,
                            0.128021f, 0.936245f);
    return (color * toCones * vec3(0.949237f, 1.03542f, 1.08728f) / cones) * inverse(toCones);
}

/// In the order of the node's list.
std::vector<float> blendsOf(float base, float blend) {
    const float screened = 1 - 2 * (1 - base) * (1 - blend);
    const float multiplied = 2 * base * blend;
    const bool isDark = blend < 0.5f;
    return {1 - (1 - blend) / base,
            std::min(blend, base),
            std::abs(blend - base),
            base / (1 - blend),
            base / blend,
            blend + base - multiplied,
            isDark ? multiplied : screened,
            blend >= 1 - base ? 1.0f : 0.0f,
            std::max(blend, base),
            base + blend - 1,
            base + blend,
            isDark ? std::max(base + 2 * blend - 1, 0.0f) : std::min(base + 2 * (blend - 0.5f), 1.0f),
            blend + 2 * base - 1,
            base * blend,
            1 - std::abs(1 - blend - base),
            base <= 0.5f ? multiplied : screened,
            isDark ? std::min(2 * blend, base) : std::max(2 * (blend - 0.5f), base),
            1 - (1 - blend) * (1 - base),
            isDark ? multiplied + base * base * (1 - 2 * blend)
                   : std::sqrt(base) * (2 * blend - 1) + 2 * base * (1 - blend),
            base - blend,
            base < 0.5f ? 1 - (1 - blend) / (2 * base) : blend / (2 * (1 - base)),
            blend};
}

}  // namespace

void addAdjustmentCases(NodeCases& cases) {
    const auto adjusted = [&](const char* node, std::vector<Port> ports, const std::string& settings = "") {
        ports.insert(ports.end(), {in("In", orange), out(3)});
        return cases.add(node, ports, settings);
    };
    cases.expect(
        adjusted("ChannelMixer", {},
                 R"("m_ChannelMixer": {"outRed": {"x": 0, "y": 2, "z": 0}, "outGreen": {"x": 1, "y": 0, "z": 1},
                                                "outBlue": {"x": 0, "y": 0, "z": -1}})"),
        vec3(1, 1, -0.2f));
    const float midpoint = std::pow(0.5f, 2.2f);
    cases.expect(adjusted("Contrast", {in("Contrast", 2)}), (orange - midpoint) * 2.0f + midpoint);
    cases.expect(adjusted("Hue", {in("Offset", 120)}), vec3(0.2f, 0.8f, 0.5f));
    cases.expect(adjusted("Hue", {in("Offset", -1 / 3.0)}, field("m_HueMode", 1)), vec3(0.5f, 0.2f, 0.8f));
    const float luma = dot(orange, vec3(0.2126729f, 0.7151522f, 0.072175f));
    cases.expect(adjusted("Saturation", {in("Saturation", 0.25)}), luma + 0.25f * (orange - luma));
    for (const float warmth : {-0.4f, 0.5f}) {
        cases.expect(adjusted("WhiteBalance", {in("Temperature", warmth), in("Tint", 0.2)}),
                     whiteBalanced(orange, warmth, 0.2f));
    }
    cases.expect(cases.add("InvertColors", {dynamic("In", orange)}, R"("m_RedChannel": true, "m_BlueChannel": true)"),
                 vec3(0.2f, 0.5f, 0.8f));
    cases.expect(cases.add("ChannelMask", {dynamic("In", orange)}, field("m_ChannelMask", 6)), vec3(0, 0.5f, 0.2f));
    cases.expect(cases.add("ChannelMask", {dynamic("In", orange)}, field("m_ChannelMask", -1)), orange);

    const vec3 near = orange + vec3(0, 0.3f, 0.4f);
    cases.expect(
        adjusted("ReplaceColor", {in("From", near), in("To", vec3(1)), in("Range", 0.4), in("Fuzziness", 0.4)}),
        mix(vec3(1), orange, 0.25f));
    cases.expect(cases.add("ColorMask",
                           {in("In", orange), in("MaskColor", near), in("Range", 0.4), in("Fuzziness", 0.4), out(1)}),
                 0.75);
    cases.expect(cases.add("FadeTransition",
                           {out(1, "Fade"), in("NoiseValue", 0.3), in("FadeValue", 0.6), in("FadeContrast", 2)}),
                 0.4);
    cases.expectEverywhere(cases.add("Dither", {dynamic("In", 1), unwired("ScreenPosition", "ScreenPosition")}),
                           [](Pixel at) {
                               constexpr int thresholds[] = {1, 9, 3, 11, 13, 5, 15, 7, 4, 12, 2, 10, 16, 8, 14, 6};
                               const glm::ivec2 pixel(at.uv * float{casesSide});
                               return 1 - thresholds[pixel.x % 4 * 4 + pixel.y % 4] / 17.0;
                           });

    const vec3 spaces[] = {orange, decoded(orange), orangeAsHsv};
    for (int from = 0; from < 3; ++from) {
        for (int to = 0; to < 3; ++to) {
            cases.expect(cases.add("ColorspaceConversion", {in("In", spaces[from]), out(3)},
                                   fmt::format(R"("m_Conversion": {{"from": {}, "to": {}}})", from, to)),
                         spaces[to]);
        }
    }
}

void addBlendCases(NodeCases& cases) {
    const vec4 base{0.2f, 0.3f, 0.7f, 0.9f};
    const vec4 blend{0.35f, 0.8f, 0.1f, 0.6f};
    for (size_t mode = 0; mode < blendsOf(0.5f, 0.5f).size(); ++mode) {
        vec4 full;
        for (int part = 0; part < 4; ++part) full[part] = blendsOf(base[part], blend[part])[mode];
        cases.expect(cases.add("Blend", {dynamic("Base", base), dynamic("Blend", blend), in("Opacity", 0.75)},
                               field("m_BlendMode", mode)),
                     mix(base, full, 0.75f));
    }
    cases.expect(cases.add("Blend", {dynamic("Base", base), dynamic("Blend", blend)}, field("m_BlendMode", 13)),
                 base * blend);
}

void addNormalCases(NodeCases& cases) {
    const vec3 a{0.6f, 0, 0.8f};
    const vec3 b{0.36f, 0.48f, 0.8f};
    const std::vector<Port> both{in("A", a), in("B", b), out(3)};
    cases.expect(cases.add("NormalBlend", both), normalize(vec3(vec2(a) + vec2(b), a.z * b.z)));
    const vec3 t = a + vec3(0, 0, 1);
    const vec3 u = b * vec3(-1, -1, 1);
    cases.expect(cases.add("NormalBlend", both, field("m_BlendMode", 1)), t / t.z * dot(t, u) - u);
    cases.expect(cases.add("NormalReconstructZ", {in("In", vec2(b)), out(3)}), b);
    cases.expect(cases.add("NormalStrength", {in("In", b), in("Strength", 0.5), out(3)}), vec3(0.18f, 0.24f, 0.9f));
    cases.expect(cases.add("NormalStrength", {in("In", b), in("Strength", 2), out(3)}), vec3(0.72f, 0.96f, 0.8f));
    const std::vector<Port> packed{in("In", vec4(0.68f, 0.74f, 0.25f, 1)), out(3)};
    cases.expect(cases.add("NormalUnpack", packed), b);
    cases.expect(cases.add("NormalUnpack", packed, field("m_NormalMapSpace", 1)), vec3(0.36f, 0.48f, -0.5f));

    // The height rises by 1/4 a unit along x, and by 1/8 along y.
    const Wire height = cases.function("Out = 2 * UV.x + UV.y;", {unwired("UV", "UV"), out(1)});
    for (const int inWorld : {0, 1}) {
        cases.expect(cases.add("NormalFromHeight", {in("In", "Vector1", height), in("Strength", 2), out(3)},
                               field("m_OutputSpace", inWorld)),
                     normalize(vec3(-0.5f, -0.25f, inWorld ? -1 : 1)));
    }
}

void addConstantCases(NodeCases& cases) {
    for (const Numbers& value : {Numbers(-1.5), Numbers(vec2(1, 2)), Numbers(orange), Numbers(vec4(orange, 7))})
        cases.expect(cases.constant(value), value);
    cases.expect(cases.add("Vector1", {out(1)}, stored(3)), 3);
    cases.expect(cases.add("Integer", {out(1)}, stored(-4)), -4);
    cases.expect(cases.add("Slider", {out(1)}, stored(vec3(0.3f, -1, 2))), 0.3);
    cases.expect(cases.add("Color", {out(4)}, R"("m_Color": {"color": {"r": 0.8, "g": 0.5, "b": 0.2, "a": 0.4}})"),
                 vec4(orange, 0.4f));
    cases.expect(cases.add("Color", {out(4)},
                           fmt::format(R"("m_SGVersion": 1, "m_Color": {{"mode": 1, "color": {}}})",
                                       Numbers(decoded(orange)).json("rgba"))),
                 orange);
    const double constants[] = {M_PI, 2 * M_PI, (1 + std::sqrt(5)) / 2, M_E, M_SQRT2};
    for (int index = 0; index < 5; ++index)
        cases.expect(cases.add("Constant", {out(1)}, field("m_constant", index)), constants[index]);

    const double dielectrics[] = {0.0375, 0.03, 0.02, 0.018, 0.04, 1 / 9.0};
    for (int index = 0; index < 6; ++index) {
        cases.expect(
            cases.add("DielectricSpecular", {out(1)},
                      fmt::format(R"("m_Material": {{"type": {}, "range": 0.25, "indexOfRefraction": 2}})", index)),
            dielectrics[index], 1e-4f);
    }
    const vec3 metals[] = {{560, 570, 580}, {972, 960, 915}, {913, 921, 925}, {1000, 766, 336}, {955, 637, 538},
                           {550, 556, 554}, {660, 609, 526}, {542, 497, 449}, {662, 655, 634},  {672, 637, 585}};
    for (int index = 0; index < 10; ++index)
        cases.expect(cases.add("MetalReflectance", {out(3)}, field("m_Material", index)), metals[index] / 1000.0f);

    for (const double kelvin : {800, 3000, 9000}) {
        const double cooled = std::pow(kelvin, -1.5);
        const vec3 bytes(56100000 * cooled + 148,
                         kelvin > 6500 ? 35200000 * cooled + 184 : 100.04 * std::log(kelvin) - 623.6,
                         194.18 * std::log(kelvin) - 1448.6);
        cases.expect(cases.add("Blackbody", {in("Temperature", kelvin), out(3)}),
                     clamp(bytes, 0.0f, 255.0f) / 255.0f * static_cast<float>(std::min(kelvin / 1000, 1.0)));
    }

    const Wire camera = cases.add("Camera", {out(1, "Orthographic"), out(1, "Width"), out(1, "Height")});
    cases.expect(camera, 1);
    for (const char* half : {"Width", "Height"}) cases.expect(cases.output(camera, half), 4);

    cases.expect(cases.property("Vector1", "_Number", stored(2.5)), 2.5);
    cases.expect(cases.property("Vector2", "_Pair", stored(vec4(1, 2, 3, 4))), vec2(1, 2));
    cases.expect(cases.property("Boolean", "_Switch", R"("m_Value": true)"), true);
    cases.expect(cases.property("Color", "_Tint", R"("m_Value": )" + Numbers(orange).json("rgba")), orange);
    cases.expect(cases.property("Vector1", "_Unexposed", stored(4) + R"(, "m_GeneratePropertyBlock": false)"), 4);
    cases.expectProduct(cases.property("Matrix2", "_Turn", ""), vec2(1, 0), vec2(1, 5));
    cases.settings = {"materials.m.properties._Turn=[[1, 2, 3, 4], [5, 6, 7, 8], [0, 0, 0, 0], [0, 0, 0, 0]]"};
}

void addGradientCases(NodeCases& cases) {
    const auto sampled = [&](int mode, double time) {
        const Wire gradient = cases.add("Gradient", {out("Gradient")}, field("m_SerializableMode", mode) + R"(,
            "m_SerializableColorKeys": [{"x": 0, "y": 0, "z": 0, "w": 0.2}, {"x": 1, "y": 1, "z": 1, "w": 0.6},
                                        {"x": 1, "y": 0, "z": 0, "w": 0.8}],
            "m_SerializableAlphaKeys": [{"x": 1, "y": 0}, {"x": 0, "y": 1}])");
        return cases.add("SampleGradient", {in("Gradient", "GradientInput", gradient), in("Time", time), out(4)});
    };
    cases.expect(sampled(0, 0.1), vec4(0, 0, 0, 0.9f));
    cases.expect(sampled(0, 0.3), vec4(0.25f, 0.25f, 0.25f, 0.7f));
    cases.expect(sampled(0, 0.7), vec4(1, 0.5f, 0.5f, 0.3f));
    cases.expect(sampled(0, 2), vec4(1, 0, 0, 0));
    cases.all.back().node = "Gradient";
    cases.expect(sampled(1, 0.3), vec4(1, 1, 1, 0));
    cases.expect(sampled(2, 0.4), vec4(0.125f, 0.125f, 0.125f, 0.6f));  // Lightness is a cube root.

    const Port own = unwired("Gradient", "GradientInput", R"("m_Value": {"m_NumColorKeys": 2, "m_NumAlphaKeys": 2,
        "key0": {"r": 1, "g": 0, "b": 0, "a": 0}, "key1": {"r": 0, "g": 0, "b": 1, "a": 1},
        "ctime0": 0, "ctime1": 32768, "atime0": 0, "atime1": 65535})");
    cases.expect(cases.add("SampleGradient", {own, in("Time", 0.125), out(4)}), vec4(0.75f, 0, 0.25f, 0.125f));
}

}  // namespace wavereel::test::graphs
