// Reads the map that PackedDepth.shader draws. The light's camera is orthographic, with its near plane at 0.
Shader "Examples/Shadow Map Receiver" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Bias ("Bias", Range(0, 0.02)) = 0.003
    }

    SubShader {
        Tags { "RenderType" = "Opaque" }

        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lighting.cginc"

            fixed4 _Color;
            float _Bias;

            // A script would set these.
            sampler2D _ShadowMap;
            float4 _ShadowMap_TexelSize;
            float4x4 _MapFromWorld;

            struct Varyings {
                float4 position : SV_POSITION;
                float3 inMap : TEXCOORD0;
                float3 normal : TEXCOORD1;
            };

            Varyings vert(appdata_base v) {
                Varyings o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.inMap = mul(_MapFromWorld, mul(unity_ObjectToWorld, v.vertex)).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                return o;
            }

            // Packed depths cannot be filtered, so it is the comparisons that are averaged.
            float visibility(float3 inMap) {
                float open = 0;
                for (int y = -1; y <= 1; y++) {
                    for (int x = -1; x <= 1; x++) {
                        float4 packed = tex2D(_ShadowMap, inMap.xy + float2(x, y) * _ShadowMap_TexelSize.xy);
                        open += step(inMap.z - _Bias, DecodeFloatRGBA(packed));
                    }
                }
                return open / 9;
            }

            fixed4 frag(Varyings i) : SV_Target {
                float facing = saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                return _Color * (UNITY_LIGHTMODEL_AMBIENT + _LightColor0 * facing * visibility(i.inMap));
            }
            ENDCG
        }
    }
}
