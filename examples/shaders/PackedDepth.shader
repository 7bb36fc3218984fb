// The replacement shader of a hand-made shadow map: depth from the light, packed into four bytes.
Shader "Examples/Packed Depth" {
    SubShader {
        Tags { "RenderType" = "Opaque" }

        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            struct Varyings {
                float4 position : SV_POSITION;
                float depth : TEXCOORD0;
            };

            Varyings vert(appdata_base v) {
                Varyings o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.depth = COMPUTE_DEPTH_01;
                return o;
            }

            // The packing wraps round at 1.
            float4 frag(Varyings i) : SV_Target { return EncodeFloatRGBA(min(i.depth, 0.9999)); }
            ENDCG
        }
    }
}
