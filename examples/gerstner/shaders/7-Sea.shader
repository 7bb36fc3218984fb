Shader "Gerstner/Sea" {
    Properties {
        _Amplitude ("Amplitude", Float) = 0.8
        _Wavelength ("Wavelength", Float) = 12
        _Chop ("Strength of the short waves", Range(0, 1)) = 1
    }
    SubShader {
        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #include "Water.cginc"

        float _Amplitude, _Wavelength, _Chop;

        // A vertex at rest, where the waves take it, and that place's two derivatives.
        struct Point { float3 rest, position, alongX, alongZ; };

        Point flat(float3 rest) {
            Point p = { rest, rest, float3(1, 0, 0), float3(0, 0, 1) };
            return p;
        }

        void add(inout Point p, float heading, float wavelength, float r) {
            float3 d = float3(cos(radians(heading)), 0, sin(radians(heading)));
            float k = 2 * PI / wavelength;
            float a = k * dot(d, p.rest) - sqrt(9.81 * k) * _Time.y;
            p.position += r * (d * cos(a) + UP * sin(a));
            float3 turn = k * r * (UP * cos(a) - d * sin(a));
            p.alongX += d.x * turn;
            p.alongZ += d.z * turn;
        }

        void vert(inout appdata_full v) {
            Point p = flat(v.vertex.xyz);
            add(p, 0, _Wavelength, _Amplitude);
            add(p, 35, 7.3, 0.2 * _Chop);
            add(p, -50, 4.6, 0.11 * _Chop);
            add(p, 80, 2.9, 0.05 * _Chop);
            v.vertex.xyz = p.position;
            v.normal = cross(p.alongZ, p.alongX);
        }
        ENDCG
    }
}
