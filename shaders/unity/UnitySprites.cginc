// The parts of Unity's sprite shader. There is no sprite renderer to tint or flip a sprite.
#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED

#include "UnityCG.cginc"

static const float4 _RendererColor = 1;
static const float2 _Flip = 1;
float4 _Color;
sampler2D _MainTex, _AlphaTex;

struct appdata_t { float4 vertex : POSITION, color : COLOR; float2 texcoord : TEXCOORD0; };
struct v2f { float4 vertex : SV_POSITION, color : COLOR; float2 texcoord : TEXCOORD0; };

float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position * float3(flip, 1), 1); }
float4 SampleSpriteTexture(float2 uv) { return tex2D(_MainTex, uv); }

v2f SpriteVert(appdata_t corner) {
    v2f result = {UnityObjectToClipPos(corner.vertex), corner.color * _Color, corner.texcoord};
#ifdef PIXELSNAP_ON
    result.vertex = UnityPixelSnap(result.vertex);
#endif
    return result;
}

float4 SpriteFrag(v2f pixel) : SV_Target {
    float4 color = pixel.color * SampleSpriteTexture(pixel.texcoord);
    return float4(color.rgb, 1) * color.a;
}

#endif
