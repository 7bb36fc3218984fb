#include "shaderlab/graph/graph_shader.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/graph/function_writer.hpp"
#include "shaderlab/graph/surface.hpp"

namespace wavereel::shaderlab::graph {
namespace {

std::string indented(std::string_view lines) {
    std::string text;
    while (!lines.empty()) {
        const std::string_view line = takeField(lines, '\n');
        text += fmt::format("{}{}\n", line.empty() ? "" : "    ", line);
    }
    return text;
}

std::string braced(std::string_view head, std::string_view lines) {
    return fmt::format("{} {{\n{}}}\n", head, indented(lines));
}

/// `pragmas` are lines, without their "#pragma".
std::string passOf(std::string_view mode, std::string_view commands, std::string_view pragmas) {
    std::string text = fmt::format("Tags {{ \"LightMode\" = \"{}\" }}\n{}HLSLPROGRAM\n", mode, commands);
    while (!pragmas.empty()) text += fmt::format("#pragma {}\n", takeField(pragmas, '\n'));
    return "\n" + braced("Pass", text + "ENDHLSL\n");
}

std::string passesOf(const Surface& surface) {
    const std::string blend = surface.blend.empty() ? "" : fmt::format("Blend {}\n", surface.blend);
    if (surface.material == Material::Fullscreen)
        return passOf("SRPDefaultUnlit", blend, "vertex Vert\nfragment GraphFragment");

    const std::string stages = "vertex GraphVertex\nfragment GraphFragment\nmulti_compile_fog\n";
    const bool isLit = surface.material == Material::Lit;
    std::string text;
    if (!surface.isBuiltIn) {
        text = passOf("UniversalForward", blend,
                      stages + (isLit ? "multi_compile _ _MAIN_LIGHT_SHADOWS\nmulti_compile _ _ADDITIONAL_LIGHTS\n"
                                        "multi_compile _ _ADDITIONAL_LIGHT_SHADOWS\nmulti_compile _ LIGHTMAP_ON"
                                      : ""));
    } else {
        text = passOf("ForwardBase", blend, stages + "multi_compile_fwdbase");
        const std::string_view source = surface.blend.starts_with("SrcAlpha") ? "SrcAlpha" : "One";
        if (isLit)
            text += passOf("ForwardAdd", fmt::format("Blend {} One, Zero One\nZWrite Off\n", source),
                           stages + "multi_compile_fwdadd_fullshadows");
    }
    if (surface.castsShadows)
        text += passOf("ShadowCaster", "ZTest LEqual\nZWrite On\n",
                       "vertex GraphVertex\nfragment GraphShadow\nmulti_compile GRAPH_SHADOW");
    return text;
}

std::string tagsOf(const Surface& surface) {
    std::string tags = surface.isBuiltIn ? "" : R"("RenderPipeline" = "UniversalPipeline" )";
    if (surface.material != Material::Fullscreen) {
        const bool blends = surface.transparent;
        tags += fmt::format(R"("RenderType" = "{}" "Queue" = "{}" )", blends ? "Transparent" : "Opaque",
                            blends ? "Transparent" : (surface.clips ? "AlphaTest" : "Geometry"));
    }
    if (surface.material == Material::Sprite) tags += R"("PreviewType" = "Plane" )";
    return fmt::format("Tags {{ {}}}\n", tags);
}

/// Writes the two functions that a graph's stages are, and the shader around them.
class ShaderWriter {
public:
    ShaderWriter(const Graph& graph, const std::filesystem::path& path, GraphFiles& assets, Diagnostics& diagnostics)
        : graph_(graph),
          name_(inOneLine(path.stem())),
          surface_(surfaceOf(graph, path, diagnostics)),
          declarations_(graph, std::filesystem::absolute(path).lexically_normal().parent_path(), assets, diagnostics),
          subGraphs_(assets, diagnostics) {}

    GraphShader run() {
        const std::string vertex = surface_.material == Material::Fullscreen ? "" : vertexFunction();
        const std::string fragment = fragmentFunction();
        const std::string program =
            fmt::format("{}#include \"WavereelGraph.hlsl\"\n{}{}{}\n#include \"WavereelGraphPasses.hlsl\"\n",
                        preamble(fragment), declarations_.globals(), vertex, fragment);
        const std::string subShader = fmt::format("{}{}\nHLSLINCLUDE\n{}ENDHLSL\n{}", tagsOf(surface_), surface_.state,
                                                  program, passesOf(surface_));
        return {braced(fmt::format("Shader \"Shader Graphs/{}\"", name_),
                       braced("Properties", declarations_.properties()) + braced("SubShader", subShader)),
                declarations_.extras()};
    }

private:
    const Port* blockNamed(const std::string& name) const {
        const auto found = graph_.outputs.find(name);
        return found == graph_.outputs.end() ? nullptr : &found->second;
    }

