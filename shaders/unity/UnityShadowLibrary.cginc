#ifndef UNITY_SHADOW_LIBRARY_INCLUDED
#define UNITY_SHADOW_LIBRARY_INCLUDED

// Our shadows neither fade with distance nor are baked.
float UnityComputeShadowFadeDistance(float3 position, float depth) { return depth; }
float UnityComputeShadowFade(float fadeDistance) { return 0; }
float UnitySampleBakedOcclusion(float2 lightmapUv, float3 position) { return 1; }
float UnityMixRealtimeAndBakedShadows(float realtime, float baked, float fade) { return min(saturate(realtime + fade), baked); }

#endif
