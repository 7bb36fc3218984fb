// Stands for Unity's Standard shader in its opaque mode, where a FallBack or UsePass names it.
Shader "Standard" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface paint Standard addshadow fullforwardshadows
        sampler2D _MainTex;
        float4 _Color;
        float _Glossiness, _Metallic;
        struct Input { float2 uv_MainTex; };
        void paint(Input at, inout SurfaceOutputStandard surface) {
            surface.Albedo = _Color * tex2D(_MainTex, at.uv_MainTex);
            surface.Smoothness = _Glossiness;
            surface.Metallic = _Metallic;
        }
        ENDCG
    }
}
