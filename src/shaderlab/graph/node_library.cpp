// The nodes of Unity's manual, in its order. Those that no formula describes are in special_nodes.cpp.

#include "shaderlab/graph/formulas.hpp"

namespace wavereel::shaderlab::graph {
namespace {

// Parts of several formulas.
#define CHANNELS "; R = $RGBA.r; G = $RGBA.g; B = $RGBA.b; A = $RGBA.a"
#define CHOSEN_CHANNELS "float4(#m_RedChannel, #m_GreenChannel, #m_BlueChannel, #m_AlphaChannel)"
#define UNPACKED "@m_TextureType($Texel|float4(@m_NormalMapSpace(UnpackNormal|UnpackNormalRGB)($Texel), $Texel.a))"
#define PLACED_UV "GraphTiled($Texture, $UV)"
#define SPACE "@m_Space=2(OS|VS|WS|TS|WS)"
#define SPACES "(GRAPH_OBJECT|GRAPH_VIEW|GRAPH_WORLD|GRAPH_TANGENT|GRAPH_WORLD|GRAPH_SCREEN)"
#define ANGLE "@m_Unit($Rotation|radians($Rotation))"
#define HASH "@m_HashType=1(false|true)"

// clang-format off
constexpr NodeRow nodeRows[] = {
    // Artistic
    {"ChannelMixer", "mul(float3x3((float3)#m_ChannelMixer.outRed, (float3)#m_ChannelMixer.outGreen, (float3)#m_ChannelMixer.outBlue), $In)"},
    {"Contrast", "lerp(pow(0.5, 2.2), $In, $Contrast)"},
    {"Hue", "HsvToRgb(RgbToHsv($In) + float3(@m_HueMode($Offset / 360|$Offset), 0, 0))"},
    {"InvertColors", "abs(" CHOSEN_CHANNELS " - $In)"},
    {"ReplaceColor", "lerp($To, $In, saturate((distance($From, $In) - $Range) / max($Fuzziness, 1e-5)))"},
    {"Saturation", "lerp(dot($In, float3(0.2126729, 0.7151522, 0.072175)), $In, $Saturation)"},
    {"WhiteBalance", "GraphWhiteBalance($In, $Temperature, $Tint)"},
    {"Blend", R"(Opacity = 1.0; Out = lerp($Base, @m_BlendMode(
        1 - (1 - $Blend) / ($Base + 1e-12) |
        min($Base, $Blend) |
        abs($Blend - $Base) |
        $Base / (1 - clamp($Blend, 1e-6, 0.999999)) |
        $Base / ($Blend + 1e-12) |
        $Base + $Blend - 2 * $Base * $Blend |
        $Blend < 0.5 ? 2 * $Base * $Blend : 1 - 2 * (1 - $Base) * (1 - $Blend) |
        step(1 - $Base, $Blend) |
        max($Base, $Blend) |
        $Base + $Blend - 1 |
        $Base + $Blend |
        $Blend < 0.5 ? max($Base + 2 * $Blend - 1, 0) : min($Base + 2 * $Blend - 1, 1) |
        $Blend + 2 * $Base - 1 |
        $Base * $Blend |
        1 - abs(1 - $Base - $Blend) |
        $Base <= 0.5 ? 2 * $Base * $Blend : 1 - 2 * (1 - $Base) * (1 - $Blend) |
        $Blend < 0.5 ? min($Base, 2 * $Blend) : max($Base, 2 * $Blend - 1) |
        1 - (1 - $Base) * (1 - $Blend) |
        $Blend < 0.5 ? $Base * (2 * $Blend + $Base * (1 - 2 * $Blend)) : sqrt($Base) * (2 * $Blend - 1) + 2 * $Base * (1 - $Blend) |
        $Base - $Blend |
        $Base < 0.5 ? 1 - (1 - $Blend) / max(2 * $Base, 2e-6) : $Blend / max(2 - 2 * $Base, 2e-6) |
        $Blend), $Opacity))"},
    {"Dither", "$In - GraphDitherThreshold($ScreenPosition.xy)"},
    {"FadeTransition", "saturate($FadeValue * ($FadeContrast + 1) + ($NoiseValue - 1) * $FadeContrast)"},
    {"ChannelMask", "$In * GraphChannelsOf(#m_ChannelMask)"},
    {"ColorMask", "saturate(1 - (distance($MaskColor, $In) - $Range) / max($Fuzziness, 1e-5))"},
    {"NormalBlend", "@m_BlendMode(BlendNormal|BlendNormalRNM)($A, $B)"},
    {"NormalFromHeight", "Strength = 1.0; Bent = GraphNormalFromHeight(IN, $In, $Strength);"
                         "Out = @m_OutputSpace(GraphFromWorld(IN, GRAPH_TANGENT, GRAPH_NORMAL, $Bent)|$Bent)"},
    {"NormalFromTexture", "GraphNormalFromTexture($Texture, $Sampler, " PLACED_UV ", $Offset, $Strength)"},
    {"NormalReconstructZ", "normalize(float3($In, sqrt(1 - saturate(dot($In, $In)))))"},
    {"NormalStrength", "float3($In.xy * $Strength, lerp(1, $In.z, saturate($Strength)))"},
    {"NormalUnpack", "@m_NormalMapSpace(UnpackNormal|UnpackNormalRGB)($In)"},
    {"ColorspaceConversion", "@m_Conversion.from(@m_Conversion.to($In|SRGBToLinear($In)|RgbToHsv($In)) |"
                             "@m_Conversion.to(LinearToSRGB($In)|$In|RgbToHsv(LinearToSRGB($In))) |"
                             "@m_Conversion.to(HsvToRgb($In)|SRGBToLinear(HsvToRgb($In))|$In))"},

