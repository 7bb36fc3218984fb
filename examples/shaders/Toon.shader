// A surface shader with a lighting model of its own, after a pass that draws the outline as a larger, inside-out copy.
Shader "Examples/Toon" {
    Properties {
        _Color ("Colour", Color) = (1, 0.55, 0.25, 1)
        _Ink ("Outline", Color) = (0.12, 0.08, 0.16, 1)
        _Width ("Outline's width, in metres", Range(0, 0.1)) = 0.03
        [Toggle] _Glint ("Glint", Float) = 1
    }

    SubShader {
        Tags { "RenderType" = "Opaque" }

        Pass {
            Name "Outline"
            Cull Front

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Ink;
            float _Width;

            float4 vert(appdata_base v) : SV_POSITION {
                float3 position = mul(unity_ObjectToWorld, v.vertex).xyz;
                return UnityWorldToClipPos(position + _Width * UnityObjectToWorldNormal(v.normal));
            }

            fixed4 frag() : SV_Target { return _Ink; }
            ENDCG
        }

        CGPROGRAM
        #pragma surface surf Bands
        #pragma shader_feature _GLINT_ON

        fixed4 _Color;

        struct Input { float3 worldPos; };

        // A step that is one pixel wide.
        float edge(float threshold, float value) {
            return saturate((value - threshold) / max(fwidth(value), 1e-5) + 0.5);
        }

        half4 LightingBands(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {
            float light = dot(s.Normal, lightDir) * atten;
            half3 color = s.Albedo * (0.6 * edge(0.1, light) + 0.4 * edge(0.6, light));
        #ifdef _GLINT_ON
            color += 0.8 * edge(0.985, dot(s.Normal, normalize(lightDir + viewDir)) * atten);
        #endif
            return half4(color * _LightColor0.rgb, 1);
        }

        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = _Color.rgb; }
        ENDCG
    }

    FallBack "Diffuse"
}
