// A pass with no program. src/shaderlab/programs/fixed_function.cpp defines the WR_ macros from its commands.
#include "UnityCG.cginc"

struct wr_FixedVaryings {
    float4 pos : SV_POSITION;
    float4 primary;
    float3 highlight;
    UNITY_FOG_COORDS(0)
    WR_COORDINATES
};

// OpenGL's lighting, in view space. Lights count half, as shaders expect when they end in DOUBLE.
void wr_lightVertex(float3 position, float3 normal, float shininess, out float3 diffuse, out float3 specular) {
    diffuse = specular = 0;
    for (int index = 0; index < 8; ++index) {
        float3 toLight = unity_LightPosition[index].xyz - position * unity_LightPosition[index].w;
        float squared = max(dot(toLight, toLight), 1e-6);
        toLight *= rsqrt(squared);
        float4 falloff = unity_LightAtten[index];
        float reach = unity_LightPosition[index].w != 0 && squared > falloff.w ? 0 : 0.5 / (1 + squared * falloff.z);
        float3 light = unity_LightColor[index].rgb * reach * saturate((max(dot(toLight, unity_SpotDirection[index].xyz), 0) - falloff.x) * falloff.y);
        float facing = dot(normal, toLight);
        diffuse += light * max(facing, 0);
        if (facing > 0) specular += light * pow(max(dot(normal, normalize(toLight - normalize(position))), 1e-6), 128 * shininess);
    }
}

float4 wr_sampled(Texture2D image, SamplerState state, float4 at) { return image.Sample(state, at.xy / at.w); }
float4 wr_sampled(TextureCube image, SamplerState state, float4 at) { return image.Sample(state, at.xyz); }

// A matrix that nothing has set leaves them as they are.
float4 wr_transformed(float4x4 by, float4 at) { return any(by[3]) ? mul(by, at) : at; }

float4 wr_sphereMap(float3 ray) { return float4(0.5 + 0.5 * normalize(ray + float3(0, 0, 1)).xy, 0, 1); }
float4 wr_turnedToWorld(float3 direction) { return float4(mul((float3x3)UNITY_MATRIX_I_V, direction), 1); }

wr_FixedVaryings wr_fixedVertex(appdata_full wr_mesh) {
    float3 wr_inView = UnityObjectToViewPos(wr_mesh.vertex.xyz);
    float3 wr_normal = mul((float3x3)UNITY_MATRIX_V, UnityObjectToWorldNormal(wr_mesh.normal));
    float3 wr_reflected = reflect(normalize(wr_inView), wr_normal);
    wr_FixedVaryings wr_out;
    wr_out.pos = UnityObjectToClipPos(wr_mesh.vertex);
    wr_out.primary = WR_COLOR;
#if WR_LIGHTING
    float3 wr_diffuse, wr_specular;
    wr_lightVertex(wr_inView, wr_normal, (WR_SHININESS).x, wr_diffuse, wr_specular);
    wr_out.primary = float4((WR_EMISSION + WR_AMBIENT * glstate_lightmodel_ambient).rgb + (WR_DIFFUSE).rgb * wr_diffuse, (WR_DIFFUSE).a);
    if (WR_SEPARATE_SPECULAR) wr_out.highlight = saturate(2 * (WR_SPECULAR).rgb * wr_specular);
#endif
    wr_out.primary = saturate(wr_out.primary);
    WR_PLACE_TEXTURES
    UNITY_TRANSFER_FOG(wr_out, wr_out.pos);
    return wr_out;
}

float4 wr_fixedFragment(wr_FixedVaryings wr_pixel) : SV_Target {
    float4 wr_primary = wr_pixel.primary, wr_previous = wr_primary, wr_texture, wr_constant;
    WR_COMBINE
    wr_previous.rgb += wr_pixel.highlight;
    if (!WR_PASSES(wr_previous.a)) discard;
    UNITY_APPLY_FOG_COLOR(wr_pixel.fogCoord, wr_previous, WR_FOG_COLOR);
    return wr_previous;
}