    // Channel
    {"Combine", "RGBA = float4($R, $G, $B, $A); RGB = float3($R, $G, $B); RG = float2($R, $G)"},
    {"Flip", "$In * (1 - 2 * " CHOSEN_CHANNELS ")"},
    {"Split", "R = @width($In|$In.x); G = @width(0.0|$In.y); B = @width(0.0|0.0|$In.z); A = @width(0.0|0.0|0.0|$In.w)"},

    // Input: basic
    {"Boolean", "@m_Value(false|true)"},
    {"Color", "@m_SGVersion(GraphColor|@m_Color.mode(GraphColor|GraphLinearColor))(#m_Color.color)"},
    {"Constant", "@m_constant(PI|TWO_PI|1.618034|2.718282|1.414214)"},
    {"Integer", "#m_Value"},
    {"Slider", "#m_Value.x"},
    {"Time", "Time = _Time.y; SineTime = _SinTime.w; CosineTime = _CosTime.w; DeltaTime = unity_DeltaTime.x;"
             "SmoothDelta = unity_DeltaTime.z"},
    {"Vector1", "X = #m_Value; Out = $X"},
    {"Vector2", "float2($X, $Y)"},
    {"Vector3", "float3($X, $Y, $Z)"},
    {"Vector4", "float4($X, $Y, $Z, $W)"},

    // Input: geometry
    {"BitangentVector", "IN.bitangent" SPACE},
    {"InstanceID", "IN.instanceID"},
    {"NormalVector", "IN.normal" SPACE},
    {"Position", "IN.position" SPACE},
    {"ScreenPosition", "IN.screen@m_ScreenSpaceType(Default|Raw|Center|Tiled|Pixel)"},
    {"TangentVector", "IN.tangent" SPACE},
    {"UV", "IN.uv@m_OutputChannel(0|1|2|3)"},
    {"VertexColor", "IN.color"},
    {"VertexID", "IN.vertexID"},
    {"ViewDirection", "IN.view@m_SGVersion(@m_Space=2(Direction|Vector|Vector|Vector|Vector)|Direction)" SPACE},
    {"ViewVector", "IN.viewVector" SPACE},

