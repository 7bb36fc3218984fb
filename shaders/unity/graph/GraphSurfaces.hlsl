// The longer formulas of the nodes that work on normals, rays and relief.

// Rodrigues' formula.
float3 GraphRotateAboutAxis(float3 value, float3 axis, float angle) {
    return lerp(axis * dot(axis, value), value, cos(angle)) + cross(axis, value) * sin(angle);
}

// The bent ray, and by Schlick's approximation the share of light that takes it. Past the critical angle it is
// reflected, or if `grazes` runs along the surface.
float4 GraphRefract(float3 ray, float3 normal, float ratio, bool grazes) {
    float facing = dot(ray, normal);
    float squared = 1 - Sq(ratio) * (1 - Sq(facing));
    float3 bent = ratio * ray - (ratio * facing + SafeSqrt(squared)) * normal;
    float passed = (1 - Sq((1 - ratio) / (1 + ratio))) * (1 - pow(1 - (ratio > 1 ? SafeSqrt(squared) : abs(facing)), 5));
    return float4(squared >= 0 || grazes ? bent : reflect(ray, normal), passed);
}

// Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU" (2010).
float3 GraphNormalFromHeight(GraphInput IN, float height, float strength) {
    float3 alongX = cross(ddy(IN.positionWS), IN.normalWS), alongY = cross(IN.normalWS, ddx(IN.positionWS));
    float area = dot(ddx(IN.positionWS), alongX);
    float3 slope = (ddx(height) * alongX + ddy(height) * alongY) * (area < 0 ? -1 : 1) / max(abs(area), 1e-15);
    return SafeNormalize(IN.normalWS - strength * slope);
}

float3 GraphNormalFromTexture(UnityTexture2D image, UnitySamplerState state, float2 uv, float offset, float strength) {
    float reach = 0.1 * pow(offset, 3);
    float2 beside = float2(SAMPLE_TEXTURE2D(image, state, uv + float2(reach, 0)).r, SAMPLE_TEXTURE2D(image, state, uv + float2(0, reach)).r);
    return normalize(float3(strength * (SAMPLE_TEXTURE2D(image, state, uv).r - beside), 1));
}

float3 wr_triplanarWeights(float3 normal, float sharpness) {
    float3 weights = pow(max(abs(normal), 1e-6), min(sharpness, 128));
    return weights / dot(weights, 1);
}

float4 GraphTriplanar(UnityTexture2D image, UnitySamplerState state, float3 at, float3 normal, float sharpness) {
    float3 weights = wr_triplanarWeights(normal, sharpness);
    return weights.x * SAMPLE_TEXTURE2D(image, state, at.zy) + weights.y * SAMPLE_TEXTURE2D(image, state, at.xz) +
           weights.z * SAMPLE_TEXTURE2D(image, state, at.xy);
}

// Whiteout blending (Golus, "Normal Mapping for a Triplanar Shader", 2017).
float3 wr_whiteout(float4 texel, float3 normal) {
    float3 detail = UnpackNormal(texel);
    return float3(detail.xy + normal.xy, abs(detail.z) * normal.z);
}
float3 GraphTriplanarNormal(UnityTexture2D image, UnitySamplerState state, float3 at, float3 normal, float sharpness) {
    float3 weights = wr_triplanarWeights(normal, sharpness);
    return weights.x * wr_whiteout(SAMPLE_TEXTURE2D(image, state, at.zy), normal.zyx).zyx +
           weights.y * wr_whiteout(SAMPLE_TEXTURE2D(image, state, at.xz), normal.xzy).xzy +
           weights.z * wr_whiteout(SAMPLE_TEXTURE2D(image, state, at.xy), normal);
}

// Follows the view's ray down into a relief of this `depth`. Gives the uv where it lands, and how far it went.
float3 GraphParallaxOcclusion(UnityTexture2D image, UnitySamplerState state, int channel, float2 uv, float3 toEye,
                              float depth, float2 uvPerUnit, float steps, float level) {
    float2 sweep = -toEye.xy / max(toEye.z, 1e-4) * depth * uvPerUnit / GraphObjectScale().xz;
    int count = clamp(steps, 1, 256);
    float sunk = 0, clearance = 1 - SAMPLE_TEXTURE2D_LOD(image, state, uv, level)[channel];
    for (int index = 1; index <= count && clearance > 0; ++index) {
        float next = (float)index / count;
        float below = 1 - next - SAMPLE_TEXTURE2D_LOD(image, state, uv + next * sweep, level)[channel];
        sunk = below > 0 ? next : lerp(sunk, next, clearance / (clearance - below));
        clearance = below;
    }
    return float3(uv + sunk * sweep, sunk * depth / max(toEye.z, 1e-4));
}
