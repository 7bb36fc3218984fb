// A sky that follows the sun: blue while it is high, amber as it sets, with a drifting layer of cloud.
Shader "Examples/Sky" {
    Properties {
        _Zenith ("Zenith", Color) = (0.16, 0.38, 0.78, 1)
        _Horizon ("Horizon", Color) = (0.72, 0.84, 0.95, 1)
        _Dusk ("Horizon at dusk", Color) = (1, 0.58, 0.3, 1)
        _Ground ("Ground", Color) = (0.46, 0.45, 0.48, 1)
        _Cover ("Cloud cover", Range(0, 1)) = 0.45
        _Noise ("Noise", 2D) = "black" {}
    }
    SubShader {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off

        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Zenith, _Horizon, _Dusk, _Ground;
            float _Cover;
            sampler2D _Noise;

            struct Pixel { float4 pos : SV_POSITION; float3 ray : TEXCOORD0; };

            Pixel vert(float4 position : POSITION) {
                Pixel o = {UnityObjectToClipPos(position), position.xyz};
                return o;
            }

            float4 frag(Pixel i) : SV_Target {
                float3 ray = normalize(i.ray);
                float3 toSun = _WorldSpaceLightPos0.xyz;
                float sunward = 0.5 + 0.5 * dot(ray, toSun);
                float3 horizon = lerp(_Horizon, _Dusk, smoothstep(0.6, 0.05, toSun.y) * (0.4 + 0.6 * sunward)).rgb;
                float3 color = lerp(_Zenith.rgb, horizon, pow(1 - saturate(ray.y), 4));
                color += float3(1, 0.85, 0.6) * (0.4 * pow(sunward, 200) + 8 * smoothstep(0.9996, 0.9998, sunward));

                float2 onLayer = 0.12 * ray.xz / (abs(ray.y) + 0.12) + float2(0.01 * _Time.y, 0);
                float thickness = 0.75 * tex2D(_Noise, onLayer).r + 0.25 * tex2D(_Noise, 3.1 * onLayer).r;
                float cloud = smoothstep(0.9 - _Cover, 1.2 - _Cover, thickness) * smoothstep(0.02, 0.2, ray.y);
                color = lerp(color, lerp(horizon, 1, 0.45), cloud);
                return float4(lerp(color, _Ground.rgb, smoothstep(0, -0.08, ray.y)), 1);
            }
            ENDCG
        }
    }
}
