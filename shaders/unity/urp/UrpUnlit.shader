// Stands for URP's Unlit shader and its error shaders, where a FallBack or UsePass names one. They cast no shadow.
Shader "Universal Render Pipeline/Unlit" {
    Properties {
        _BaseMap ("Texture", 2D) = "white" {}
        _BaseColor ("Colour", Color) = (1, 1, 1, 1)
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }

        Pass {
            Name "Unlit"
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment paint
            #include "UrpPasses.hlsl"
            float4 paint(Varyings pixel) : SV_Target { return _BaseColor * UNITY_SAMPLE_TEX2D(_BaseMap, pixel.uv); }
            ENDHLSL
        }
        Pass { Name "DepthOnly" Tags { "LightMode" = "DepthOnly" } }
        Pass { Name "DepthNormalsOnly" Tags { "LightMode" = "DepthNormalsOnly" } }
        Pass { Name "Meta" Tags { "LightMode" = "Meta" } }
    }
}