    // Input: gradient, lighting, matrix and PBR
    {"Blackbody", "GraphBlackbody($Temperature)"},
    {"SampleGradient", "@m_SGVersion(GraphColor|GraphLinearColor)(GraphSampleGradient($Gradient, $Time))"},
    {"Ambient", "Color = $ColorSky; ColorSky = unity_AmbientSky.rgb; Equator = unity_AmbientEquator.rgb; Ground = unity_AmbientGround.rgb"},
    {"BakedGI", "Normal = IN.normalWS; StaticUV = IN.uv1.xy; Out = GraphBakedLight($Normal, $StaticUV, @m_ApplyScaling=1(false|true))"},
    {"MainLightDirection", "-_MainLightPosition.xyz"},
    {"ReflectionProbe", "SHADERGRAPH_REFLECTION_PROBE($ViewDir, $Normal, $LOD)"},
    {"Matrix2", "float2x2((float2)#m_Row0, (float2)#m_Row1)"},
    {"Matrix3", "float3x3((float3)#m_Row0, (float3)#m_Row1, (float3)#m_Row2)"},
    {"Matrix4", "float4x4(#m_Row0, #m_Row1, #m_Row2, #m_Row3)"},
    {"TransformationMatrix", "UNITY_MATRIX_@m_MatrixType(M|I_M|V|I_V|P|I_P|VP|I_VP)"},
    {"DielectricSpecular", "@m_Material.type(lerp(0.034, 0.048, #m_Material.range)|0.03|0.02|0.018|0.04|"
                           "Sq((#m_Material.indexOfRefraction - 1) / (#m_Material.indexOfRefraction + 1)))"},
    {"MetalReflectance", "float3(@m_Material(0.56, 0.57, 0.58 | 0.972, 0.96, 0.915 | 0.913, 0.921, 0.925 | 1, 0.766, 0.336 |"
                         "0.955, 0.637, 0.538 | 0.55, 0.556, 0.554 | 0.66, 0.609, 0.526 | 0.542, 0.497, 0.449 |"
                         "0.662, 0.655, 0.634 | 0.672, 0.637, 0.585))"},

    // Input: scene
    {"Camera", "Position = _WorldSpaceCameraPos; Direction = GetViewForwardDir(); Orthographic = unity_OrthoParams.w;"
               "NearPlane = _ProjectionParams.y; FarPlane = _ProjectionParams.z; ZBufferSign = -1.0;"
               "Width = unity_OrthoParams.x; Height = unity_OrthoParams.y"},
    {"EyeIndex", "0.0"},
    {"Fog", "Color = unity_FogColor; Density = 1 - saturate(wr_clearness(-TransformWorldToView(TransformObjectToWorld($Position)).z))"},
    {"Object", "Position = TransformObjectToWorld(0); Scale = GraphObjectScale(); WorldBoundsMin = GraphObjectBound(-1);"
               "WorldBoundsMax = GraphObjectBound(1); BoundsSize = GraphObjectBound(1) - GraphObjectBound(-1)"},
    {"SceneColor", "SampleSceneColor($UV.xy)"},
    {"SceneDepth", "Raw = SampleSceneDepth($UV.xy);"
                   "Out = @m_DepthSamplingMode(Linear01Depth($Raw, _ZBufferParams)|$Raw|GraphEyeDepth($Raw))"},
    {"SceneDepthDifference", "Raw = SampleSceneDepth($SceneUV.xy); Eye = (GraphEyeDepth($Raw) + TransformWorldToView($PositionWS).z);"
                             "Out = @m_DepthSamplingMode($Eye / _ProjectionParams.z |"
                             "ComputeNormalizedDeviceCoordinatesWithZ($PositionWS, UNITY_MATRIX_VP).z - $Raw | $Eye)"},
    {"Screen", "Width = _ScreenParams.x; Height = _ScreenParams.y"},
    {"UniversalSampleBuffer", "@m_BufferType(float4(SampleSceneNormals($UV.xy), 0)||UNITY_SAMPLE_TEX2D_LOD(_BlitTexture, $UV.xy, 0))"},

