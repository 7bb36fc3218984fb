// Burns away along a noise texture. `addshadow` makes a caster of the same code, so the shadow burns away too.
Shader "Examples/Dissolve" {
    Properties {
        _Color ("Colour", Color) = (0.25, 0.45, 0.85, 1)
        _Noise ("Noise", 2D) = "gray" {}
        _Amount ("Amount", Range(0, 1)) = 0.45
        _Ember ("Embers", Color) = (1, 0.35, 0.05, 1)
    }

    SubShader {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        Cull Off

        CGPROGRAM
        #pragma surface surf Standard addshadow

        sampler2D _Noise;
        fixed4 _Color, _Ember;
        float _Amount;

        struct Input {
            float2 uv_Noise;
            float facing : VFACE;
        };

        void surf(Input IN, inout SurfaceOutputStandard o) {
            float left = tex2D(_Noise, IN.uv_Noise).r - _Amount;
            clip(left);
            float heat = saturate(1 - left / 0.07);
            o.Albedo = _Color.rgb * (1 - heat);
            o.Emission = _Ember.rgb * 3 * heat * heat;
            o.Normal = float3(0, 0, IN.facing);
            o.Smoothness = 0.6;
        }
        ENDCG
    }
}
