// Stands for those of Unity's shaders that cast no shadow.
Shader "Legacy Shaders/Transparent/Diffuse" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo and opacity", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" }

        CGPROGRAM
        #pragma surface paint Lambert alpha:fade
        sampler2D _MainTex;
        float4 _Color;
        struct Input { float2 uv_MainTex; };
        void paint(Input at, inout SurfaceOutput surface) {
            float4 color = _Color * tex2D(_MainTex, at.uv_MainTex);
            surface.Albedo = color.rgb;
            surface.Alpha = color.a;
        }
        ENDCG
    }
}
