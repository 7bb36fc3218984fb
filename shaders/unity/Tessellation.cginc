// Tessellation factors for a triangle: xyz for the edges across from its corners, and w for its inside.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED

float3 wr_cornerInWorld(float4 corner) { return mul(unity_ObjectToWorld, float4(corner.xyz, 1)).xyz; }
float4 wr_withInside(float3 edges) { return float4(edges, dot(edges, 1) / 3); }

// `amount` up to `near` from the camera, and a hundredth of it from `far` on.
float UnityCalcDistanceTessFactor(float4 corner, float near, float far, float amount) {
    return amount * clamp((far - distance(wr_cornerInWorld(corner), _WorldSpaceCameraPos)) / (far - near), 0.01, 1);
}
float4 UnityCalcTriEdgeTessFactors(float3 atCorners) { return wr_withInside((atCorners.yzx + atCorners.zxy) / 2); }
float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float near, float far, float amount) {
    return UnityCalcTriEdgeTessFactors(float3(UnityCalcDistanceTessFactor(a, near, far, amount),
                                              UnityCalcDistanceTessFactor(b, near, far, amount),
                                              UnityCalcDistanceTessFactor(c, near, far, amount)));
}

// For edges about this many pixels long.
float UnityCalcEdgeTessFactor(float3 from, float3 to, float pixels) {
    return max(_ScreenParams.y * distance(from, to) / (pixels * distance((from + to) / 2, _WorldSpaceCameraPos)), 1);
}
float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float pixels) {
    float3x3 corners = float3x3(wr_cornerInWorld(a), wr_cornerInWorld(b), wr_cornerInWorld(c));
    return wr_withInside(float3(UnityCalcEdgeTessFactor(corners[1], corners[2], pixels),
                                UnityCalcEdgeTessFactor(corners[2], corners[0], pixels),
                                UnityCalcEdgeTessFactor(corners[0], corners[1], pixels)));
}

float UnityDistanceFromPlane(float3 position, float4 plane) { return dot(plane.xyz, position) + plane.w; }
bool wr_allOutside(float3 a, float3 b, float3 c, float4 plane, float margin) {
    return all(mul(float3x3(a, b, c), plane.xyz) + plane.w <= -margin);
}

// Whether the triangle lies more than `margin` beyond a side of the view.
bool UnityWorldViewFrustumCull(float3 a, float3 b, float3 c, float margin) {
    bool outside = false;
    for (int side = 0; side < 4; ++side) outside = outside || wr_allOutside(a, b, c, unity_CameraWorldClipPlanes[side], margin);
    return outside;
}
float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float pixels, float margin) {
    return UnityWorldViewFrustumCull(wr_cornerInWorld(a), wr_cornerInWorld(b), wr_cornerInWorld(c), margin) ? 0 : UnityEdgeLengthBasedTess(a, b, c, pixels);
}

#endif