    // Input: texture
    {"CalculateLevelOfDetailTexture2D", "GraphMipLevel($Texture, " PLACED_UV ", @m_Clamp=1(false|true))"},
    {"GatherTexture2D", "Offset = 0.0; RGBA = GATHER_TEXTURE2D($Texture.tex, $Sampler.samplerstate, $UV + trunc($Offset) * $Texture.texelSize.xy)" CHANNELS},
    {"SampleCubemap", "SAMPLE_TEXTURECUBE_LOD($Cube, $Sampler, reflect(-$ViewDir, $Normal), $LOD)"},
    {"SampleRawCubemap", "SAMPLE_TEXTURECUBE_LOD($Cube, $Sampler, $Dir, $LOD)"},
    {"SampleTexture2D", "At = $Texture, $Sampler, " PLACED_UV "; Texel = @m_MipSamplingMode(SAMPLE_TEXTURE2D($At) |"
                        "SAMPLE_TEXTURE2D_LOD($At, $LOD) | SAMPLE_TEXTURE2D_GRAD($At, $DDX, $DDY) | SAMPLE_TEXTURE2D_BIAS($At, $Bias));"
                        "RGBA = " UNPACKED CHANNELS},
    {"SampleTexture2DArray", "At = $TextureArray, $Sampler, float3($UV, $Index); RGBA = @m_MipSamplingMode(SAMPLE_TEXTURE3D($At) |"
                             "SAMPLE_TEXTURE3D_LOD($At, $LOD) | $TextureArray.tex.SampleGrad($Sampler.samplerstate, float3($UV, $Index), $DDX, $DDY) |"
                             "SAMPLE_TEXTURECUBE_BIAS($At, $Bias))" CHANNELS},
    {"SampleTexture2DLOD", "Texel = SAMPLE_TEXTURE2D_LOD($Texture, $Sampler, " PLACED_UV ", $LOD); RGBA = " UNPACKED CHANNELS},
    {"SampleTexture3D", "Out = $RGBA; RGBA = @m_MipSamplingMode(SAMPLE_TEXTURE3D($Texture, $Sampler, $UV) |"
                        "SAMPLE_TEXTURE3D_LOD($Texture, $Sampler, $UV, $LOD))" CHANNELS},
    {"SplitTextureTransform", "Tiling = $In.scaleTranslate.xy; Offset = $In.scaleTranslate.zw; TextureOnly = GraphUntiled($In)"},
    {"Texture2DProperties", "Width = $Texture.texelSize.z; Height = $Texture.texelSize.w;"
                            "TexelWidth = $Texture.texelSize.x; TexelHeight = $Texture.texelSize.y"},

