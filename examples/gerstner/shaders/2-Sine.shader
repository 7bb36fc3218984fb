Shader "Gerstner/Sine" {
    Properties {
        _Amplitude ("Amplitude", Float) = 0.8
        _Wavelength ("Wavelength", Float) = 12
    }
    SubShader {
        Cull Off
        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #include "Water.cginc"

        float _Amplitude, _Wavelength;

        void vert(inout appdata_full v) {
            float3 p = v.vertex.xyz;
            float k = 2 * PI / _Wavelength;
            float a = k * p.x;
            p.y += _Amplitude * sin(a);
            v.vertex.xyz = p;
        }
        ENDCG
    }
}
