// Reaction and diffusion, after Gray and Scott: green feeds on red, and both spread.
Shader "Wavereel/Coral" {
    Properties {
        _Feed ("Feed", Float) = 0.0545
        _Kill ("Kill", Float) = 0.062
        _Bare ("Bare", Color) = (0.07, 0.2, 0.3, 1)
        _Grown ("Grown", Color) = (1, 0.55, 0.42, 1)
    }
    SubShader {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float4 _MainTex_TexelSize, _Bare, _Grown;
        float _Feed, _Kill;

        float2 stateAt(float2 uv, float x, float y) {
            return tex2D(_MainTex, uv + float2(x, y) * _MainTex_TexelSize.xy).rg;
        }
        ENDCG

        Pass {
            Name "Step"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            float4 frag(v2f_img i) : SV_Target {
                float2 state = stateAt(i.uv, 0, 0);
                float2 around = (stateAt(i.uv, 1, 0) + stateAt(i.uv, -1, 0) + stateAt(i.uv, 0, 1) + stateAt(i.uv, 0, -1)) / 4;
                float eaten = state.r * state.g * state.g;
                float2 reaction = float2(_Feed * (1 - state.r) - eaten, eaten - (_Feed + _Kill) * state.g);
                return float4(state + float2(0.4, 0.2) * (around - state) + reaction, 0, 1);
            }
            ENDCG
        }

        Pass {
            Name "Seed"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            float4 frag(v2f_img i) : SV_Target {
                float2 turns = 2 * UNITY_PI * i.uv;
                float blotches = sin(7 * turns.x + 2 * sin(2 * turns.y)) * sin(4 * turns.y + 1.5 * sin(3 * turns.x));
                return float4(1, 0.5 * smoothstep(0.7, 0.9, blotches), 0, 1);
            }
            ENDCG
        }

        Pass {
            Name "Color"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            float4 frag(v2f_img i) : SV_Target { return lerp(_Bare, _Grown, smoothstep(0.02, 0.35, stateAt(i.uv, 0, 0).g)); }
            ENDCG
        }

        Pass {
            Name "Normals"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            float4 frag(v2f_img i) : SV_Target {
                float2 slope = float2((stateAt(i.uv, 1, 0) - stateAt(i.uv, -1, 0)).g, (stateAt(i.uv, 0, 1) - stateAt(i.uv, 0, -1)).g);
                return float4(0.5 + 0.5 * normalize(float3(-4 * slope, 1)), 1);
            }
            ENDCG
        }
    }
}
