// For a projector: darkens whatever lies under the opaque parts of its cookie, less and less with distance.
Shader "Examples/Silhouette Projector" {
    Properties {
        _Cookie ("Cookie", 2D) = "black" {}
        _Shade ("Shade", Color) = (0.3, 0.32, 0.5, 1)
    }

    SubShader {
        Tags { "Queue" = "Transparent" }

        Pass {
            Blend DstColor Zero
            ColorMask RGB
            ZWrite Off
            Offset -1, -1

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _Cookie;
            fixed4 _Shade;
            float4x4 unity_Projector, unity_ProjectorClip;

            struct Varyings {
                float4 position : SV_POSITION;
                float4 onCookie : TEXCOORD0;
                float reach : TEXCOORD1;  // 0 at the near plane, 1 at the far one.
            };

            Varyings vert(float4 vertex : POSITION) {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.onCookie = mul(unity_Projector, vertex);
                o.reach = mul(unity_ProjectorClip, vertex).x;
                return o;
            }

            fixed4 frag(Varyings i) : SV_Target {
                float fade = step(0, i.reach) * saturate(1 - i.reach * i.reach);
                return lerp(1, _Shade, fade * tex2Dproj(_Cookie, i.onCookie).a);
            }
            ENDCG
        }
    }
}
