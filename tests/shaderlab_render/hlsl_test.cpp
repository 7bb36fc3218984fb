// Constructs that the compiler refuses, or takes to mean something else, unless they are respelled.

#include <cmath>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

/// `body` must return `expected`. It sees `one`, a uniform, so that nothing is folded unless it is meant to be.
struct Meaning {
    const char* name;
    const char* body;
    float expected;
    const char* globals = "";
};

const Meaning meanings[] = {
    {"FmodTruncates", "return 1 + fmod(-1.25 * one, one);", 0.75f},
    {"FmodOfConstants", "return 1 + fmod(-1.25, 1);", 0.75f},
    {"RemainderOfConstants", "return 1 + -1.25 % 1.0;", 0.75f},
    {"RemainderOfVectors", "float2 v = float2(-2.25, 3) * one; v %= 1; return 1 + v.x;", 0.75f},
    {"RemainderOfIntegers", "int n = -7 * one; return 1 + (n % 4) / 4.0;", 0.25f},
    {"RemainderInAGlobal", "return part;", 0.75f, "static const float part = 1 + fmod(-1.25, 1);"},
    {"MatrixProductIsPerElement", "float2x2 m = {0.5, one, one, one}; return (m * m)[0][0];", 0.25f},
    {"MatrixProductAssigned", "float3x3 m = 0.5 * one; m *= m; return m._23;", 0.25f},
    {"MulIsTheMatrixProduct",
     "float2x2 m = {0.1, 0.2, 0.3, 0.4}; return mul(m * one, m)[0][1] + mul(m, float2(0, one)).x;", 0.3f},
    {"ZeroCastToAMatrix", "float3x3 m = (float3x3)0; return 0.5 + m[1][1];", 0.5f},
    {"OneCastToAMatrix", "return 0.5 * ((float3x3)1)[0][1];", 0.5f},
    {"ZeroCastToAStruct", "S s = (S)0; return 0.5 + s.m[1][2] + s.n;", 0.5f, "struct S { float3x3 m; int n; };"},
    {"IntegerTimesAssignedAFloat", "int n = 6 * one; n *= 0.5; return n / 4.0;", 0.75f},
    {"IntegerMinusAssignedAFloat", "int2 n = 3 * one; n.y -= 0.5; return n.y / 4.0;", 0.5f},
    {"AUniformDropsItsInitialiser", "return 0.25 + dropped;", 0.25f, "float dropped = 0.5;"},
    {"AConstantKeepsIt", "return kept;", 0.5f, "const float kept = 0.5;"},
    {"AStaticMayCallAFunction", "return value + table[1];", 0.75f,
     "float halved(float x) { return x / 2; } static float value = halved(one); static float table[] = {0, "
     "halved(0.5)};"},
    {"LocalsStartAtZero", "float4 c; float a[3]; if (one > 2) c = 1; c += 0.25; return c + a[(int)one];", 0.25f},
    {"AMissingReturnIsZero", "return 0.5 + partial(one);", 0.5f, "float partial(float x) { if (x > 2) return 1; }"},
    {"AUniformMayBeWritten", "one *= 0.25; return one;", 0.25f},
    {"MatrixSwizzleRead", "float4x4 m = 0; m[1][3] = 0.5 * one; return m._m03_m13_m23.y;", 0.5f},
    {"MatrixSwizzleWritten", "float3x3 m = 0; m._11_23 = float2(0.1, 0.25) * one; m._11_23 += 0.5; return m[1][2];",
     0.75f},
    {"AVectorCondition", "if (float2(one, 1) > 0.5) return 0.5; return 0;", 0.5f},
    {"AVariableNamedTexture", "float texture = 0.5 * one; return texture;", 0.5f},
    {"ATruncatedInoutArgument", "float4 c = one; dim(c); return c.b * c.a;", 0.5f,
     "void dim(inout float3 c) { c *= 0.5; }"},
    {"ALoopVariableAfterItsLoop",
     "for (int n = 0; n < 2; n++) {} float a = n; for (n = 0; n < 3; n++) a += 1; return a / 10;", 0.5f},
    {"ALoopVariableDeclaredTwice",
     "float a = 0; [unroll(2)] for (int n = 0; n < 2; n++) a += 0.1; for (int n = 0; n < 3; n++) a += 0.1; return a;",
     0.5f},
    {"ASwitchOnAFloat", "switch (2 * one) { case 1: return 0; case 2: return 0.5; default: return 1; }", 0.5f},
    {"AColumnMatrix",
     "matrix<float, 2, 1> m = {0.25, 0.5 * one}; m = mul(float2x2(0, 1, 1, 0), m); return m[0][0] + m._21;", 0.75f},
    {"AnOverloadOfAnIntrinsic", "return lerp(0, one, 0.25) + lerp(one, one);", 0.75f,
     "float lerp(float a, float b) { return 0.5; }"},
    {"OverloadsOfHalfAndFloat", "return same(one);", 0.5f,
     "half same(half x) { return x / 2; } float same(float x) { return x / 2; }"},
    {"AFunctionOfOursRedefined", "return Luminance(one.xxx);", 0.25f, "float Luminance(float3 c) { return 0.25; }"},
    {"AStructOfOursRedefined", "appdata_img a; a.mine = 0.5; return a.mine;", 0.5f,
     "struct appdata_img { float mine; };"},
    {"VectorsAreCutShort",
     "return (float2(0.5, 0.25) * float4(one, one, 9, 9)).y + lerp(float4(0, 0, 0, 0), one.xxx, 0.5.xx).y;", 0.75f},
    {"ANegativeBaseSquared", "return pow(-0.5 * one, 2);", 0.25f},
    {"AFallingSmoothstep", "return smoothstep(one, 0, 0.25);", 0.84375f},
    {"ASmoothstepWithEqualEdges", "return smoothstep(0.25, 0.25, one) / 2 + smoothstep(0.25, 0.25, -one);", 0.5f},
    {"AFlatListForAnArrayOfVectors",
     "float3 a[3] = {0, 0, 0, float2(1, 0.25), 0.5 * one, one.xxx}; return a[1].y + a[1].z * a[2].x;", 0.75f},
    {"ALiteralPast32Bits", "return ((uint)one + 0x100000002U) / 4.0;", 0.75f},
    {"IntrinsicsOfMatrices",
     "float2x2 m = lerp(float2x2(1, 0, 0, 1), float2x2(0, 1, 1, 0), one / 4); return abs(-m)[1][1];", 0.75f},
    {"AVariableInItsOwnFirstValue",
     "Pixel o = (Pixel)o; float4 c = (float4)c; float f = max(f, 0.5); return f + c.x + o.uv.x;", 0.5f},
    {"MatricesAreCutShort",
     "float2x2 m = float2x2(0.5, 0, 0, one) * UNITY_MATRIX_M + (float3x3)UNITY_MATRIX_M / 4; return m[0][0];", 0.75f},
    {"SincosSpreadsItsAngle", "float3 s, c; sincos(one - 1, s, c); return s.z + c.y / 2;", 0.5f},
    {"ALargeLiteralAsAFloat", "return 2147483648u * one / 4294967296;", 0.5f},
    {"SaturateOfNan", "return 0.5 + saturate(sqrt(-one));", 0.5f},
    {"BooleansAsNumbers", "return ((one > 0) + (one > 0)) * 0.25 + (one > 2) * (one > 0) + !one - (one && 0);", 0.5f},
    {"AFloatSubscript", "float a[3] = {0, 0.5, 1,}; return a[1.7 * one];", 0.5f},
    {"ASubscriptOutOfBounds", "float a[2] = {0.5, 0.5}; return a[(int)(100000 * one)];", 0.5f},
    {"HalfLiterals", "return 0.25h + 1h / 4 + 0.xxx.x;", 0.5f},
    {"YDerivativeRunsUpwards", "return ddy(i.world.y) + 2 * ddx(i.world.x);", 0.75f},
    {"PackedFloatsRoundTrip", "return DecodeFloatRGBA(round(255 * EncodeFloatRGBA(0.6 * one)) / 255);", 0.6f},
    {"AKeywordInAPlainIf", "if (SECOND) return 1; return FIRST ? 0.5 : 0;", 0.5f, "#pragma multi_compile FIRST SECOND"},
    {"OldNames", "return mul(_World2Object, mul(_Object2World, float4(0.5, 0, 0, 1))).x;", 0.5f},
};

