// The structs that lighting functions pass around.
#ifndef UNITY_LIGHTING_COMMON_INCLUDED
#define UNITY_LIGHTING_COMMON_INCLUDED

float4 _SpecColor;

struct UnityLight { float3 color, dir; float ndotl; };
struct UnityIndirect { float3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };

struct UnityGIInput {
    UnityLight light;
    float3 worldPos, worldViewDir, ambient;
    float atten;
    float4 lightmapUV;
    float4 boxMin[2], boxMax[2], probePosition[2], probeHDR[2];
};

#endif
