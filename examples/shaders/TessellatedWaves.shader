// A plane of few triangles is cut finer towards the camera, and Gerstner waves move every new vertex.
Shader "Examples/Tessellated Waves" {
    Properties {
        _Color ("Trough", Color) = (0.02, 0.22, 0.4, 1)
        _CrestColor ("Crest", Color) = (0.2, 0.7, 0.72, 1)
        _Cuts ("Cuts along a near edge", Range(1, 64)) = 24
        _Steepness ("Steepness", Range(0, 0.33)) = 0.2
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Standard vertex:roll tessellate:cuts addshadow nolightmap
        #pragma target 4.6
        #include "Tessellation.cginc"

        fixed4 _Color, _CrestColor;
        float _Cuts, _Steepness;

        struct Input { float4 color : COLOR; };

        float4 cuts(appdata_full a, appdata_full b, appdata_full c) {
            return UnityDistanceBasedTess(a.vertex, b.vertex, c.vertex, 8, 40, _Cuts);
        }

        // Moves a point round its circle, and bends the surface's two tangents to match.
        float3 wave(float2 rest, float2 heading, float wavelength, inout float3 alongX, inout float3 alongZ) {
            float k = 2 * UNITY_PI / wavelength;
            float phase = k * dot(heading, rest) - sqrt(2 * k) * _Time.y;
            float3 change = _Steepness * float3(-heading.x * sin(phase), cos(phase), -heading.y * sin(phase));
            alongX += heading.x * change;
            alongZ += heading.y * change;
            return _Steepness / k * float3(heading.x * cos(phase), sin(phase), heading.y * cos(phase));
        }

        void roll(inout appdata_full v) {
            float3 alongX = float3(1, 0, 0), alongZ = float3(0, 0, 1);
            float3 offset = wave(v.vertex.xz, float2(0.8, -0.6), 6.1, alongX, alongZ);
            offset += wave(v.vertex.xz, float2(-0.28, -0.96), 3.3, alongX, alongZ);
            offset += wave(v.vertex.xz, float2(0.96, 0.28), 1.7, alongX, alongZ);
            v.vertex.xyz += offset;
            v.normal = normalize(cross(alongZ, alongX));
            v.color = lerp(_Color, _CrestColor, smoothstep(-0.2, 0.4, offset.y));
        }

        void surf(Input IN, inout SurfaceOutputStandard o) {
            o.Albedo = IN.color.rgb;
            o.Smoothness = 0.8;
        }
        ENDCG
    }
}
