// The passes around a graph's DescribeVertex and DescribeSurface.

// Works out the other spaces from the world's.
void wr_completeInput(inout GraphInput IN, float2 screenUv) {
#define WR_FROM_WORLD(name, kind) \
    IN.name##OS = GraphFromWorld(IN, GRAPH_OBJECT, kind, IN.name##WS); \
    IN.name##VS = GraphFromWorld(IN, GRAPH_VIEW, kind, IN.name##WS); \
    IN.name##TS = GraphFromWorld(IN, GRAPH_TANGENT, kind, IN.name##WS);
    IN.viewVectorWS = _WorldSpaceCameraPos - IN.positionWS;
    IN.viewDirectionWS = GetWorldSpaceNormalizeViewDir(IN.positionWS);
    WR_FROM_WORLD(position, GRAPH_POSITION)
    WR_FROM_WORLD(normal, GRAPH_NORMAL)
    WR_FROM_WORLD(tangent, GRAPH_DIRECTION)
    WR_FROM_WORLD(bitangent, GRAPH_DIRECTION)
    WR_FROM_WORLD(viewVector, GRAPH_DIRECTION)
    WR_FROM_WORLD(viewDirection, GRAPH_DIRECTION)
    IN.normalOS = SafeNormalize(IN.normalOS);
    IN.tangentOS = SafeNormalize(IN.tangentOS);
    IN.bitangentOS = SafeNormalize(IN.bitangentOS);
    IN.viewDirectionOS = SafeNormalize(IN.viewDirectionOS);

    IN.screenRaw = ComputeScreenPos(TransformWorldToHClip(IN.positionWS));
    IN.screenDefault = float4(screenUv, 0, 0);
    IN.screenCenter = float4(2 * screenUv - 1, 0, 0);
    IN.screenTiled = frac(IN.screenCenter * float4(_ScreenParams.x / _ScreenParams.y, 1, 0, 0));
    IN.screenPixel = float4(screenUv * _ScreenParams.xy, 0, 0);
    IN.instanceID = wr_Instance;
}

// What a block that the graph lacks gives.
GraphSurface wr_describe(GraphInput IN) {
    GraphSurface surface = {GraphColor((float3)0.5), float3(0, 0, 1), IN.normalOS, IN.normalWS, GraphColor((float3)0.5),
                            float3(0, 0, 0), 0.0, 0.5, 1.0, 1.0, 0.5};
    DescribeSurface(IN, surface);
    AlphaDiscard(surface.Alpha, surface.AlphaClipThreshold);
#ifndef _SURFACE_TYPE_TRANSPARENT
    surface.Alpha = 1;
#endif
    surface.BaseColor = AlphaModulate(surface.BaseColor, surface.Alpha);
    return surface;
}

#ifdef GRAPH_FULLSCREEN

float4 GraphFragment(Varyings pixel) : SV_Target {
    GraphInput IN;
    float depth = 0;
#ifdef GRAPH_READS_DEPTH
    depth = SampleSceneDepth(pixel.texcoord);
#endif
#ifdef GRAPH_READS_NORMALS
    IN.normalWS = SampleSceneNormals(pixel.texcoord);
#endif
    IN.positionWS = ComputeWorldSpacePosition(pixel.texcoord, depth, UNITY_MATRIX_I_VP);
    IN.tangentWS = float3(0, 1, 0);
    IN.uv0 = float4(pixel.texcoord, 0, 0);
    IN.color = 1;
    IN.isFrontFace = true;
    wr_completeInput(IN, pixel.texcoord);
    IN.screenRaw = float4(pixel.texcoord, 0, 1);
    GraphSurface surface = wr_describe(IN);
    return float4(surface.BaseColor, surface.Alpha);
}

#else

struct wr_GraphVaryings {
    float4 pos : SV_POSITION;
    float3 positionWS, normalWS;
    float4 tangentWS;
#ifdef LIGHTMAP_ON
    float2 lightmapUv;
#endif
    GRAPH_VARYINGS(WR_GRAPH_FIELD)
    GRAPH_INTERPOLATORS(WR_GRAPH_FIELD)
};

void wr_placeInput(inout GraphInput IN, float3 position, float3 normal, float4 tangent) {
    float3x3 frame = CreateTangentToWorld(normal, tangent.xyz, tangent.w > 0 ? 1 : -1);
    IN.positionWS = position;
    IN.tangentWS = frame[0];
    IN.bitangentWS = frame[1];
    IN.normalWS = frame[2];
}

wr_GraphVaryings GraphVertex(appdata_full mesh, uint vertexID : SV_VertexID) {
    GraphInput IN;
    wr_placeInput(IN, TransformObjectToWorld(mesh.vertex.xyz), TransformObjectToWorldNormal(mesh.normal),
                  float4(TransformObjectToWorldDir(mesh.tangent.xyz), mesh.tangent.w));
    wr_completeInput(IN, ComputeNormalizedDeviceCoordinates(IN.positionWS, UNITY_MATRIX_VP));
    IN.positionOS = mesh.vertex.xyz;
    IN.normalOS = mesh.normal;
    IN.tangentOS = mesh.tangent.xyz;
    IN.uv0 = mesh.texcoord;
    IN.uv1 = mesh.texcoord1;
    IN.uv2 = mesh.texcoord2;
    IN.uv3 = mesh.texcoord3;
    IN.color = mesh.color;
    IN.vertexID = vertexID;
    GraphInput moved = IN;
    DescribeVertex(IN, moved);

    wr_GraphVaryings result;
    result.pos = UnityObjectToClipPos(moved.positionOS);
    result.positionWS = TransformObjectToWorld(moved.positionOS);
    result.normalWS = TransformObjectToWorldNormal(moved.normalOS);
    result.tangentWS = float4(TransformObjectToWorldDir(moved.tangentOS), mesh.tangent.w);
#ifdef LIGHTMAP_ON
    result.lightmapUv = mesh.texcoord1.xy;
#endif
#define WR_SEND(name) result.name = moved.name;
    GRAPH_VARYINGS(WR_SEND)
    GRAPH_INTERPOLATORS(WR_SEND)
    return result;
}

