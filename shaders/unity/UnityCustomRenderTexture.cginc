// For the shaders of a Custom Render Texture, as a simulation runs them: on a 2D texture, in one zone that covers it.
#ifndef UNITY_CUSTOM_TEXTURE_INCLUDED
#define UNITY_CUSTOM_TEXTURE_INCLUDED

#include "UnityCG.cginc"

sampler2D _SelfTexture2D;

#define _CustomRenderTextureWidth _ScreenParams.x
#define _CustomRenderTextureHeight _ScreenParams.y
#define _CustomRenderTextureDepth 1.0

struct v2f_customrendertexture {
    float4 vertex : SV_POSITION;
    float3 localTexcoord : TEXCOORD0;
    float3 globalTexcoord : TEXCOORD1;
    uint primitiveID : TEXCOORD2;
};

struct v2f_init_customrendertexture {
    float4 vertex : SV_POSITION;
    float3 texcoord : TEXCOORD0;
};

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_img corner) {
    v2f_customrendertexture texel;
    texel.vertex = UnityObjectToClipPos(corner.vertex);
    texel.localTexcoord = float3(corner.texcoord, 0);
    texel.globalTexcoord = texel.localTexcoord;
    texel.primitiveID = 0;
    return texel;
}

v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_img corner) {
    v2f_init_customrendertexture texel;
    texel.vertex = UnityObjectToClipPos(corner.vertex);
    texel.texcoord = float3(corner.texcoord, 0);
    return texel;
}

#endif
