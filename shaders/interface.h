// The numbers and layouts that the host and the shaders share. It compiles as C++, as GLSL and, with GLSL's type names
// defined, as HLSL. Every struct is a whole number of aligned 16-byte rows, which all three lay out alike.
#ifndef WAVEREEL_INTERFACE_H
#define WAVEREEL_INTERFACE_H

#define MAX_LIGHTS 32
#define MAX_SHADOWED_LIGHTS 8
#define MAX_CASCADES 8
#define MAX_PROJECTORS 8
#define MAX_TILES (MAX_SHADOWED_LIGHTS * MAX_CASCADES + 2 * MAX_PROJECTORS)
#define MAX_WAVES 16
#define MAX_TAPS 16  // Of an anisotropic lookup.
#define FALLOFF_STEPS 256
#define WIDEST_PENUMBRA 48  // Texels from its middle to its rim.
#define BLURRED_SKIES 4     // For roughness 0.4, 0.6 and 0.8, then the cosine lobe.
#define FOAM_PERIOD 256u    // Cells, after which its pattern repeats.
#define PROBE_LEVELS 7      // UNITY_SPECCUBE_LOD_STEPS, and one.

// Set 0: what one view shares.
#define VIEW_BLOCK_BINDING 0
#define MAPS_BINDING 1
#define COOKIES_BINDING 2
#define SKY_BINDING 3
#define BLURRED_SKY_BINDING 4
#define LIGHT_COOKIES_BINDING 5

// Set 1: one built-in material.
#define MATERIAL_BLOCK_BINDING 0
#define TEXTURES_BINDING 1
#define PROBE_BINDING 2

// Places in a material's array of textures.
#define SLOT_LAYERS 0
#define SLOT_SPREAD 3  // With FLAG_SPREAD, in place of the last layer.
#define SLOT_SPLAT_CONTROL 4
#define SLOT_SPLAT_LAYERS 5
#define SLOT_LIGHTMAP 9
#define SLOT_METALLIC_ROUGHNESS 10
#define SLOT_NORMAL 11
#define SLOT_OCCLUSION 12
#define SLOT_EMISSION 13
#define SLOT_REFLECTION 14
#define SLOT_CUT 15  // The depth of some water or glass alone. See render/plan/refraction.hpp.
#define SLOT_COUNT 16

// A stage may have only 32 textures, so water and glass take the splat's places.
#define SLOT_BEHIND SLOT_SPLAT_CONTROL
#define SLOT_SOLID_DEPTH SLOT_SPLAT_LAYERS
#define SLOT_TRANSMISSION (SLOT_SPLAT_LAYERS + 1)
#define SLOT_THICKNESS (SLOT_SPLAT_LAYERS + 2)
#define SLOT_FOAM (SLOT_SPLAT_LAYERS + 3)
#define SLOT_MURK SLOT_THICKNESS  // With FLAG_TINTED.

// Vertex locations. A copy's matrix takes three, a row in each.
#define ATTRIBUTE_POSITION 0
#define ATTRIBUTE_NORMAL 1
#define ATTRIBUTE_UV 2
#define ATTRIBUTE_UV2 3
#define ATTRIBUTE_UV3 4
#define ATTRIBUTE_UV4 5
#define ATTRIBUTE_TANGENT 6
#define ATTRIBUTE_COLOR 7
#define ATTRIBUTE_COUNT 8
#define ATTRIBUTE_COPY 8

// Specialisation constants, described in shading/variant.glsl. They compile away whatever a scene does not use.
#define CONSTANT_SHADING 0
#define CONSTANT_BLEND 1
#define CONSTANT_FLAGS 2
#define CONSTANT_WAVE_COUNT 3
#define CONSTANT_WAVE_TYPES 4
#define CONSTANT_TEXTURES 5
#define CONSTANT_SECOND_UVS 6
#define CONSTANT_PREMULTIPLIED 7
#define CONSTANT_COMBINES 8
#define CONSTANT_LIGHT_COUNT 9
#define CONSTANT_LOCAL_LIGHTS 10
#define CONSTANT_SHADOW_KINDS 11
#define CONSTANT_PROJECTORS 12
#define CONSTANT_PROJECTOR_KINDS 13
#define CONSTANT_OCCLUDED_PROJECTORS 14
#define CONSTANT_FOG 15
#define CONSTANT_SKY 16
#define CONSTANT_INSPECT 17
#define CONSTANT_DARK_LIGHTS 18
#define CONSTANT_ANISOTROPIC 19
#define CONSTANT_COUNT 20