class Hlsl : public ShaderTest, public testing::WithParamInterface<Meaning> {};

TEST_P(Hlsl, MeansWhatItDoesInUnity) {
    writeShader("m", pass(GetParam().body, "", std::string("float one;\n") + GetParam().globals),
                R"(one ("", Float) = 1)");
    EXPECT_THAT(draw().at(0, 0), shows(GetParam().expected));
}

INSTANTIATE_TEST_SUITE_P(, Hlsl, testing::ValuesIn(meanings), [](const auto& each) { return each.param.name; });

class Semantics : public ShaderTest {
protected:
    void writeProgram(const std::string& program, const std::string& commands = "") {
        writeShader("m", "Pass { " + commands +
                             " CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n" +
                             program + "\nENDCG }");
    }

    static glm::vec3 uvOf(float x, float y) { return {x / 8 + 0.5f, y / 8 + 0.5f, 0}; }
    const std::string vertex = "float4 vert(float4 p : POSITION) : POSITION { return UnityObjectToClipPos(p); }\n";
};

TEST_F(Semantics, VaryingsAndAttributesMeetByMeaningNotOrder) {
    writeProgram(R"(struct In { float4 unused : TANGENT; float2 uv : TEXCOORD; float4 p : POSITION; };
        struct Out { float other : TEXCOORD1; float4 p : POSITION; float2 uv : texcoord; float2x2 rows : TEXCOORD2; };
        Out vert(In v) { Out o = {0.9, UnityObjectToClipPos(v.p), v.uv, float2x2(1, 1, 0, 1)}; return o; }
        float4 frag(float2 row : TEXCOORD3, float4 uv : TEXCOORD0, float absent : COLOR) : COLOR { return float4(uv.xy, row.x + absent, 1); })");
    EXPECT_LE(draw().errorFrom(uvOf), 1);
}

