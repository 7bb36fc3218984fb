#include "shaderlab/programs/fixed_function.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxTextureStages = 8;

bool acceptWord(Cursor& in, std::string_view word) {
    if (!isWord(in.peek(), word)) return false;
    in.next();
    return true;
}

/// Takes one of `words`, in any letter case, and gives it in lower case.
std::string takeWord(Cursor& in, std::string_view words) {
    std::string word = lowercase(in.peek().text);
    if (!isAmong(word, lowercase(words))) in.expected(fmt::format("one of: {}", words));
    in.next();
    return word;
}

/// One source of a combiner, such as "one - texture alpha".
std::string combinerSource(Cursor& in) {
    const bool inverts = acceptWord(in, "one");
    if (inverts) in.expect("-");
    std::string source = "wr_" + takeWord(in, "previous primary texture constant");
    if (acceptWord(in, "alpha")) source += ".aaaa";
    return inverts ? fmt::format("(1 - {})", source) : source;
}

std::string combiner(Cursor& in) {
    std::string value = combinerSource(in);
    if (acceptWord(in, "lerp")) {
        Cursor weight(in.peek().is("(") ? in.skipBrackets() : TokenSpan(&in.next(), 1));
        const std::string share = combinerSource(weight);
        value = fmt::format("lerp({}, {}, {}.a)", combinerSource(in), value, share);
    } else {
        if (in.accept("*")) value += " * " + combinerSource(in);
        const bool adds = in.accept("+");
        const bool minus = in.accept("-");
        if (adds || minus) value += fmt::format(" {} {}", adds ? (minus ? "- 0.5 +" : "+") : "-", combinerSource(in));
    }
    const int scale = acceptWord(in, "double") ? 2 : (acceptWord(in, "quad") ? 4 : 1);
    return fmt::format("({} * ({}))", scale, value);
}

/// Turns the commands into the macros of shaders/unity/WavereelFixedFunction.cginc.
class FixedFunctionReader {
public:
    explicit FixedFunctionReader(std::span<const Property> properties) : properties_(properties) {}

    void read(Cursor in) {
        const std::string command = lowercase(in.next().text);
        if (command == "color") macros_["WR_COLOR"] = value(in);
        if (command == "lighting") macros_["WR_LIGHTING"] = isOn(in);
        if (command == "separatespecular") macros_["WR_SEPARATE_SPECULAR"] = isOn(in);
        if (command == "colormaterial") colorMaterial_ = takeWord(in, "AmbientAndDiffuse Emission Off");
        if (command == "material") readMaterial(Cursor(braces(in)));
        if (command == "fog") readFog(Cursor(braces(in)));
        if (command == "bindchannels") readBindings(Cursor(braces(in)));
        if (command == "alphatest") readAlphaTest(in);
        if (command == "settexture") readTexture(in);
    }

    FixedFunctionProgram finish() {
        if (colorMaterial_ == "emission") macros_["WR_EMISSION"] = "wr_mesh.color";
        if (colorMaterial_ == "ambientanddiffuse") macros_["WR_AMBIENT"] = macros_["WR_DIFFUSE"] = "wr_mesh.color";
        std::string text = "#pragma vertex wr_fixedVertex\n#pragma fragment wr_fixedFragment\n";
        if (fogs_) text += "#pragma multi_compile_fog\n";
        for (const auto& [name, type] : uniforms_) text += fmt::format("{} {};\n", type, name);
        for (const auto& [name, value] : macros_) text += fmt::format("#define {} {}\n", name, value);
        return {text + "#include \"WavereelFixedFunction.cginc\"\n", macros_["WR_LIGHTING"] == "1"};
    }

private:
    static TokenSpan braces(Cursor& in) {
        if (!in.peek().is("{")) in.expected("\"{\"");
        return in.skipBrackets();
    }

    static std::string isOn(Cursor& in) { return isAmong(takeWord(in, "On Off True False"), "on true") ? "1" : "0"; }

    std::string property(Cursor& in, std::string_view type) {
        in.expect("[");
        const std::string& name = in.expect(TokenKind::Name, "a property's name").text;
        in.expect("]");
        uniforms_.emplace(name, type);
        return name;
    }

    std::string number(Cursor& in) {
        return in.peek().is("[") ? property(in, "float4") + ".x" : fmt::format("{:#}", parseNumber(in));
    }

    /// A property, or numbers in brackets.
    std::string value(Cursor& in) {
        if (in.peek().is("[")) return property(in, "float4");
        if (!in.accept("(")) return fmt::format("(float4){}", number(in));
        std::vector<std::string> parts{number(in)};
        while (parts.size() < 4 && in.accept(",")) parts.push_back(number(in));
        in.expect(")");
        while (parts.size() < 4) parts.emplace_back(parts.size() == 3 ? "1" : "0");
        return fmt::format("float4({})", fmt::join(parts, ", "));
    }

    void readMaterial(Cursor in) {
        while (!in.done()) {
            const std::string part = takeWord(in, "Diffuse Ambient Specular Emission Shininess");
            macros_["WR_" + uppercase(part)] = value(in);
        }
    }

    /// The scene's fog says how thick it is.
    void readFog(Cursor in) {
        while (!in.done()) {
            if (acceptWord(in, "mode")) {
                fogs_ = !isWord(in.next(), "off");
            } else if (acceptWord(in, "color")) {
                macros_["WR_FOG_COLOR"] = value(in);
            } else {
                in.next();
            }
        }
    }