#define FLAG_LINEAR 1u
#define FLAG_UNCLAMPED 2u  // The target holds floats.
#define FLAG_SHIFTED 4u    // Shade off the pixel's centre.
#define FLAG_VERTEX_COLORS 8u
#define FLAG_HEIGHT_RAMP 16u
#define FLAG_BACK_FACES 32u
#define FLAG_MULTISAMPLED 64u
#define FLAG_FLAT_INPUTS 128u  // See shading/flat_inputs.glsl.
#define FLAG_ENCODES 256u      // The shader writes sRGB itself.
#define FLAG_HARMONICS 512u    // Ambient light differs from side to side.
#define FLAG_PROBE 1024u       // It reflects a cube that is not the sky's...
#define FLAG_BOXED 2048u       // ...and that lies on the walls of a box.
#define FLAG_COOKIES 4096u     // Some light has one.
#define FLAG_SPREAD 0x40000u   // A cutout knows how its alpha is spread. See shading/cutout.glsl.
#define FLAG_WALLS 0x80000u    // A wall that is thinner than a pixel may stand on it.
#define FLAG_SHEET 0x100000u   // It is flat, and so cannot shadow itself.

#define FLAG_MIRROR 0x1000000u     // It has a planar reflection...
#define FLAG_BENDS 0x2000000u      // ...which waves, a normal map or roughness disturb.
#define FLAG_TRANSMITS 0x4000000u  // It shows what lies behind it...
#define FLAG_FILLS 0x8000000u      // ...and reaches all the way there.
#define FLAG_FOAM 0x10000000u
#define FLAG_CUT 0x20000000u        // Only its part behind some water or glass is drawn...
#define FLAG_SUBMERGED 0x40000000u  // ...in the colour that the water has at its depth.
#define FLAG_TINTED 0x80000000u     // It is water, and what lies behind it has taken its colour already.

// These follow the order of the enums of the same names in src/scene.
#define SHADING_UNLIT 0u
#define SHADING_LAMBERT 1u
#define SHADING_PBR 2u
#define SHADING_CATCHER 3u
#define SHADING_TINT 4u  // For these two, see shading/refraction.glsl.
#define SHADING_MURK 5u
#define BLEND_OPAQUE 0u
#define BLEND_CUTOUT 1u
#define BLEND_ALPHA 2u
#define BLEND_ADDITIVE 3u
#define BLEND_MULTIPLY 4u
#define WAVE_RADIAL 1u
#define WAVE_GERSTNER 2u
#define COMBINE_MULTIPLY 0u
#define COMBINE_ADD 1u
#define FOG_NONE 0u
#define FOG_LINEAR 1u
#define FOG_EXP 2u
#define FOG_EXP2 3u
#define SKY_NONE 0u
#define SKY_GRADIENT 1u
#define SKY_PANORAMA 2u
#define TONE_NONE 0u
#define TONE_REINHARD 1u
#define TONE_NEUTRAL 3u
#define TONE_CLAMP 4u
#define TONE_EXCESS 5u  // No curve: it sums what bloom spreads.
#define INSPECT_NONE 0u
#define INSPECT_DEPTH 1u
#define INSPECT_NORMALS 2u
#define INSPECT_WIREFRAME 3u
#define INSPECT_CASCADES 4u
#define INSPECT_WIRES 15u  // The lines of a wireframe.
#define COOKIE_BLOB 0u
#define COOKIE_IMAGE 1u

// A projector's kind is its cookie and these bits.
#define COOKIE_MASK 3u
#define PROJECTOR_ADDITIVE 4u
#define PROJECTOR_FALLOFF_IMAGE 8u

// A shadow's kind is a filter and a layout; 0 is no shadow.
#define FILTER_MASK 3u
#define FILTER_HARD 1u
#define FILTER_SOFT 2u
#define FILTER_PENUMBRA 3u
#define LAYOUT_MASK 12u
#define LAYOUT_PARALLEL 0u
#define LAYOUT_CASCADES 4u
#define LAYOUT_CONE 8u
#define LAYOUT_CUBE 12u

#ifdef __cplusplus
#include <glm/mat4x4.hpp>

