// Meta passes feed Unity's light baker and are never drawn, but a CGINCLUDE block may share this file with others.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

struct UnityMetaInput { float3 Albedo, Emission, SpecularColor; };

#endif
