// Stands for URP's Lit shader in its opaque mode, where a FallBack or UsePass names it or one of its kin.
Shader "Universal Render Pipeline/Lit" {
    Properties {
        _BaseMap ("Albedo", 2D) = "white" {}
        _BaseColor ("Colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Cull ("Culling", Float) = 2
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
        Cull [_Cull]

        HLSLINCLUDE
        #pragma shader_feature _ALPHATEST_ON
        #include "UrpPasses.hlsl"
        ENDHLSL

        Pass {
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment LitPassFragment
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile _ LIGHTMAP_ON
            #pragma multi_compile_fog
            ENDHLSL
        }
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            HLSLPROGRAM
            #pragma vertex ShadowPassVertex
            #pragma fragment ShadowPassFragment
            ENDHLSL
        }
        Pass { Name "DepthOnly" Tags { "LightMode" = "DepthOnly" } }
        Pass { Name "DepthNormals" Tags { "LightMode" = "DepthNormals" } }
        Pass { Name "DepthNormalsOnly" Tags { "LightMode" = "DepthNormalsOnly" } }
        Pass { Name "GBuffer" Tags { "LightMode" = "UniversalGBuffer" } }
        Pass { Name "Meta" Tags { "LightMode" = "Meta" } }
        Pass { Name "Universal2D" Tags { "LightMode" = "Universal2D" } }
    }
}
