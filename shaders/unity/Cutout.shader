// Stands for Unity's Transparent/Cutout shaders, whose shadows have holes.
Shader "Legacy Shaders/Transparent/Cutout/Diffuse" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo and opacity", 2D) = "white" {}
        _Cutoff ("Least opacity", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "IgnoreProjector" = "True" }

        CGPROGRAM
        #pragma surface paint Lambert addshadow alphatest:_Cutoff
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