TEST_F(Semantics, ASemanticUsedTwiceIsToldApartByName) {
    writeProgram(R"(struct Out { float4 p : POSITION; float other : TEXCOORD0; float2 uv : TEXCOORD0; };
        Out vert(appdata_img v) { Out o = {UnityObjectToClipPos(v.vertex), 0.9, v.texcoord}; return o; }
        float4 frag(Out i) : COLOR { return float4(i.uv, 0, 1); })");
    EXPECT_LE(draw().errorFrom(uvOf), 1);
}

TEST_F(Semantics, AnInoutPosition) {
    writeProgram(R"(void vert(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { p = mul(UNITY_MATRIX_MVP, p); }
        void frag(float2 uv : TEXCOORD0, out float4 color : COLOR) { color = float4(uv, 0, 1); })");
    EXPECT_LE(draw().errorFrom(uvOf), 1);
}

TEST_F(Semantics, ThePixelsPositionRunsUpwardsAndItsWIsTheDepth) {
    writeProgram(vertex +
                 "float4 frag(UNITY_VPOS_TYPE p : VPOS) : COLOR { return float4(p.xy / _ScreenParams.xy, 0, 1); }");
    EXPECT_LE(draw().errorFrom(uvOf), 1);
    writeProgram(vertex +
                 "float4 frag(float4 p : SV_POSITION) : COLOR { return float4(p.w, LinearEyeDepth(p.z), 20 * "
                 "Linear01Depth(p.z), 1) / 20; }");
    EXPECT_THAT(draw({R"(camera={"position": [0, 0, -10], "near": 1, "far": 40})"}).at(0, 0),
                shows({0.5f, 0.5f, 0.25f}));
}

TEST_F(Semantics, TheFaceIsPlusOrMinusOneAlsoWhenMirrored) {
    writeProgram(vertex + "float4 frag(fixed facing : VFACE) : COLOR { return 0.5 + 0.25 * facing; }", "Cull Off");
    EXPECT_THAT(draw().at(0, 0), shows(0.75f));
    EXPECT_THAT(draw({"objects.o.rotation=[0, 180, 0]"}).at(0, 0), shows(0.25f));
    EXPECT_THAT(draw({"objects.o.scale=[-1, 1, 1]"}).at(0, 0), shows(0.75f));
}

TEST_F(Semantics, DepthAndASecondColorAreNotTheColor) {
    writeProgram(vertex + R"(struct Out { float depth : DEPTH; float4 second : COLOR1; float4 color : COLOR0; };
        Out frag(float4 p : SV_POSITION) { Out o = {p.x < 16 ? 1 : 0.01, (float4)1, (float4)0.5}; return o; })");
    const Picture seen =
        draw({R"(materials.red={"type": "unlit", "color": "#ff0000"})",
              R"(objects.wall={"mesh": "quad", "scale": 8, "material": "red", "position": [0, 0, -1]})"});
    EXPECT_THAT(seen.at(-2, 0), shows(0.5f));
    EXPECT_THAT(seen.at(2, 0), shows({1, 0, 0}));
}

TEST_F(Semantics, AFunctionWithoutAColorLeavesThePictureAsItIs) {
    writeProgram(vertex + "float frag() : SV_Depth { return 0.5; }");
    EXPECT_THAT(draw({"background=[0, 1, 0]"}).at(0, 0), shows(green));
}

TEST_F(Semantics, AMeshGivesWhiteColorsTangentsAndItsFirstUvsAgain) {
    writeProgram(R"(void vert(appdata_full v, out float4 p : POSITION, out float4 c : COLOR) {
            p = UnityObjectToClipPos(v.vertex);
            TANGENT_SPACE_ROTATION;
            c = v.color * float4(v.texcoord1.xy, length(mul(rotation, float3(1, 2, -3)) - float3(1, 2, 3)), 1); }
        float4 frag(float4 c : COLOR) : COLOR { return c; })");
    EXPECT_LE(draw().errorFrom(uvOf), 1);
}

}  // namespace
}  // namespace wavereel::test