    // Math
    {"Absolute", "abs($In)"},
    {"Exponential", "@m_ExponentialBase(exp|exp2)($In)"},
    {"Length", "length($In)"},
    {"Log", "@m_LogBase(log|log2|log10)($In)"},
    {"Modulo", "fmod($A, $B)"},
    {"Negate", "-$In"},
    {"Normalize", "@width(sign|normalize)($In)"},
    {"Posterize", "floor($In * $Steps) / $Steps"},
    {"Reciprocal", "1 / $In"},
    {"ReciprocalSquareRoot", "rsqrt($In)"},
    {"Add", "$A + $B"},
    {"Divide", "$A / $B"},
    {"Multiply", "$A * $B"},
    {"Power", "pow($A, $B)"},
    {"SquareRoot", "sqrt($In)"},
    {"Subtract", "$A - $B"},
    {"DDX", "ddx($In)"},
    {"DDXY", "fwidth($In)"},
    {"DDY", "ddy($In)"},
    {"InverseLerp", "($T - $A) / ($B - $A)"},
    {"Lerp", "lerp($A, $B, $T)"},
    {"Smoothstep", "smoothstep($Edge1, $Edge2, $In)"},
    {"MatrixConstruction", "4x4 = @m_Axis(float4x4|transpose)(float4x4($M0, $M1, $M2, $M3)); 3x3 = (float3x3)$4x4; 2x2 = (float2x2)$4x4"},
    {"MatrixDeterminant", "determinant($In)"},
    {"MatrixSplit", "Rows = @m_Axis($In|transpose($In)); M0 = $Rows[0]; M1 = $Rows[1];"
                    "M2 = @width(0.0|0.0|$Rows[2]); M3 = @width(0.0|0.0|0.0|$Rows[3])"},
    {"MatrixTranspose", "transpose($In)"},
    {"Clamp", "clamp($In, $Min, $Max)"},
    {"Fraction", "frac($In)"},
    {"Maximum", "max($A, $B)"},
    {"Minimum", "min($A, $B)"},
    {"OneMinus", "1 - $In"},
    {"RandomRange", "lerp($Min, $Max, GraphSineHash($Seed))"},
    {"Remap", "lerp($OutMinMax.x, $OutMinMax.y, ($In - $InMinMax.x) / ($InMinMax.y - $InMinMax.x))"},
    {"Saturate", "saturate($In)"},
    {"Ceiling", "ceil($In)"},
    {"Floor", "floor($In)"},
    {"Round", "round($In)"},
    {"Sign", "sign($In)"},
    {"Step", "step($Edge, $In)"},
    {"Truncate", "trunc($In)"},
    {"Arccosine", "acos($In)"},
    {"Arcsine", "asin($In)"},
    {"Arctangent", "atan($In)"},
    {"Arctangent2", "atan2($A, $B)"},
    {"Cosine", "cos($In)"},
    {"DegreesToRadians", "radians($In)"},
    {"HyperbolicCosine", "cosh($In)"},
    {"HyperbolicSine", "sinh($In)"},
    {"HyperbolicTangent", "tanh($In)"},
    {"RadiansToDegrees", "degrees($In)"},
    {"Sine", "sin($In)"},
    {"Tangent", "tan($In)"},
    {"CrossProduct", "cross($A, $B)"},
    {"Distance", "distance($A, $B)"},
    {"DotProduct", "dot($A, $B)"},
    {"Fresnel", "pow(1 - saturate(dot(normalize($Normal), normalize($ViewDir))), $Power)"},
    {"Projection", "$B * dot($A, $B) / dot((float@width(1|2|3|4))$B, $B)"},
    {"Reflection", "$In - 2 * dot($In, $Normal) * $Normal"},
    {"Refract", "Ray = GraphRefract($Incident, $Normal, max($IORSource, 1) / max($IORMedium, 1), @m_RefractMode(false|true));"
                "Refracted = $Ray.xyz; Intensity = $Ray.w"},
    {"Rejection", "$A - $B * dot($A, $B) / dot((float@width(1|2|3|4))$B, $B)"},
    {"RotateAboutAxis", "GraphRotateAboutAxis($In, normalize($Axis), " ANGLE ")"},
    {"SphereMask", "1 - saturate((distance($Coords, $Center) - $Radius) / (1 - $Hardness))"},
    {"Transform", "GraphTransform(IN, $In, @m_Conversion.from" SPACES ", @m_Conversion.to" SPACES ", "
                  "@m_ConversionType(GRAPH_POSITION|GRAPH_DIRECTION|GRAPH_NORMAL), @m_Normalize=1(false|true), @m_SGVersion(true|true|false))"},
    {"NoiseSineWave", "sin($In) + lerp($MinMax.x, $MinMax.y, frac(43758.5453 * sin(91.2228 * (sin($In) - sin($In + 1)))))"},
    {"SawtoothWave", "2 * ($In - floor($In + 0.5))"},
    {"SquareWave", "1 - 2 * round(frac($In))"},
    {"TriangleWave", "4 * abs($In - floor($In + 0.5)) - 1"},

    // Mesh deformation: a mesh is already posed.
    {"ComputeDeform", "Position = IN.positionOS; Normal = IN.normalOS; Tangent = IN.tangentOS;"
                      "DeformedPosition = $Position; DeformedNormal = $Normal; DeformedTangent = $Tangent"},

