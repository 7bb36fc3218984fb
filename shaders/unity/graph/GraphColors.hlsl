// The longer formulas of the nodes that work on colours.

// A colour key's w and an alpha key's y are its time. The types are blend, fixed and perceptual.
struct Gradient {
    int type, colorsLength, alphasLength;
    float4 colors[8];
    float2 alphas[8];
};

Gradient NewGradient(int type, int colors, int alphas, float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5,
                     float4 c6, float4 c7, float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7) {
    Gradient made = {type, colors, alphas, {c0, c1, c2, c3, c4, c5, c6, c7}, {a0, a1, a2, a3, a4, a5, a6, a7}};
    return made;
}

// Oklab (Ottosson, 2020) is a linear map of the cube roots of these cone responses, so mixing them is mixing in it.
float3 wr_mixPerceptually(float3 a, float3 b, float share) {
    float3x3 toCones = float3x3(0.4122215, 0.5363325, 0.051446, 0.2119035, 0.6806995, 0.107397, 0.0883025, 0.2817188, 0.6299787);
    float3x3 fromCones = float3x3(4.0767417, -3.3077116, 0.2309699, -1.268438, 2.6097574, -0.3413194, -0.0041961, -0.7034186, 1.7076147);
    return mul(fromCones, pow(lerp(pow(abs(mul(toCones, a)), 1 / 3.0), pow(abs(mul(toCones, b)), 1 / 3.0), share), 3));
}

float wr_shareOfKey(Gradient ramp, float from, float to, float time) {
    float share = saturate((time - from) / (to - from));
    return ramp.type == 1 ? step(0.01, share) : share;
}

float4 GraphSampleGradient(Gradient ramp, float time) {
    float4 color = float4(ramp.colors[0].rgb, ramp.alphas[0].x);
#define WR_ADD_KEY(k) \
    if (k < ramp.colorsLength) { \
        float share = wr_shareOfKey(ramp, ramp.colors[k - 1].w, ramp.colors[k].w, time); \
        color.rgb = ramp.type == 2 ? wr_mixPerceptually(color.rgb, ramp.colors[k].rgb, share) : lerp(color.rgb, ramp.colors[k].rgb, share); \
    } \
    if (k < ramp.alphasLength) color.a = lerp(color.a, ramp.alphas[k].x, wr_shareOfKey(ramp, ramp.alphas[k - 1].y, ramp.alphas[k].y, time));
    WR_ADD_KEY(1) WR_ADD_KEY(2) WR_ADD_KEY(3) WR_ADD_KEY(4) WR_ADD_KEY(5) WR_ADD_KEY(6) WR_ADD_KEY(7)
    return color;
}

// Von Kries scaling in CAT02's cone space, from a white on the daylight locus to D65.
float3 GraphWhiteBalance(float3 color, float temperature, float tint) {
    float x = 0.31271 - temperature * (temperature < 0 ? 1 / 6.0 : 1 / 12.0);
    float y = x * (2.87 - 3 * x) - 0.27509507 + tint / 12;
    float3x3 conesFromXyz = float3x3(0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834);
    float3x3 toCones = float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245);
    float3x3 fromCones = float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867);
    float3 gain = float3(0.949237, 1.03542, 1.08728) / mul(conesFromXyz, float3(x, y, 1 - x - y) / y);
    return mul(fromCones, gain * mul(toCones, color));
}

// A fit to Mitchell Charity's table of black bodies' colours.
float3 GraphBlackbody(float kelvin) {
    float2 cooling = float2(5.61e7, 3.52e7) * pow(kelvin, -1.5) + float2(148, 184);
    float2 warming = float2(100.04, 194.18) * log(kelvin) - float2(623.6, 1448.6);
    return saturate(float3(cooling.x, kelvin > 6500 ? cooling.y : warming.x, warming.y) / 255) * saturate(kelvin / 1000);
}

float4 GraphChannelsOf(int mask) { return (mask & int4(1, 2, 4, 8)) != 0; }

// Bayer's 4x4 matrix, in seventeenths.
float GraphDitherThreshold(float2 screenUv) {
    uint2 pixel = screenUv * _ScreenParams.xy;
    uint2 fine = pixel & 1, coarse = pixel >> 1 & 1;
    return (8 * (fine.x ^ fine.y) + 4 * fine.x + 2 * (coarse.x ^ coarse.y) + coarse.x + 1) / 17.0;
}
