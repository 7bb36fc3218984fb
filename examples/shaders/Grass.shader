// Each triangle of the ground is cut into many, and a geometry function grows a blade on each. Both passes run the same
// stages, so the shadows sway with the blades.
Shader "Examples/Grass" {
    Properties {
        _RootColor ("Root", Color) = (0.1, 0.32, 0.1, 1)
        _TipColor ("Tip", Color) = (0.72, 0.9, 0.3, 1)
        _Density ("Cuts along an edge", Range(1, 16)) = 3
        _Height ("Height", Float) = 0.55
        _Width ("Width", Float) = 0.035
        _Wind ("Wind", Range(0, 1)) = 0.45
    }
    SubShader {
        Cull Off

        CGINCLUDE
        #include "UnityCG.cginc"
        #include "Lighting.cginc"
        #include "AutoLight.cginc"
        #define JOINTS 3

        fixed4 _RootColor, _TipColor;
        float _Density, _Height, _Width, _Wind;

        struct Ground { float3 world : TEXCOORD0; };
        struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        struct Blade { float4 pos : SV_POSITION; float along : TEXCOORD0; SHADOW_COORDS(1) };

        Ground vert(float4 position : POSITION) {
            Ground o = {mul(unity_ObjectToWorld, position).xyz};
            return o;
        }

        Factors factors(InputPatch<Ground, 3> patch) {
            Factors f = {{_Density, _Density, _Density}, _Density};
            return f;
        }

        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
        Ground hull(InputPatch<Ground, 3> patch, uint corner : SV_OutputControlPointID) { return patch[corner]; }

        [domain("tri")]
        Ground domain(Factors f, OutputPatch<Ground, 3> patch, float3 share : SV_DomainLocation) {
            Ground o = {share.x * patch[0].world + share.y * patch[1].world + share.z * patch[2].world};
            return o;
        }

        // Whole numbers give the same blades on every device, as a hash made of sines would not.
        float3 random(float2 place) {
            uint2 cell = (uint2)(int2)floor(29 * place + 0.37);
            uint3 bits = (cell.x * 1597 + cell.y * 51749) * uint3(2654435761u, 2246822519u, 3266489917u);
            return ((bits ^ bits >> 15) * 668265263u >> 16) / 65535.0;
        }

        Blade bladeAt(float3 world, float along) {
            Blade o;
            o.pos = UnityWorldToClipPos(world);
            o.along = along;
            TRANSFER_SHADOW(o);
            return o;
        }

        [maxvertexcount(2 * JOINTS + 1)]
        void grow(triangle Ground corners[3], inout TriangleStream<Blade> blade) {
            float3 root = (corners[0].world + corners[1].world + corners[2].world) / 3;
            float3 chance = random(root.xz);
            root.xz += 0.12 * (chance.yz - 0.5);
            float3 across = _Width * float3(cos(6.28 * chance.x), 0, sin(6.28 * chance.x));
            float gust = sin(1.3 * root.x + 0.7 * root.z - UNITY_PI * _Time.y);
            float3 lean = float3(_Wind * (0.5 + 0.5 * gust), 0, 0) + 0.6 * float3(chance.z - 0.5, 0, chance.x - 0.5);
            float height = _Height * (0.6 + 0.8 * chance.y);
            for (int joint = 0; joint < JOINTS; ++joint) {
                float along = (float)joint / JOINTS;
                float3 middle = root + height * along * (float3(0, 1, 0) + along * lean);
                blade.Append(bladeAt(middle - (1 - along * along) * across, along));
                blade.Append(bladeAt(middle + (1 - along * along) * across, along));
            }
            blade.Append(bladeAt(root + height * (float3(0, 1, 0) + lean), 1));
        }
        ENDCG

        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma hull hull
            #pragma domain domain
            #pragma geometry grow
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #pragma target 4.6

            fixed4 frag(Blade i) : SV_Target {
                return lerp(_RootColor, _TipColor, i.along) * (1.5 * unity_AmbientSky + 0.7 * _LightColor0 * SHADOW_ATTENUATION(i));
            }
            ENDCG
        }

        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma hull hull
            #pragma domain domain
            #pragma geometry grow
            #pragma fragment frag
            #pragma target 4.6

            fixed4 frag() : SV_Target { return 0; }
            ENDCG
        }
    }
}
