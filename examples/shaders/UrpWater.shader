// Water for the Universal Render Pipeline. How far the bed lies below the surface tints it, and makes foam at the shore.
Shader "Examples/URP Water" {
    Properties {
        _Shallow ("Shallow", Color) = (0.55, 0.95, 0.9, 1)
        _Deep ("Deep", Color) = (0.03, 0.36, 0.58, 1)
        _Clearness ("Metres that one sees", Float) = 1.1
        _Foam ("Width of the foam", Float) = 0.3
        _Swell ("Height of the waves", Float) = 0.035
    }

    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" }

        Pass {
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS
            #pragma multi_compile_fog
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

            CBUFFER_START(UnityPerMaterial)
                half4 _Shallow, _Deep;
                float _Clearness, _Foam, _Swell;
            CBUFFER_END

            struct Varyings {
                float4 positionCS : SV_POSITION;
                float3 positionWS : TEXCOORD0;
            };

            // The height, and its slope along x and z.
            float3 Waves(float2 at) {
                float2 a = float2(2.1, 0.9), b = float2(-1.3, 2.7);
                float2 angles = float2(dot(at, a), dot(at, b)) + HALF_PI * _Time.y;
                return _Swell * float3(sin(angles.x) + sin(angles.y), a * cos(angles.x) + b * cos(angles.y));
            }

            Varyings vert(float4 positionOS : POSITION) {
                Varyings o;
                o.positionWS = TransformObjectToWorld(positionOS.xyz);
                o.positionWS.y += Waves(o.positionWS.xz).x;
                o.positionCS = TransformWorldToHClip(o.positionWS);
                return o;
            }

            half4 frag(Varyings i) : SV_Target {
                float2 uv = GetNormalizedScreenSpaceUV(i.positionCS);
                float surface = -TransformWorldToView(i.positionWS).z;
                float below = LinearEyeDepth(SampleSceneDepth(uv), _ZBufferParams) - surface;
                if (below < 0) below = _Clearness;  // The rim of something nearer: depth has one sample a pixel.

                float2 slope = Waves(i.positionWS.xz).yz;
                float3 normal = normalize(float3(-slope.x, 1, -slope.y));
                Light sun = GetMainLight(TransformWorldToShadowCoord(i.positionWS));
                half3 sunlight = sun.color * sun.shadowAttenuation;
                half3 light = SampleSH(normal) + LightingLambert(sunlight, sun.direction, normal);

                half3 color = lerp(_Deep.rgb * light, _Shallow.rgb * SampleSceneColor(uv), exp(-below / _Clearness));
                float shore = saturate(1 - below / _Foam);
                color = lerp(color, light, smoothstep(0.3, 0.5, shore + 0.2 * sin(12 * shore - PI * _Time.y)));
                return half4(MixFog(color, ComputeFogFactorZ0ToFar(surface)), 1);
            }
            ENDHLSL
        }
    }
}
