// An image effect: draws ink wherever depth or normals change abruptly, and lays the picture on paper.
Shader "Hidden/Examples/Ink Outline" {
    Properties {
        _MainTex ("Picture", 2D) = "white" {}
        _Ink ("Ink", Color) = (0.13, 0.1, 0.2, 1)
        _Paper ("Paper", Color) = (1, 0.97, 0.9, 1)
        _Wash ("How much of the colour is left", Range(0, 1)) = 0.7
    }

    SubShader {
        Cull Off ZWrite Off ZTest Always

        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _CameraDepthNormalsTexture;
            float4 _MainTex_TexelSize;
            fixed4 _Ink, _Paper;
            float _Wash;

            // The normal, and 1 / depth, which changes evenly across the picture of a flat surface.
            float4 surfaceAt(float2 uv) {
                float depth;
                float3 normal;
                DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, uv), depth, normal);
                return float4(normal, 1 / depth);
            }

            float edgeAlong(float2 uv, float2 texels) {
                float2 offset = texels * _MainTex_TexelSize.xy;
                float4 before = surfaceAt(uv - offset), here = surfaceAt(uv), after = surfaceAt(uv + offset);
                float crease = smoothstep(0.5, 0.8, distance(before.xyz, after.xyz));
                float gap = smoothstep(0.01, 0.03, abs(before.w + after.w - 2 * here.w) / here.w);
                return max(crease, gap);
            }

            fixed4 frag(v2f_img i) : SV_Target {
                float edges = edgeAlong(i.uv, float2(1, 0)) + edgeAlong(i.uv, float2(0, 1)) +
                              edgeAlong(i.uv, float2(1, 1)) + edgeAlong(i.uv, float2(1, -1));
                fixed4 washed = _Paper * lerp(1, tex2D(_MainTex, i.uv), _Wash);
                return lerp(washed, _Ink, saturate(edges / 3));
            }
            ENDCG
        }
    }
}
