// Grabs the picture behind the object and bends it, and mirrors the sky at grazing angles.
Shader "Examples/Glass" {
    Properties {
        _Tint ("Tint", Color) = (0.88, 0.97, 1, 1)
        _BumpMap ("Flaws", 2D) = "bump" {}
        _Flaws ("Strength of the flaws", Range(0, 1)) = 0.2
        _Bend ("Bend, in picture heights", Range(0, 0.3)) = 0.12
    }

    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Opaque" }

        GrabPass { "_Behind" }

        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityStandardUtils.cginc"

            sampler2D _Behind, _BumpMap;
            float4 _BumpMap_ST;
            fixed4 _Tint;
            float _Flaws, _Bend;

            struct Varyings {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 onScreen : TEXCOORD1;
                float3 toEye : TEXCOORD2;
                float3x3 frame : TEXCOORD3;  // Tangent, bitangent and normal.
            };

            Varyings vert(appdata_tan v) {
                Varyings o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _BumpMap);
                o.onScreen = ComputeGrabScreenPos(o.position);
                o.toEye = WorldSpaceViewDir(v.vertex);
                o.frame = CreateTangentToWorldPerVertex(UnityObjectToWorldNormal(v.normal),
                                                        UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w);
                return o;
            }

            fixed4 frag(Varyings i) : SV_Target {
                float3 normal = normalize(mul(UnpackScaleNormal(tex2D(_BumpMap, i.uv), _Flaws), i.frame));
                float3 toEye = normalize(i.toEye);
                float3 mirrored = reflect(-toEye, normal);

                float2 lean = mul((float3x3)UNITY_MATRIX_V, normal).xy * float2(_ScreenParams.y / _ScreenParams.x, 1);
                float2 behind = i.onScreen.xy / i.onScreen.w;
                // Blue bends a little more than red.
                float3 through = float3(tex2D(_Behind, behind - lean * _Bend * 0.96).r,
                                        tex2D(_Behind, behind - lean * _Bend).g,
                                        tex2D(_Behind, behind - lean * _Bend * 1.04).b);

                float3 sky = DecodeHDR(UNITY_SAMPLE_TEXCUBE(unity_SpecCube0, mirrored), unity_SpecCube0_HDR);
                float fresnel = 0.05 + 0.95 * pow(1 - saturate(dot(normal, toEye)), 3);
                float glint = pow(saturate(dot(mirrored, _WorldSpaceLightPos0.xyz)), 200);
                return fixed4(lerp(through * _Tint.rgb, sky, fresnel) + glint, 1);
            }
            ENDCG
        }
    }
}
