// Writes a shader from the input, compiles it, and gives the SPIR-V to all that reads, patches or interprets it. Those
// see only what a compiler has made, which mutated text would seldom reach.

#include <cmath>
#include <cstdlib>

#include <fmt/format.h>
#include <spirv-tools/libspirv.hpp>

#include "fuzzer.hpp"
#include "gpu/shader_cost.hpp"
#include "shaderlab/host/host_program.hpp"
#include "shaderlab/shader.hpp"

namespace {

using namespace wavereel;

using Forms = std::vector<std::string_view>;

// In a form, $ and a letter stand for a form of that letter's list. Each list's first form ends the recursion.
// The list `w` holds what is mostly wrong where a float belongs.
// clang-format off
const std::map<char, Forms> grammar{
    {'f', {"x", "0.5", "0.0", "-3.0", "1e30", "_Number", "$v.x", "$v.w", "$v[$i]", "_List[$i]", "own[$i]", "_Matrix[$i][$i]",
           "pair.a", "$f + $f", "$f - $f", "$f * $f", "$f / $f", "fmod($f, $f)", "-abs($f)", "(float)($i)", "asfloat($i)",
           "($b ? $f : $f)", "min($f, $f)", "clamp($f, $f, $f)", "floor($f)", "round($f)", "dot($v, $v)", "helper($f)",
           "(float)((double)($f) * 2)", "float($f)", "$w"}},
    {'w', {"sin(1, 2)", "pair", "own", "_Texture", "_Matrix", "($v)", "$f++", "~$f", "($f << $f)", "($f, $f)", "($f = $f)",
           "$w.c", "$w.x", "$w[$i]", "$w.Load(0)"}},
    {'i', {"n", "1", "0", "-1", "7", "2147483647", "_Count", "(int)_Whole", "_Counts.y", "pair.b", "(int)($f)", "asint($f)",
           "($i + $i)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "($i << $i)", "($i >> $i)", "($i & $i)",
           "($i | $i)", "(int)((uint)$i / (uint)$i)", "max($i, $i)", "($b ? $i : $i)"}},
    {'b', {"x > 0", "true", "false", "_Flag", "$f < $f", "$f >= $f", "$f != $f", "$i < $i", "$i <= $i", "$i == $i",
           "(uint)$i > (uint)$i", "!($b)", "($b && $b)", "($b || $b)", "any($v > $v)"}},
    {'v', {"v", "_Vector", "_Vectors[$i]", "float4($f, $f, $v.xy)", "$v.wzyx", "($v * ($f))", "($v + $v)", "mul(_Matrix, $v)",
           "tex2Dlod(_Texture, $v)", "min($v, $v)", "((float4)_Counts)", "unity_ObjectToWorld[$i]", "($v > $v ? $v : $v)"}},
    {'s', {"x += v.y;", "$s $s", "$s $s $s", "x = $f;", "n = $i;", "v = $v;", "v.yz = $v.xw;", "v[$i] = $f;", "own[$i] = $f;",
           "pair.b = $i;", "if ($b) { $s }", "if ($b) { $s } else { $s }", "if ($b) return $v;", "STOP($f);",
           "for (int i = $i; i < $i; i++) { x += i; $l }", "for (int i = $i; i > $i && $b; i -= $i) { $l }",
           "for (float t = $f; t <= $f; t += $f) { x += t; $l }", "[unroll] for (uint u = 0; u < 3; ++u) { $l }",
           "for (n = $i; $b; n *= 2) { $l }", "while ($b) { $l }", "do { $l } while (++n < $i);", "while (true) { $l }",
           "switch ($i) { case 0: $s break; case 5: case -2: { $s } break; default: $s break; }"}},
    {'l', {"x *= 0.5;", "$s", "$l $l", "if ($b) break;", "if ($b) continue;", "if ($b) { $l } else { $l }", "break;",
           "switch ($i) { case 1: { $l } break; default: $s break; }"}},
    {'p', {R"(Shader "Fuzz" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float _Number, _List[5]; int _Count; uint _Whole; bool _Flag; int2 _Two; int4 _Counts;
        float4 _Vector, _Vectors[3]; float4x4 _Matrix; sampler2D _Texture;
        struct Pair { float a; int b; };
        float helper(float x) { for (int i = 0; i < _Count; i++) { if (x > 9) return i; x *= 2; } return x; }
        #define BEGIN float x = v.x; int n = _Two.x; float own[3] = {1, 2, 3}; Pair pair = {_Number, 4};
        #define END return v + x + n + own[n] + pair.b;
        #define STOP(value) clip(value)
        float4 frag(float4 v : SV_POSITION) : SV_Target { BEGIN $s $s END }
        #undef STOP
        #define STOP(value) x -= value
        float4 vert(float4 v : POSITION) : SV_POSITION { BEGIN $s END }
        ENDCG } } })"}}};
