// The water's colour, which every step shares.

#define PI UNITY_PI
#define UP float3(0, 1, 0)

float2 _Cells;  // Of the grid that is drawn on it, along u and v.
float _Grid;    // How strongly that shows.
sampler2D _Ripples;

struct Input {
    float2 uv_Unused;
    float3 worldPos;
};

void surf(Input IN, inout SurfaceOutputStandard o) {
    float2 cell = IN.uv_Unused * _Cells;
    float2 pixelsOff = abs(frac(cell + 0.5) - 0.5) / fwidth(cell);
    float onLine = saturate(1.1 - min(pixelsOff.x, pixelsOff.y));
    float3 water = lerp(float3(0.005, 0.1, 0.26), float3(0.03, 0.42, 0.55), saturate(0.4 + 0.3 * IN.worldPos.y));
    o.Albedo = lerp(water, float3(0.6, 0.9, 1), _Grid * onLine);
    o.Smoothness = 0.88;
#ifdef RIPPLED
    o.Normal = normalize(UnpackNormal(tex2D(_Ripples, 0.24 * IN.worldPos.xz + 0.05 * _Time.y)) + float3(0, 0, 1));
#endif
}
