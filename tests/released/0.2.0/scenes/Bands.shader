Shader "Released/Bands" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Bulge ("Bulge", Range(0, 1)) = 0.1
    }
    SubShader {
        CGPROGRAM
        #pragma surface surf Lambert vertex:bulge addshadow
        sampler2D _MainTex;
        fixed4 _Color;
        float _Bulge;
        struct Input { float2 uv_MainTex; };
        void bulge(inout appdata_full v) { v.vertex.xyz += v.normal * _Bulge * sin(12 * v.vertex.y + _Time.y); }
        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = _Color.rgb * tex2D(_MainTex, IN.uv_MainTex).rgb; }
        ENDCG
    }
}