// clang-format on

/// Each choice of a form takes a byte from the front of `choices`.
std::string write(char kind, std::string_view& choices, int depth = 0) {
    constexpr int deepest = 12;
    const Forms& forms = grammar.at(kind);
    std::string_view form = forms[0];
    if (!choices.empty() && depth < deepest) {
        form = forms[static_cast<uint8_t>(choices[0]) % forms.size()];
        choices.remove_prefix(1);
    }
    std::string text;
    for (size_t at = 0; at < form.size(); ++at)
        text += form[at] == '$' ? write(form[++at], choices, depth + 1) : std::string(1, form[at]);
    return text;
}

std::vector<std::byte> uniformsFor(const shaderlab::Stage& stage, std::string_view input) {
    std::vector<std::byte> uniforms(stage.uniformBytes);
    for (size_t at = 0; at < uniforms.size() && !input.empty(); ++at)
        uniforms[at] = static_cast<std::byte>(input[input.size() - 1 - at % input.size()]);
    return uniforms;
}

void countOperations(const shaderlab::Stage& stage, std::string_view input) {
    std::vector<std::byte> uniforms = uniformsFor(stage, input);
    const std::string_view spirv(reinterpret_cast<const char*>(stage.spirv.data()), 4 * stage.spirv.size());
    const double operations = gpu::operationsOf({.spirv = spirv, .hash = stage.hash},
                                                {{}, [&](uint32_t /*binding*/) { return std::span(uniforms); }});
    require(std::isfinite(operations) && operations >= 0);
}

class EchoingTextures final : public shaderlab::HostTextures {
public:
    glm::vec4 sample(uint32_t /*image*/, uint32_t /*sampler*/, const glm::vec3& at, float level) const override {
        return {at, level};
    }
    glm::vec4 fetch(uint32_t /*image*/, const glm::ivec3& texel, int level) const override { return {texel, level}; }
    glm::ivec3 size(uint32_t /*image*/, int /*level*/) const override { return glm::ivec3(1); }
};

/// Throws InputError for a loop without end.
void runOnHost(const shaderlab::Program& program, std::string_view input) {
    const EchoingTextures textures;
    shaderlab::HostProgram host(program, textures, [](uint32_t vertex) {
        return shaderlab::HostProgram::Attributes{glm::vec4(static_cast<float>(vertex) - 1, 0.5f, 1e30f, 1)};
    });
    const shaderlab::Stage& stage = *program.stages.front();
    const std::vector<std::byte> uniforms = uniformsFor(stage, input);
    host.bind(shaderlab::uniformsBinding(stage.kind), uniforms);
    host.bind(shaderlab::instancesBinding, uniforms);
    host.setPass(glm::mat4(1), 0);
    require(host.clipPosition({0, 1, 2}, {1, 0, 0}).has_value());
}

}  // namespace

void fuzz(std::string_view input) {
    for (const char* variable : {"HOME", "XDG_CACHE_HOME"}) unsetenv(variable);  // So nothing is cached on disk.
    constexpr size_t mostChoices = 96;
    std::string_view choices = input.substr(0, mostChoices);
    Diagnostics diagnostics;
    const auto shader = shaderlab::parseShader(write('p', choices), "fuzz.shader", diagnostics);
    const shaderlab::Pass& pass = shader->drawn().passes.front();

    for (const auto& stage : pass.program({}).stages) countOperations(*stage, input);
    for (const auto& stage : pass.program({.loopCheck = shaderlab::LoopCheck::EarlyTests}).stages) {
        spvtools::SpirvTools validator(SPV_ENV_VULKAN_1_3);
        validator.SetMessageConsumer(
            [](auto, auto, const auto&, const char* message) { fmt::print(stderr, "{}\n", message); });
        require(validator.Validate(stage->spirv));
    }
    runOnHost(pass.program({}), input);
}
