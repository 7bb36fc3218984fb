// Glossy water: a long swell lifts the vertices, and short ripples bend the normal.
Shader "Examples/Pond" {
    Properties {
        _Color ("Colour", Color) = (0.1, 0.4, 0.6, 1)
        _Height ("Swell, in metres", Float) = 0.1
        _Speed ("Radians a second", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Standard vertex:swell addshadow

        fixed4 _Color;
        float _Height, _Speed;

        struct Input { float3 worldPos; };

        void swell(inout appdata_full v) {
            v.vertex.y += _Height * sin(0.9 * v.vertex.x + _Speed * _Time.y);
        }

        float2 ripple(float2 place, float2 wave, float pace) {
            return normalize(wave) * cos(dot(place, wave) + pace * _Speed * _Time.y);
        }

        void surf(Input i, inout SurfaceOutputStandard o) {
            float2 place = i.worldPos.xz;
            float2 slope = ripple(place, float2(2.1, 1.3), 1) + ripple(place, float2(-1.7, 3.9), 2) +
                           0.6 * ripple(place, float2(6.3, -2.8), 3);
            o.Albedo = _Color.rgb;
            o.Normal = normalize(float3(0.06 * slope, 1));
            o.Smoothness = 0.9;
        }
        ENDCG
    }
}