    std::string vertexFunction() {
        FunctionWriter writer(graph_, declarations_, subGraphs_);
        std::string results;
        for (const std::string part : {"Position", "Normal", "Tangent"}) {
            const Port* port = blockNamed("VertexDescription." + part);
            if (port != nullptr && graph_.slotAt(*port).source)
                results += fmt::format("OUT.{}OS = {};\n", lowercase(part), writer.block(*port, {Form::Vector, 3}));
        }
        constexpr std::string_view stage = "VertexDescription.";
        for (const auto& [name, port] : graph_.outputs) {
            const size_t end = name.find('#');  // A custom interpolator's width follows.
            if (!name.starts_with(stage) || end == std::string::npos) continue;
            interpolators_.push_back(interpolatorField(name.substr(stage.size(), end - stage.size())));
            results += fmt::format("OUT.{} = {};\n", interpolators_.back(), writer.block(port, {Form::Vector, 4}));
        }
        return "\n" + braced("void DescribeVertex(GraphInput IN, inout GraphInput OUT)", writer.statements() + results);
    }

    std::string fragmentFunction() {
        FunctionWriter writer(graph_, declarations_, subGraphs_);
        std::string results;
        if (const Port* both = blockNamed("SurfaceDescription.SpriteColor"))
            results =
                fmt::format("OUT.BaseColor = {0}.rgb;\nOUT.Alpha = {0}.a;\n", writer.block(*both, {Form::Vector, 4}));
        for (const std::string& name : surface_.blocks) {
            const bool isScalar = isAmong(name, "Metallic Smoothness Occlusion Alpha AlphaClipThreshold");
            const Port* port = blockNamed("SurfaceDescription." + name);
            if (port == nullptr || (name.starts_with("Normal") && !graph_.slotAt(*port).source)) continue;
            results += fmt::format("OUT.{} = {};\n", name, writer.block(*port, {Form::Vector, isScalar ? 1 : 3}));
        }
        return "\n" +
               braced("void DescribeSurface(GraphInput IN, inout GraphSurface OUT)", writer.statements() + results);
    }

    /// What the includes need to know.
    std::string preamble(const std::string& fragment) const {
        const auto reads = [&](const std::string& start) { return fragment.find("IN." + start) != std::string::npos; };
        std::string text;
        for (const std::string& macro : surface_.macros) text += fmt::format("#define {} 1\n", macro);
        if (surface_.material == Material::Fullscreen) {
            if (reads("position")) text += "#define GRAPH_READS_DEPTH 1\n";
            if (reads("normal")) text += "#define GRAPH_READS_NORMALS 1\n";
            return text + "#include \"Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl\"\n";
        }
        std::string carried;
        std::string custom;
        for (const std::string field : {"uv0", "uv1", "uv2", "uv3", "color"}) {
            if (reads(field) || (field == "color" && surface_.material == Material::Sprite))
                carried += fmt::format(" Each({})", field);
        }
        for (const std::string& field : interpolators_) custom += fmt::format(" Each({})", field);
        if (!custom.empty()) text += fmt::format("#define GRAPH_INTERPOLATORS(Each){}\n", custom);
        return text + fmt::format("#define GRAPH_VARYINGS(Each){}\n", carried);
    }

    const Graph& graph_;
    std::string name_;
    Surface surface_;
    Declarations declarations_;
    SubGraphs subGraphs_;
    std::vector<std::string> interpolators_;
};

}  // namespace

GraphShader translateGraph(const std::filesystem::path& path, InputFiles& inputs, Diagnostics& diagnostics) {
    GraphFiles assets(path, inputs);
    const Graph graph = parseGraph(assets.read(path), path);
    return ShaderWriter(graph, path, assets, diagnostics).run();
}

GraphShader translateGraphText(std::string_view text, const std::string& fileName, Diagnostics& diagnostics) {
    InputFiles none;
    GraphFiles assets({}, none);
    const Graph graph = parseGraph(text, fileName);
    return ShaderWriter(graph, fileName, assets, diagnostics).run();
}

}  // namespace wavereel::shaderlab::graph
