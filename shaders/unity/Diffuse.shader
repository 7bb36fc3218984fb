// Stands for Unity's opaque legacy shaders where a FallBack or UsePass names one.
Shader "Legacy Shaders/Diffuse" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface paint Lambert addshadow
        sampler2D _MainTex;
        float4 _Color;
        struct Input { float2 uv_MainTex; };
        void paint(Input at, inout SurfaceOutput surface) { surface.Albedo = _Color * tex2D(_MainTex, at.uv_MainTex); }
        ENDCG
    }
}
