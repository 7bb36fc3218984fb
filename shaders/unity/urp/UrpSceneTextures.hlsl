// What has been drawn so far: the depth, the world normals and the colour of the opaque queues.
#ifndef WR_URP_SCENE_TEXTURES_INCLUDED
#define WR_URP_SCENE_TEXTURES_INCLUDED

#include "UrpCore.hlsl"

UNITY_DECLARE_TEX2D(_CameraDepthTexture);
UNITY_DECLARE_TEX2D(_CameraNormalsTexture);
UNITY_DECLARE_TEX2D(_CameraOpaqueTexture);
float4 _CameraDepthTexture_TexelSize, _CameraNormalsTexture_TexelSize, _CameraOpaqueTexture_TexelSize;

float SampleSceneDepth(float2 uv) { return UNITY_SAMPLE_TEX2D_LOD(_CameraDepthTexture, uv, 0).r; }
float3 SampleSceneNormals(float2 uv) { return UNITY_SAMPLE_TEX2D_LOD(_CameraNormalsTexture, uv, 0).xyz; }
float3 SampleSceneColor(float2 uv) { return UNITY_SAMPLE_TEX2D_LOD(_CameraOpaqueTexture, uv, 0).rgb; }
float LoadSceneDepth(uint2 pixel) { return LOAD_TEXTURE2D(_CameraDepthTexture, pixel).r; }
float3 LoadSceneNormals(uint2 pixel) { return LOAD_TEXTURE2D(_CameraNormalsTexture, pixel).xyz; }
float3 LoadSceneColor(uint2 pixel) { return LOAD_TEXTURE2D(_CameraOpaqueTexture, pixel).rgb; }

#endif