    // Procedural
    {"Checkerboard", "lerp($ColorA, $ColorB, GraphCheckerboard(($UV + 0.5) * $Frequency))"},
    {"GradientNoise", "GraphGradientNoise($UV * $Scale, " HASH ")"},
    {"Noise", "GraphSimpleNoise($UV * $Scale, " HASH ")"},
    {"Voronoi", "Nearest = GraphVoronoi($UV * $CellDensity, $AngleOffset, " HASH "); Out = $Nearest.x; Cells = $Nearest.y"},
    {"Ellipse", "GraphInside(length((2 * $UV - 1) / float2($Width, $Height)))"},
    {"Polygon", "GraphRoundedPolygon((2 * $UV - 1) / float2($Width, $Height), $Sides, 0)"},
    {"Rectangle", "GraphRectangle(abs(2 * $UV - 1) - float2($Width, $Height))"},
    {"RoundedPolygon", "GraphRoundedPolygon((2 * $UV - 1) / float2($Width, $Height), floor(abs($Sides)), saturate($Roundness))"},
    {"RoundedRectangle", "GraphRoundedRectangle(2 * $UV - 1, float2($Width, $Height), $Radius)"},

    // Utility
    {"All", "all($In)"},
    {"And", "$A && $B"},
    {"Any", "any($In)"},
    {"Branch", "$Predicate ? $True : $False"},
    {"BranchOnInputConnection", "$Input ? $Connected : $NotConnected"},
    {"Comparison", "$A @m_ComparisonType(==|!=|<|<=|>|>=) $B"},
    {"IsFrontFace", "IN.isFrontFace"},
    {"IsInfinite", "isinf($In)"},
    {"IsNan", "isnan($In)"},
    {"Nand", "!$A && !$B"},  // As the manual has it.
    {"Not", "!$In"},
    {"Or", "$A || $B"},
    {"Preview", "$In"},

    // UV
    {"Flipbook", "GraphFlipbook($UV, float2($Width, $Height), $Tile, bool2(@m_InvertX(false|true), @m_InvertY=1(false|true)))"},
    {"ParallaxMapping", "At = GraphTiled($Heightmap, $UVs); Height = SAMPLE_TEXTURE2D($Heightmap, $HeightmapSampler, $At).@m_Channel=1(r|g|b|a);"
                        "ParallaxUVs = $At + ParallaxOffset($Height, 0.01 * $Amplitude, IN.viewDirectionTS)"},
    {"ParallaxOcclusionMapping", "Tiling = 1.0; Offset = 0.0; PrimitiveSize = 1.0;"
                                 "Hit = GraphParallaxOcclusion($Heightmap, $HeightmapSampler, @m_Channel(0|1|2|3),"
                                 " GraphTiled($Heightmap, $UVs * $Tiling + $Offset), IN.viewDirectionTS, 0.01 * $Amplitude,"
                                 " $Tiling / $PrimitiveSize, $Steps, $LOD); ParallaxUVs = $Hit.xy; PixelDepthOffset = $Hit.z"},
    {"PolarCoordinates", "GraphPolar($UV - $Center) * float2($RadialScale, $LengthScale)"},
    {"RadialShear", "Away = ($UV - $Center); Out = $UV + $Away.yx * float2(1, -1) * dot($Away, $Away) * $Strength + $Offset"},
    {"Rotate", "$Center + GraphTurned($UV - $Center, -" ANGLE ")"},
    {"Spherize", "Away = ($UV - $Center); Out = $UV + $Away * Sq(dot($Away, $Away)) * $Strength + $Offset"},
    {"TilingAndOffset", "$UV * $Tiling + $Offset"},
    {"Triplanar", "At = $Texture, $Sampler, $Position * $Tile, $Normal, $Blend; Out = @m_TextureType(GraphTriplanar($At) |"
                  "float4(GraphTransform(IN, GraphTriplanarNormal($At), @m_InputSpace=2" SPACES ", @m_NormalOutputSpace=3" SPACES
                  ", GRAPH_NORMAL, true, false), 1))"},
    {"Twirl", "$Center + GraphTurned($UV - $Center, $Strength * distance($UV, $Center)) + $Offset"},
};
// clang-format on

#undef CHANNELS
#undef CHOSEN_CHANNELS
#undef UNPACKED
#undef PLACED_UV
#undef SPACE
#undef SPACES
#undef ANGLE
#undef HASH

}  // namespace

std::span<const NodeRow> nodeLibrary() {
    return nodeRows;
}

}  // namespace wavereel::shaderlab::graph