namespace wavereel::shader {
using glm::mat4, glm::uvec4, glm::vec2, glm::vec3, glm::vec4, glm::uint;
#endif

/// One square depth map in the atlas: a cascade, a cube's face, a silhouette or a projector's occluders.
struct TileBlock {
    mat4 mapFromWorld;  ///< To the atlas's texels and reversed depth, after division by w.
    mat4 mapPlaneFromWorldPlane;
    vec4 window;  ///< The texels that are drawn: least x and y, then greatest.
    float page;
    float texelSize;   ///< In metres; in perspective, at a distance of 1.
    float depthStep;   ///< The depth that a texel's size amounts to; in perspective, as a share of the depth.
    float texelsWide;  ///< A penumbra's radius for a unit of depth between caster and receiver.
    float lastDepth;   ///< A cascade serves up to this depth in the camera's view...
    float fadeRate;    ///< ...and hands over to the next within 1 / this of it.
    float near;        ///< In perspective, depth is this over the distance.
    float far;
    vec3 unused;
    float atlasTexel;  ///< 1 / the atlas's side.
};

struct LightBlock {
    vec3 color;  ///< With its intensity.
    float inverseRange;
    vec3 position;
    float halfAngle;  ///< In radians; 0 for a light that is no spot.
    vec3 forward;
    float shadowStrength;
    int firstTile;
    int tileCount;
    uint shadowKind;
    uint isLocal;
    vec3 unused;
    float coneCore;  ///< The share of a spot's angle that is fully lit. It is below 1.
};

struct LightCookieBlock {
    mat4 cookieFromWorld;  ///< As a projector's.
    vec3 unused;
    float layer;  ///< Below 0 for a light without one.
};

struct ProjectorBlock {
    mat4 cookieFromWorld;  ///< x / w and y / w run from 0 to 1 across the cookie.
    vec4 reach;            ///< A plane: 0 at near, 1 at far.
    vec4 source;           ///< Its position with w = 1, or the way back along parallel rays with w = 0.
    vec3 color;
    float strength;
    int silhouetteTile;
    int occlusionTile;
    float casterReach;  ///< Where the caster begins, measured as `reach`.
    float falloffSlope;
    uvec4 falloff[FALLOFF_STEPS / 16];  ///< A byte a step.
};

/// One channel of the linear light that a matt surface gathers, as spherical harmonics of its normal up to order 2.
/// They are laid out as unity_SHAr, unity_SHBr and unity_SHC.r are.
struct HarmonicsBlock {
    vec4 low;   ///< Of x, y, z and 1.
    vec4 high;  ///< Of xy, yz, zz and zx.
    vec3 unused;
    float last;  ///< Of xx - yy.
};

/// Colours are in the working space. Lights with shadows come first.
struct ViewBlock {
    mat4 skyFromClip;
    vec4 eye;         ///< As `ProjectorBlock::source`.
    vec4 depthPlane;  ///< Gives the depth along the view axis.
    vec3 ambient;
    float unused;
    vec4 fogColor;
    vec4 fog;           ///< Unity's unity_FogParams, for `fogClearness`.
    vec4 skyColors[3];  ///< Bottom, horizon and top; an environment's intensity is in the first.
    vec2 skyTurn;       ///< Cosine and sine.
    float skyLevel;     ///< The environment's level whose texels are a pixel wide.
    float skyTexelsAround;
    vec2 inspectedDepths;  ///< The nearest, and 1 / their span.
    int inspectedLight;
    int lightCount;
    LightBlock lights[MAX_LIGHTS];
    ProjectorBlock projectors[MAX_PROJECTORS];
    TileBlock tiles[MAX_TILES];
    HarmonicsBlock harmonics[3];
    LightCookieBlock lightCookies[MAX_LIGHTS];
};

struct WaveBlock {
    vec3 rise;  ///< Axis x amplitude.
    float phase;
    vec3 gradient;  ///< Of the angle. For a radial wave, the unit axis.
    float frequency;
    vec3 sway;  ///< A Gerstner wave's reach along its direction. For a radial wave, the centre.
    float unused;
};

struct ProbeBlock {
    vec3 position;
    float intensity;
    vec4 low;  ///< The corners of its box.
    vec4 high;
};

/// For a planar reflection, transmission and foam.
struct WaterBlock {
    mat4 clipFromWorld;  ///< The view's, without jitter.
    mat4 worldFromClip;
    vec4 plane;  ///< The surface's, facing the eye.
    float eyeHeight;
    float parallelDistance;  ///< Stands for the distance to an eye that has no place.
    float isSheet;
    float showsAlpha;  ///< 1 if the picture's alpha is coverage.
    vec3 absorption;   ///< Halvings of the light a metre.
    float murk;        ///< Likewise.
    vec3 deepColor;
    float transmission;
    vec4 foamColor;
    float foamWidth;
    float foamSize;
    float foamPhase;
    float thickness;
    vec3 unused;
    float ior;
};

struct MaterialBlock {
    vec4 color;  ///< With its intensity.
    vec4 rampBase;
    vec4 rampSlope;
    vec3 emission;
    float cutoff;
    float shadowScale;
    float lightmapIntensity;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    float reflectance;  ///< Head on, where it is no metal.
    float unused;
    vec4 uvMatrices[SLOT_COUNT];  ///< Two columns.
    vec4 uvOffsets[SLOT_COUNT];
    WaveBlock waves[MAX_WAVES];
    ProbeBlock probe;
    WaterBlock water;
};

/// Push constants of every program that draws meshes: all that differs between the sample passes of one view.
struct PassBlock {
    mat4 clipFromWorld;  ///< With the jitter.
    vec2 jitter;         ///< In clip space, after division by w.
    vec2 shadingShift;   ///< In pixels.
    uint firstTriangle;  ///< Of a draw that is one of several ranges, each of which PrimitiveId counts from 0.
    float unused;
    vec2 ditherOrigin;  ///< The pixel at which the pattern of far cutouts starts. The fraction of x is its phase.
};

#ifdef __cplusplus
static_assert(sizeof(TileBlock) == 192 && sizeof(LightBlock) == 80 && sizeof(ProjectorBlock) == 384);
static_assert(offsetof(ViewBlock, lights) == 224 && offsetof(MaterialBlock, uvMatrices) == 96);
}  // namespace wavereel::shader
#endif

#endif
