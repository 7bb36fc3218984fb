// The fix: a ShadowCaster pass that moves each vertex as the colour pass does.
Shader "Tutorial/River"
{
    Properties
    {
        _Magnitude ("Magnitude", Float) = 0.55
        _Frequency ("Frequency", Float) = 1.3
        _Speed ("Speed", Float) = 1.6
        _Deep ("Deep water", Color) = (0.07, 0.42, 0.78, 1)
        _Shallow ("Shallow water", Color) = (0.25, 0.72, 0.92, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Cull Off

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex WaterVertex
            #pragma fragment WaterFragment
            #include "River.cginc"
            ENDCG
        }

        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            #include "River.cginc"

            struct v2f { V2F_SHADOW_CASTER; };

            v2f vert(appdata_base v)
            {
                v2f o;
                v.vertex = Wave(v.vertex);
                TRANSFER_SHADOW_CASTER(o)
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}
