// What both river shaders share: the wave, and the program that colours the water.
#include "UnityCG.cginc"

float _Magnitude;
float _Frequency;
float _Speed;
fixed4 _Deep;
fixed4 _Shallow;

// Pushes a vertex sideways.
float4 Wave(float4 p)
{
    float angle = _Frequency * p.z
                + _Speed * _Time.y;
    p.x += _Magnitude * sin(angle);
    return p;
}

struct Water
{
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Water WaterVertex(appdata_base v)
{
    Water o;
    o.pos = UnityObjectToClipPos(Wave(v.vertex));
    o.uv = v.texcoord.xy;
    return o;
}

fixed4 WaterFragment(Water i) : SV_Target
{
    float bank = abs(2 * i.uv.x - 1);
    float along = 14 * i.uv.y + 0.6 * _Time.y;

    // Streaks run down lanes, each with a start of its own.
    float lane = floor(9 * i.uv.x);
    float across = abs(2 * frac(9 * i.uv.x) - 1);
    float streak = smoothstep(0.55, 0.75, sin(4.4 * along + 2.4 * lane * lane) - 1.6 * across * across);
    float foam = smoothstep(0.84, 0.88, bank + 0.025 * sin(6 * along));

    fixed3 water = lerp(_Deep.rgb, _Shallow.rgb, bank * bank);
    return fixed4(lerp(water, 1, max(0.45 * streak, 0.9 * foam)), 1);
}