GraphInput wr_inputAt(wr_GraphVaryings pixel, bool isFrontFace) {
    GraphInput IN;
    float stretch = rsqrt(max(Length2(pixel.normalWS), FLT_MIN));
    wr_placeInput(IN, pixel.positionWS, stretch * pixel.normalWS, float4(stretch * pixel.tangentWS.xyz, pixel.tangentWS.w));
    wr_completeInput(IN, GetNormalizedScreenSpaceUV(pixel.pos.xy));
#define WR_RECEIVE(name) IN.name = pixel.name;
    GRAPH_VARYINGS(WR_RECEIVE)
    GRAPH_INTERPOLATORS(WR_RECEIVE)
    IN.isFrontFace = isFrontFace;
    return IN;
}

#ifdef GRAPH_LIT

float3 wr_litNormal(GraphInput IN, GraphSurface surface) {
#if defined(GRAPH_NORMALTS)
    return SafeNormalize(GraphToWorld(IN, GRAPH_TANGENT, GRAPH_NORMAL, surface.NormalTS));
#elif defined(GRAPH_NORMALOS)
    return SafeNormalize(wr_worldNormal(surface.NormalOS));
#else
    return SafeNormalize(surface.NormalWS);
#endif
}

#ifdef BUILTIN_TARGET_API

// As the Standard shader.
float4 wr_light(wr_GraphVaryings pixel, GraphInput IN, GraphSurface surface) {
    SurfaceOutputStandard standard;
    standard.Albedo = surface.BaseColor;
    standard.Normal = wr_litNormal(IN, surface);
    standard.Metallic = saturate(surface.Metallic);
    standard.Smoothness = saturate(surface.Smoothness);
    standard.Occlusion = surface.Occlusion;
    standard.Alpha = saturate(surface.Alpha);

    UNITY_LIGHT_ATTENUATION(attenuation, pixel, IN.positionWS)
    UnityGI gi;
    gi.light.color = _LightColor0.rgb * attenuation;
    gi.light.dir = SafeNormalize(UnityWorldSpaceLightDir(IN.positionWS));
#ifdef UNITY_PASS_FORWARDBASE
    UnityGIInput given;
    given.light = gi.light;
    given.worldPos = IN.positionWS;
    given.worldViewDir = IN.viewDirectionWS;
    given.atten = 1;
    given.probeHDR[0] = unity_SpecCube0_HDR;
#ifdef LIGHTMAP_ON
    given.lightmapUV.xy = pixel.lightmapUv * unity_LightmapST.xy + unity_LightmapST.zw;
#endif
    LightingStandard_GI(standard, given, gi);
#else
    surface.Emission = 0;
#endif
    float4 color = LightingStandard(standard, IN.viewDirectionWS, gi) + float4(surface.Emission, 0);
    UNITY_APPLY_FOG(wr_plainZOnScreen(IN.screenRaw), color);
    return color;
}

#else

// As URP's Lit shader.
float4 wr_light(wr_GraphVaryings pixel, GraphInput IN, GraphSurface surface) {
    InputData at;
    at.positionWS = IN.positionWS;
    at.normalWS = wr_litNormal(IN, surface);
    at.viewDirectionWS = IN.viewDirectionWS;
    at.shadowCoord = TransformWorldToShadowCoord(IN.positionWS);
#ifdef LIGHTMAP_ON
    at.bakedGI = GraphBakedLight(at.normalWS, pixel.lightmapUv, true);
#else
    at.bakedGI = SampleSH(at.normalWS);
#endif
    float4 color = UniversalFragmentPBR(at, surface.BaseColor, saturate(surface.Metallic), surface.Specular, saturate(surface.Smoothness),
                                        surface.Occlusion, surface.Emission, saturate(surface.Alpha));
    return float4(MixFog(color.rgb, InitializeInputDataFog(float4(IN.positionWS, 1), 0)), color.a);
}

#endif
#endif

float4 GraphFragment(wr_GraphVaryings pixel, bool isFrontFace : SV_IsFrontFace) : SV_Target {
    GraphInput IN = wr_inputAt(pixel, isFrontFace);
    GraphSurface surface = wr_describe(IN);
#if defined(GRAPH_LIT)
    return wr_light(pixel, IN, surface);
#elif defined(GRAPH_SPRITE)
    return float4(surface.BaseColor, surface.Alpha) * IN.color;
#else
    return float4(surface.BaseColor, surface.Alpha);
#endif
}

void GraphShadow(wr_GraphVaryings pixel, bool isFrontFace : SV_IsFrontFace) {
#ifdef _ALPHATEST_ON
    wr_describe(wr_inputAt(pixel, isFrontFace));
#endif
}

#endif
