// Water that sways, with a shadow that sways too: both passes move the vertex through one function.
Shader "Examples/River" {
    Properties {
        _Deep ("Deep water", Color) = (0.05, 0.45, 0.75, 1)
        _Foam ("Foam", Color) = (0.9, 0.98, 1, 1)
        _Noise ("Ripples", 2D) = "gray" {}
        _Sway ("Sway, in metres", Float) = 0.5
        _Bends ("Radians a metre", Float) = 1.1
        _Speed ("Radians a second", Float) = 3.14159
        _Flow ("Repeats of the ripples a second", Float) = 0.25
    }

    CGINCLUDE
    #include "UnityCG.cginc"

    float _Sway, _Bends, _Speed;

    float4 swayed(float4 vertex) {
        vertex.x += _Sway * sin(_Bends * vertex.z + _Speed * _Time.y);
        return vertex;
    }
    ENDCG

    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "DisableBatching" = "True" }
        Cull Off

        Pass {
            Tags { "LightMode" = "ForwardBase" }
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog

            sampler2D _Noise;
            float4 _Noise_ST;
            fixed4 _Deep, _Foam;
            float _Flow;

            struct Varyings {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                UNITY_FOG_COORDS(1)
            };

            Varyings vert(appdata_base v) {
                Varyings o;
                o.position = UnityObjectToClipPos(swayed(v.vertex));
                o.uv = v.texcoord.xy;
                UNITY_TRANSFER_FOG(o, o.position);
                return o;
            }

            fixed4 frag(Varyings i) : SV_Target {
                float ripple = tex2D(_Noise, TRANSFORM_TEX(i.uv, _Noise) + float2(0, _Flow * _Time.y)).r;
                float bank = abs(2 * i.uv.x - 1);
                float foam = smoothstep(0.7, 0.74, ripple + 0.45 * pow(bank, 6));
                fixed4 color = lerp(_Deep + 0.3 * ripple * bank, _Foam, foam);
                color.a = lerp(0.88, 1, foam);
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }

        Pass {
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster

            struct Varyings { V2F_SHADOW_CASTER; };

            Varyings vert(appdata_base v) {
                Varyings o;
                v.vertex = swayed(v.vertex);
                TRANSFER_SHADOW_CASTER(o)
                return o;
            }

            fixed4 frag(Varyings i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
            ENDCG
        }
    }
}
