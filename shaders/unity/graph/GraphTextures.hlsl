// A graph hands a texture around as a struct, with its sampler, size and tiling. src/shaderlab/hlsl/repair_calls.cpp
// gives them their methods, so the macros for sampling take them too.

struct UnitySamplerState { SamplerState samplerstate; };
struct UnityTexture2D { Texture2D tex; SamplerState samplerstate; float4 texelSize, scaleTranslate; };
struct UnityTexture2DArray { Texture2DArray tex; SamplerState samplerstate; };
struct UnityTexture3D { Texture3D tex; SamplerState samplerstate; };
struct UnityTextureCube { TextureCube tex; SamplerState samplerstate; };

UnitySamplerState UnityBuildSamplerStateStruct(SamplerState state) {
    UnitySamplerState made;
    made.samplerstate = state;
    return made;
}

#define WR_DEFINE_TEXTURE(Plain) \
    Unity##Plain wr_withSampler(Plain image, SamplerState state) { \
        Unity##Plain made; \
        made.tex = image; \
        made.samplerstate = state; \
        return made; \
    } \
    UnitySamplerState GraphSamplerOf(Unity##Plain image) { return UnityBuildSamplerStateStruct(image.samplerstate); }
WR_DEFINE_TEXTURE(Texture2D)
WR_DEFINE_TEXTURE(Texture2DArray)
WR_DEFINE_TEXTURE(Texture3D)
WR_DEFINE_TEXTURE(TextureCube)

UnityTexture2D wr_placed(UnityTexture2D image, float4 texelSize, float4 tiling) {
    image.texelSize = texelSize;
    image.scaleTranslate = tiling;
    return image;
}
UnityTexture2D GraphUntiled(UnityTexture2D image) { return wr_placed(image, image.texelSize, float4(1, 1, 0, 0)); }
float2 GraphTiled(UnityTexture2D image, float2 uv) { return uv * image.scaleTranslate.xy + image.scaleTranslate.zw; }

#define UnityBuildTexture2DStruct(name) wr_placed(wr_withSampler(name, sampler##name), name##_TexelSize, name##_ST)
#define UnityBuildTexture2DStructNoScale(name) wr_placed(wr_withSampler(name, sampler##name), name##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildTexture3DStruct(name) wr_withSampler(name, sampler##name)
#define UnityBuildTexture2DArrayStruct UnityBuildTexture3DStruct
#define UnityBuildTextureCubeStruct UnityBuildTexture3DStruct

float4 tex2D(UnityTexture2D image, float2 uv) { return image.tex.Sample(image.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D image, float4 at) { return image.tex.SampleLevel(image.samplerstate, at.xy, at.w); }
float4 tex2Dbias(UnityTexture2D image, float4 at) { return image.tex.SampleBias(image.samplerstate, at.xy, at.w); }
float4 tex3D(UnityTexture3D image, float3 at) { return image.tex.Sample(image.samplerstate, at); }
float4 tex3Dlod(UnityTexture3D image, float4 at) { return image.tex.SampleLevel(image.samplerstate, at.xyz, at.w); }
float4 texCUBE(UnityTextureCube image, float3 at) { return image.tex.Sample(image.samplerstate, at); }
float4 texCUBElod(UnityTextureCube image, float4 at) { return image.tex.SampleLevel(image.samplerstate, at.xyz, at.w); }

float GraphMipLevel(UnityTexture2D image, float2 uv, bool clamps) {
    float2 across = ddx(uv) * image.texelSize.zw, up = ddy(uv) * image.texelSize.zw;
    float level = 0.5 * log2(max(dot(across, across), dot(up, up)));
    return clamps ? clamp(level, 0, floor(log2(max(image.texelSize.z, image.texelSize.w)))) : level;
}
