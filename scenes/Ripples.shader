// The wave equation, stirred by rain and by one point that the scene moves. Red is the height, and green its change in
// a step. A ring grows by _Speed texels a step, so use a square texture on a square of water.
Shader "Wavereel/Ripples" {
    Properties {
        _Speed ("Texels a step", Range(0, 0.8)) = 0.6
        _Fade ("Seconds to die down", Float) = 1.5
        _Rain ("Drops a second", Float) = 4
        _Touch ("u, v, radius in texels, force", Vector) = (0.5, 0.5, 3, 0)
    }
    SubShader {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float4 _MainTex_TexelSize, _Touch;
        float _Speed, _Fade, _Rain;

        float heightAt(float2 uv, float x, float y) {
            return tex2D(_MainTex, uv + float2(x, y) * _MainTex_TexelSize.xy).r;
        }
        ENDCG

        Pass {
            Name "Step"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            // Whole numbers, since they scramble alike on every device.
            float2 placeOf(int drop) {
                uint bits = uint(drop + 100000) * 2654435761u;
                bits = (bits ^ bits >> 15) * 2246822519u;
                bits ^= bits >> 13;
                return float2(bits & 65535u, bits >> 16) / 65536;
            }

            float dent(float2 uv, float2 center, float radius) {
                float2 away = (uv - center) * _MainTex_TexelSize.zw / radius;
                float squared = dot(away, away);
                return (squared - 1) * exp(-squared);  // It moves water aside, and adds none.
            }

            float4 frag(v2f_img i) : SV_Target {
                float2 state = tex2D(_MainTex, i.uv).rg;
                // With the corners, rings stay round.
                float sides = heightAt(i.uv, 1, 0) + heightAt(i.uv, -1, 0) + heightAt(i.uv, 0, 1) + heightAt(i.uv, 0, -1);
                float corners = heightAt(i.uv, 1, 1) + heightAt(i.uv, -1, 1) + heightAt(i.uv, 1, -1) + heightAt(i.uv, -1, -1);
                float force = _Speed * _Speed * (4 * sides + corners - 20 * state.r) / 6;
                force += _Touch.w * dent(i.uv, _Touch.xy, _Touch.z);

                // Each of the last four drops still bobs, which sends out a train of rings.
                [unroll] for (int back = 0; back < 4; back++) {
                    float drop = floor(_Time.y * _Rain) - back;
                    float age = _Time.y - drop / max(_Rain, 0.001);
                    float left = saturate(1 - age * max(_Rain / 4, 1.2));
                    if (_Rain > 0) force += left * left * sin(26 * age) * dent(i.uv, placeOf(int(drop)), 3);
                }

                // The rim soaks rings up, where it would throw them back.
                float2 inside = min(i.uv, 1 - i.uv) * _MainTex_TexelSize.zw;
                float rim = saturate(1 - min(inside.x, inside.y) / 16);
                float change = (state.g + force) * exp(-2 * unity_DeltaTime.x / _Fade - 0.3 * rim * rim);
                return float4(0.999 * state.r + change, change, 0, 1);
            }
            ENDCG
        }

        Pass {
            Name "Normals"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            float4 frag(v2f_img i) : SV_Target {
                float2 slope = float2(heightAt(i.uv, 1, 0) - heightAt(i.uv, -1, 0), heightAt(i.uv, 0, 1) - heightAt(i.uv, 0, -1));
                return float4(0.5 + 0.5 * normalize(float3(-0.2 * slope, 1)), 1);
            }
            ENDCG
        }
    }
}
