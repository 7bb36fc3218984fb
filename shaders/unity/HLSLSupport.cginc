// Cg's sampler types and functions, and Unity's portability macros.
//
// The files in this folder are wavereel's own. They give the names that Unity documents for its built-in pipeline the
// documented meanings. Names that start with wr_ or WR_ are not Unity's. Only what a shader reaches is compiled, and a
// shader's own declaration of any name here wins.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

#define UNITY_VERSION 201940
#define SHADER_TARGET 50
#define SHADER_API_VULKAN 1
#define SHADER_API_DESKTOP 1
#define UNITY_COMPILER_HLSL 1
#define UNITY_NO_DXT5nm 1
#define UNITY_CAN_COMPILE_GEOMETRY 1
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints

// Depth is 1 at the near plane. UNITY_UV_STARTS_AT_TOP is not defined: v runs upwards in every texture.
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0

struct sampler1D { Texture2D image; SamplerState state; };
struct sampler2D { Texture2D image; SamplerState state; };
struct sampler3D { Texture3D image; SamplerState state; };
struct samplerCUBE { TextureCube image; SamplerState state; };
#define sampler2D_half sampler2D
#define sampler2D_float sampler2D
#define sampler3D_half sampler3D
#define sampler3D_float sampler3D
#define samplerCUBE_half samplerCUBE
#define samplerCUBE_float samplerCUBE
#define Texture2D_half Texture2D
#define Texture2D_float Texture2D
#define TextureCube_half TextureCube
#define TextureCube_float TextureCube

float4 tex1D(sampler1D s, float u) { return s.image.Sample(s.state, float2(u, 0.5)); }
float4 tex2D(sampler2D s, float2 uv) { return s.image.Sample(s.state, uv); }
float4 tex2D(sampler2D s, float2 uv, float2 dx, float2 dy) { return s.image.SampleGrad(s.state, uv, dx, dy); }
float4 tex2Dgrad(sampler2D s, float2 uv, float2 dx, float2 dy) { return s.image.SampleGrad(s.state, uv, dx, dy); }
float4 tex2Dlod(sampler2D s, float4 at) { return s.image.SampleLevel(s.state, at.xy, at.w); }
float4 tex2Dbias(sampler2D s, float4 at) { return s.image.SampleBias(s.state, at.xy, at.w); }
float4 tex2Dproj(sampler2D s, float4 at) { return s.image.Sample(s.state, at.xy / at.w); }
float4 tex2Dproj(sampler2D s, float3 at) { return s.image.Sample(s.state, at.xy / at.z); }
float4 tex3D(sampler3D s, float3 at) { return s.image.Sample(s.state, at); }
float4 tex3Dlod(sampler3D s, float4 at) { return s.image.SampleLevel(s.state, at.xyz, at.w); }
float4 tex3Dbias(sampler3D s, float4 at) { return s.image.SampleBias(s.state, at.xyz, at.w); }
float4 tex3Dproj(sampler3D s, float4 at) { return s.image.Sample(s.state, at.xyz / at.w); }
float4 texCUBE(samplerCUBE s, float3 at) { return s.image.Sample(s.state, at); }
float4 texCUBElod(samplerCUBE s, float4 at) { return s.image.SampleLevel(s.state, at.xyz, at.w); }
float4 texCUBEbias(samplerCUBE s, float4 at) { return s.image.SampleBias(s.state, at.xyz, at.w); }
float4 texCUBEproj(samplerCUBE s, float4 at) { return s.image.Sample(s.state, at.xyz / at.w); }

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEX3D(name) Texture3D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_NOSAMPLER(name) Texture3D name
#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
#define UNITY_DECLARE_TEX2DARRAY(name) Texture2DArray name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(name) Texture2DArray name
#define UNITY_ARGS_TEXCUBE(name) TextureCube name, SamplerState sampler##name
#define UNITY_ARGS_TEX2DARRAY(name) Texture2DArray name, SamplerState sampler##name
#define UNITY_PASS_TEXCUBE(name) name, sampler##name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, owner) name, sampler##owner
#define UNITY_PASS_TEX2DARRAY(name) name, sampler##name

#define UNITY_SAMPLE_TEX2D_SAMPLER(name, owner, at) name.Sample(sampler##owner, (float2)(at))
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, owner, at, lod) name.SampleLevel(sampler##owner, (float2)(at), lod)
#define UNITY_SAMPLE_TEX2D(name, at) UNITY_SAMPLE_TEX2D_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEX2D_LOD(name, at, lod) UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, name, at, lod)
#define UNITY_SAMPLE_TEX3D_SAMPLER(name, owner, at) name.Sample(sampler##owner, (float3)(at))
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD(name, owner, at, lod) name.SampleLevel(sampler##owner, (float3)(at), lod)
#define UNITY_SAMPLE_TEX3D(name, at) UNITY_SAMPLE_TEX3D_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEX3D_LOD(name, at, lod) UNITY_SAMPLE_TEX3D_SAMPLER_LOD(name, name, at, lod)
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX3D
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX3D_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX3D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX3D_SAMPLER_LOD
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX3D
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX3D_LOD
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEX3D_SAMPLER
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX3D_SAMPLER_LOD

#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE tex2D
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ tex2Dproj
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD tex2Dlod
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define SAMPLE_DEPTH_TEXTURE(name, uv) UNITY_SAMPLE_DEPTH(tex2D(name, uv))
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, at) UNITY_SAMPLE_DEPTH(tex2Dproj(name, at))
#define SAMPLE_DEPTH_TEXTURE_LOD(name, at) UNITY_SAMPLE_DEPTH(tex2Dlod(name, at))
#define UNITY_PROJ_COORD(at) at
#define UNITY_ATTEN_CHANNEL r
#define UNITY_ALPHA_CHANNEL a
#define UNITY_SAMPLE_1CHANNEL(name, uv) tex2D(name, uv).a

// SampleCmp becomes this: the share of the four nearest texels that do not lie in front of `depth`.
float wr_compare(Texture2D image, SamplerState state, float2 uv, float depth, int2 offset = int2(0, 0)) {
    float2 size;
    image.GetDimensions(size.x, size.y);
    float2 place = uv * size + offset - 0.5;
    float4 passed = depth >= image.Gather(state, (floor(place) + 1) / size);
    float2 rows = lerp(passed.wx, passed.zy, frac(place.x));
    return lerp(rows.x, rows.y, frac(place.y));
}
float wr_compare(TextureCube image, SamplerState state, float3 ray, float depth) { return dot(depth >= image.Gather(state, ray), 0.25); }
float4 wr_gatherCompared(Texture2D image, SamplerState state, float2 uv, float depth) { return depth >= image.Gather(state, uv); }
#define UNITY_DECLARE_SHADOWMAP UNITY_DECLARE_TEX2D
#define UNITY_SAMPLE_SHADOW(name, at) wr_compare(name, sampler##name, (at).xy, (at).z)
#define UNITY_SAMPLE_SHADOW_PROJ(name, at) UNITY_SAMPLE_SHADOW(name, (at).xyz / (at).w)
#define TEXTURE2D_SHADOW(name) Texture2D name
#define SAMPLER_CMP(name) SamplerState name
#define SAMPLE_TEXTURE2D_SHADOW(name, state, at) wr_compare(name, state, (at).xy, (at).z)

#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_INITIALIZE_OUTPUT(type, name) { type wr_zero; name = wr_zero; }  // Every variable starts at zero.
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_LOOP
#define UNITY_FASTOPT

#endif
