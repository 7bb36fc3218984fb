Shader "Gerstner/Tangent" {
    Properties {
        _Amplitude ("Amplitude", Float) = 0.8
        _Wavelength ("Wavelength", Float) = 12
        _Sway ("Sway", Float) = 0.8
    }
    SubShader {
        Cull Off
        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #include "Water.cginc"

        float _Amplitude, _Wavelength, _Sway;

        void vert(inout appdata_full v) {
            float3 p = v.vertex.xyz;
            float k = 2 * PI / _Wavelength;
            float w = sqrt(9.81 * k);
            float a = k * p.x - w * _Time.y;
            p.x += _Sway * cos(a);
            p.y += _Amplitude * sin(a);
            v.vertex.xyz = p;
            float2 T = float2(1, 0);
            T.x -= k * _Sway * sin(a);
            T.y += k * _Amplitude * cos(a);
        }
        ENDCG
    }
}
