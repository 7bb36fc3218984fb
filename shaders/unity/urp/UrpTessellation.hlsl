// The core package's Tessellation and GeometricTools. Points are in the world, and an edge is across from its corner.
#ifndef UNITY_TESSELLATION_INCLUDED
#define UNITY_TESSELLATION_INCLUDED

#include "UrpCore.hlsl"
#include "Tessellation.cginc"

#define TESSELLATION_INTERPOLATE_BARY(name, weights) \
    output.name = weights.x * input0.name + weights.y * input1.name + weights.z * input2.name

float4 CalcTriTessFactorsFromEdgeTessFactors(float3 edges) { return wr_withInside(edges); }

// From 1 for an edge whose middle is within `near`, to 0 at `far`.
float3 GetDistanceBasedTessFactor(float3 a, float3 b, float3 c, float3 eye, float near, float far) {
    float3 away = float3(distance((b + c) / 2, eye), distance((a + c) / 2, eye), distance((a + b) / 2, eye));
    return saturate((far - away) / (far - near));
}

// Each edge's length on the screen, as a share of `pixels`, up to 1.
float3 GetScreenSpaceTessFactor(float3 a, float3 b, float3 c, float4x4 toClip, float4 screen, float pixels) {
    float2 p = screen.xy * ComputeNormalizedDeviceCoordinates(a, toClip), q = screen.xy * ComputeNormalizedDeviceCoordinates(b, toClip);
    float2 r = screen.xy * ComputeNormalizedDeviceCoordinates(c, toClip);
    return saturate(float3(distance(q, r), distance(p, r), distance(p, q)) / pixels);
}

// Boubekeur and Alexa, "Phong Tessellation" (2008).
float3 PhongTessellation(float3 position, float3 a, float3 b, float3 c, float3 normalA, float3 normalB, float3 normalC,
                         float3 weights, float strength) {
    float3x3 projected = float3x3(ProjectPointOnPlane(position, a, normalA), ProjectPointOnPlane(position, b, normalB),
                                  ProjectPointOnPlane(position, c, normalC));
    return lerp(position, mul(weights, projected), strength);
}

#define DistanceFromPlane UnityDistanceFromPlane

// Whether each edge lies wholly outside one of the first `count` planes. A negative `margin` spares what is near them.
bool3 CullTriangleEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    bool3 culled = false;
    for (int index = 0; index < count; ++index) {
        bool3 outside = mul(float3x3(a, b, c), planes[index].xyz) + planes[index].w < margin;
        culled = culled || (outside.yzx && outside.zxy);
    }
    return culled;
}

bool CullTriangleFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    bool culled = false;
    for (int index = 0; index < count; ++index) culled = culled || wr_allOutside(a, b, c, planes[index], -margin);
    return culled;
}

bool CullTriangleBackFace(float3 a, float3 b, float3 c, float margin, float3 eye, float winding) {
    return winding * dot(SafeNormalize(cross(b - a, c - a)), SafeNormalize(eye - a)) < margin;
}

#endif
