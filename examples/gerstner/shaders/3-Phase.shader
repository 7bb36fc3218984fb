Shader "Gerstner/Phase" {
    Properties {
        _Amplitude ("Amplitude", Float) = 0.8
        _Wavelength ("Wavelength", Float) = 12
        _Phase ("Phase", Float) = 0
    }
    SubShader {
        Cull Off
        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #include "Water.cginc"

        float _Amplitude, _Wavelength, _Phase;

        void vert(inout appdata_full v) {
            float3 p = v.vertex.xyz;
            float k = 2 * PI / _Wavelength;
            float a = k * p.x - _Phase;
            p.y += _Amplitude * sin(a);
            v.vertex.xyz = p;
        }
        ENDCG
    }
}