    /// Only those of texture coordinates change anything.
    void readBindings(Cursor in) {
        while (!in.done()) {
            takeWord(in, "Bind");
            const std::string source = takeWord(in, "vertex normal tangent texcoord texcoord1 color");
            in.expect(",");
            bindings_[lowercase(in.next().text)] =
                source == "normal" ? "float4(wr_mesh.normal, 1)" : "wr_mesh." + source;
        }
    }

    void readAlphaTest(Cursor& in) {
        static const std::map<std::string, std::string_view> operators{
            {"greater", ">"}, {"gequal", ">="}, {"less", "<"}, {"lequal", "<="}, {"equal", "=="}, {"notequal", "!="}};
        const std::string test = takeWord(in, "Off Always Never Greater GEqual Less LEqual Equal NotEqual");
        std::string& passes = macros_["WR_PASSES(alpha)"] = test == "never" ? "false" : "true";
        if (operators.contains(test)) passes = fmt::format("(alpha {} {})", operators.at(test), number(in));
    }

    /// What the vertex function works out for a texture.
    std::string coordinates(const std::string& texture, const std::string& matrix) {
        constexpr std::pair<std::string_view, std::string_view> generators[] = {
            {"objectlinear", "wr_mesh.vertex"},
            {"eyelinear", "float4(wr_inView, 1)"},
            {"spheremap", "wr_sphereMap(wr_reflected)"},
            {"cubereflect", "wr_turnedToWorld(wr_reflected)"},
            {"cubenormal", "wr_turnedToWorld(wr_normal)"}};
        const auto declared = std::ranges::find(properties_, texture, &Property::name);
        std::string source = "wr_mesh.texcoord";
        for (const std::string& target : {std::string("texcoord"), fmt::format("texcoord{}", stages_ - 1)}) {
            if (bindings_.contains(target)) source = bindings_[target];
        }
        std::string place = fmt::format("float4(TRANSFORM_TEX({0}, {1}), {0}.z, 1)", source, texture);
        uniforms_.emplace(texture + "_ST", "float4");
        if (texture == "_GrabTexture") place = "ComputeGrabScreenPos(wr_out.pos)";
        for (const auto& [name, generated] : generators) {
            if (declared != properties_.end() && declared->texGen == name) place = generated;
        }
        return matrix.empty() ? place : fmt::format("wr_transformed({}, {})", matrix, place);
    }

    void readTexture(Cursor& in) {
        if (++stages_ > maxTextureStages)
            failAt(in.peek(), fmt::format("a pass may have at most {} of SetTexture", maxTextureStages));
        const auto declared = std::ranges::find(properties_, in.peek(1).text, &Property::name);
        const bool isCube = declared != properties_.end() && declared->kind == TextureKind::Cube;
        const std::string texture = property(in, isCube ? "TextureCube" : "Texture2D");
        uniforms_.emplace("sampler" + texture, "SamplerState");
        std::string constant = "0";
        std::string matrix;
        std::string color = "(wr_texture * wr_previous)";
        std::string alpha = color;
        for (Cursor body(in.done() ? TokenSpan() : braces(in)); !body.done(); body.accept(";")) {
            const std::string command = takeWord(body, "Combine ConstantColor Matrix");
            if (command == "constantcolor") constant = value(body);
            if (command == "matrix") matrix = property(body, "float4x4");
            if (command != "combine") continue;
            color = alpha = combiner(body);
            if (body.accept(",")) alpha = combiner(body);
        }
        macros_["WR_COORDINATES"] += fmt::format(" float4 at{};", stages_);
        macros_["WR_PLACE_TEXTURES"] += fmt::format(" wr_out.at{} = {};", stages_, coordinates(texture, matrix));
        macros_["WR_COMBINE"] += fmt::format(
            " wr_texture = wr_sampled({0}, sampler{0}, wr_pixel.at{1}); wr_constant = {2};"
            " wr_previous = saturate(float4({3}.rgb, {4}.a));",
            texture, stages_, constant, color, alpha);
    }

    std::span<const Property> properties_;
    std::map<std::string, std::string> uniforms_;  ///< Their types.
    std::map<std::string, std::string> macros_{{"WR_COLOR", "wr_mesh.color"},
                                               {"WR_LIGHTING", "0"},
                                               {"WR_SEPARATE_SPECULAR", "0"},
                                               {"WR_DIFFUSE", "float4(0, 0, 0, 1)"},
                                               {"WR_AMBIENT", "(float4)0"},
                                               {"WR_SPECULAR", "(float4)0"},
                                               {"WR_EMISSION", "(float4)0"},
                                               {"WR_SHININESS", "(float4)0"},
                                               {"WR_FOG_COLOR", "unity_FogColor"},
                                               {"WR_PASSES(alpha)", "true"},
                                               {"WR_COORDINATES", ""},
                                               {"WR_PLACE_TEXTURES", ""},
                                               {"WR_COMBINE", ""}};
    std::map<std::string, std::string> bindings_;  ///< By target, such as "texcoord0".
    std::string colorMaterial_;
    bool fogs_ = true;
    int stages_ = 0;
};

}  // namespace

FixedFunctionProgram fixedFunctionOf(std::span<const TokenSpan> commands, std::span<const Property> properties) {
    FixedFunctionReader reader(properties);
    for (const bool textures : {false, true}) {  // BindChannels may stand after them.
        for (const TokenSpan command : commands) {
            if (isWord(command[0], "settexture") == textures) reader.read(Cursor(command));
        }
    }
    return reader.finish();
}

}  // namespace wavereel::shaderlab
