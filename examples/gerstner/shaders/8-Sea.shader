Shader "Gerstner/Sea" {
    Properties {
        _Amplitude ("Amplitude", Float) = 0.8
        _Wavelength ("Wavelength", Float) = 12
        _Chop ("Strength of the short waves", Range(0, 1)) = 1
        [Normal] _Ripples ("Ripples too fine for the mesh", 2D) = "bump" {}
    }
    SubShader {
        Cull Off
        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #define RIPPLED
        #include "Water.cginc"

        float _Amplitude, _Wavelength, _Chop;

        // A vertex at rest, where the waves take it, and that place's two derivatives.
        struct Point { float3 rest, position, alongX, alongZ; };

        Point flat(float3 rest) {
            Point p = { rest, rest, float3(1, 0, 0), float3(0, 0, 1) };
            return p;
        }

        // One wave: its heading, length and amplitude.
        void add(inout Point p, float h, float L, float A) {
            float3 d = float3(cos(h), 0, sin(h));
            float k = 2 * PI / L;
            float w = sqrt(9.81 * k);
            float a = k * dot(d, p.rest) - w * _Time.y;
            p.position += A * (d * cos(a) + UP * sin(a));
            float3 T = k * A * (UP * cos(a) - d * sin(a));
            p.alongX += d.x * T;
            p.alongZ += d.z * T;
        }

        void vert(inout appdata_full v) {
            Point p = flat(v.vertex.xyz);
            add(p, 0, _Wavelength, _Amplitude);
            add(p, 0.6, 7.3, 0.2 * _Chop);
            add(p, -0.9, 4.6, 0.11 * _Chop);
            add(p, 1.4, 2.9, 0.05 * _Chop);
            v.vertex.xyz = p.position;
            v.normal = cross(p.alongZ, p.alongX);
        }
        ENDCG
    }
}
