Shader "Gerstner/Flat" {
    SubShader {
        Cull Off
        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #include "Water.cginc"

        void vert(inout appdata_full v) {
            float3 p = v.vertex.xyz;
            v.vertex.xyz = p;
        }
        ENDCG
    }
}
