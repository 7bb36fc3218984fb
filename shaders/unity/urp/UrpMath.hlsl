// The core package's numbers, colours and packing.
#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4

#define PI UNITY_PI
#define TWO_PI UNITY_TWO_PI
#define FOUR_PI UNITY_FOUR_PI
#define HALF_PI UNITY_HALF_PI
#define INV_PI UNITY_INV_PI
#define INV_TWO_PI UNITY_INV_TWO_PI
#define INV_FOUR_PI UNITY_INV_FOUR_PI
#define INV_HALF_PI UNITY_INV_HALF_PI
#define PI_DIV_FOUR (UNITY_PI / 4)
#define LOG2_E 1.44269504089
#define INV_SQRT2 0.70710678119
#define FLT_EPS (1.0 / 16777216)
#define FLT_MIN 1.17549435e-38
#define FLT_MAX 3.40282346e38
#define FLT_INF asfloat(0x7F800000)
#define HALF_EPS (1.0 / 2048)
#define HALF_MIN UNITY_HALF_MIN
#define HALF_MIN_SQRT (1.0 / 128)
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX

#define WR_FOR_EACH_WIDTH(Define) Define(float) Define(float2) Define(float3) Define(float4)
#define WR_DEFINE_ARITHMETIC(T) \
    T Sq(T x) { return x * x; } \
    T Pow4(T x) { return pow(x, 4); } \
    T Min3(T a, T b, T c) { return min(a, min(b, c)); } \
    T Max3(T a, T b, T c) { return max(a, max(b, c)); } \
    T PositivePow(T x, T power) { return pow(abs(x), power); } \
    T SafePositivePow(T x, T power) { return pow(max(abs(x), FLT_EPS), power); } \
    T Gamma22ToLinear(T x) { return pow(abs(x), 2.2); } \
    T LinearToGamma22(T x) { return pow(abs(x), 1 / 2.2); } \
    T Smoothstep01(T x) { return smoothstep(0, 1, x); } \
    T LerpWhiteTo(T x, float amount) { return lerp(1, x, amount); }
WR_FOR_EACH_WIDTH(WR_DEFINE_ARITHMETIC)

bool IsNaN(float x) { return isnan(x); }
bool IsInf(float x) { return isinf(x); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float Length2(float3 offset) { return dot(offset, offset); }
float3 SafeNormalize(float3 direction) { return direction * rsqrt(max(Length2(direction), FLT_MIN)); }
float SafeDiv(float a, float b) { return a == b ? 1 : a / b; }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float RangeRemap(float low, float high, float x) { return saturate((x - low) / (high - low)); }
float Remap(float low, float high, float newLow, float newHigh, float x) { return lerp(newLow, newHigh, (x - low) / (high - low)); }
float3 ProjectPointOnPlane(float3 position, float3 origin, float3 normal) { return position - normal * dot(normal, position - origin); }

// Colour.

#define Luminance LinearRgbToLuminance
#define WR_DEFINE_TRANSFER(Name, convert) \
    float Name(float value) { return convert(value).r; } \
    float3 Name(float3 color) { return convert(color); } \
    float4 Name(float4 color) { return float4(convert(color.rgb), color.a); }
WR_DEFINE_TRANSFER(SRGBToLinear, GammaToLinearSpace)
WR_DEFINE_TRANSFER(LinearToSRGB, LinearToGammaSpace)
#define FastSRGBToLinear SRGBToLinear
#define FastLinearToSRGB LinearToSRGB
#define DecodeHDREnvironment DecodeHDR

// Hue runs from 0 to 1.
float3 RgbToHsv(float3 color) {
    float value = Max3(color.r, color.g, color.b);
    float chroma = value - Min3(color.r, color.g, color.b);
    float3 sixths = float3(0, 2, 4) + (color.gbr - color.brg) / max(chroma, 1e-10);
    float hue = value == color.r ? sixths.r : value == color.g ? sixths.g : sixths.b;
    return float3(frac(hue / 6), chroma / max(value, 1e-10), value);
}
float3 HsvToRgb(float3 hsv) {
    float3 turnsAway = abs(frac(hsv.x - float3(0, 1, 2) / 3 + 0.5) - 0.5);
    return hsv.z * lerp(1, saturate(2 - 6 * turnsAway), hsv.y);
}

// Normals and roughness.

#define UnpackNormalmapRGorAG UnpackNormalScale
float3 UnpackNormalScale(float4 texel, float scale = 1) {
    float3 normal = UnpackNormal(texel);
    return float3(normal.xy * scale, normal.z);
}
float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (2 * texel.xyz - 1) * float3(scale, scale, 1); }
#define UnpackNormalRGBNoScale UnpackNormalRGB
float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }

// Reoriented normal mapping (Barré-Brisebois and Hill, 2012).
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 axis = base + float3(0, 0, 1);
    float3 turned = detail * float3(-1, -1, 1);
    return axis * dot(axis, turned) / axis.z - turned;
}

// The octahedral map (Cigolle et al., 2014), from -1 to 1.
float2 wr_foldedOctahedron(float2 at) { return (1 - abs(at.yx)) * (at >= 0 ? 1 : -1); }
float2 PackNormalOctQuadEncode(float3 normal) {
    float2 at = normal.xy / max(dot(abs(normal), 1), 1e-6);
    return normal.z >= 0 ? at : wr_foldedOctahedron(at);
}
float3 UnpackNormalOctQuadEncode(float2 at) {
    float z = 1 - dot(abs(at), 1);
    return normalize(float3(z >= 0 ? at : wr_foldedOctahedron(at), z));
}

float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float PerceptualRoughnessToRoughness(float perceptual) { return Sq(perceptual); }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float PerceptualRoughnessToMipmapLevel(float perceptual) { return 6 * perceptual * (1.7 - 0.7 * perceptual); }

#endif
