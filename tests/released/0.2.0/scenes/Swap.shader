Shader "Released/Swap" {
    Properties { _MainTex ("Picture", 2D) = "white" {} }
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            fixed4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv).bgra; }
            ENDCG
        }
    }
}
