// The mistake: the shadow comes from the FallBack's pass, which draws the mesh at rest.
Shader "Tutorial/Naive River"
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
    }
    FallBack "VertexLit"
}
