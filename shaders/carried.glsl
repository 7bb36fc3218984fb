// The uniforms that nearly every fragment reads: those of the material's colour and first layer, and of the first
// light.
//
// In a fragment shader, lavapipe spends 45 instructions on each float of a uniform and one on a flat input. With
// FLAG_CARRIED the vertex shader therefore carries these over, which takes a quarter off a frame there.
#ifndef CARRIED_GLSL
#define CARRIED_GLSL

#include "material.glsl"
#include "view.glsl"

#define CARRIED_LOCATION 5
#define CARRIED_ROWS 10

#if defined(CARRIED_OUT)
layout(location = CARRIED_LOCATION) flat out vec4 carried[CARRIED_ROWS];
#elif defined(CARRIED_IN)
layout(location = CARRIED_LOCATION) flat in vec4 carried[CARRIED_ROWS];
#else
const vec4 noRow = vec4(0);
const vec4 carried[CARRIED_ROWS] = {noRow, noRow, noRow, noRow, noRow, noRow, noRow, noRow, noRow, noRow};
#endif

// Only a sun with one map uses the same one at every point.
bool carriesTile() {
    return HAS(FLAG_CARRIED) && (shadowKinds & FILTER_MASK) != 0 && (shadowKinds & LAYOUT_MASK) == LAYOUT_PARALLEL;
}

#ifdef CARRIED_OUT
void carry() {
    if (!HAS(FLAG_CARRIED)) return;
    const LightBlock light = view.lights[0];
    carried[0] = material.color;
    carried[1] = vec4(light.color, light.shadowStrength);
    carried[2] = vec4(light.forward, material.uvOffsets[SLOT_LAYERS].x);
    carried[3] = vec4(view.ambient, material.uvOffsets[SLOT_LAYERS].y);
    if (BIT(usedSlots, SLOT_LAYERS)) carried[4] = material.uvMatrices[SLOT_LAYERS];
    if (!carriesTile()) return;
    const TileBlock tile = view.tiles[light.firstTile];
    const mat4 rows = transpose(tile.mapFromWorld);
    carried[5] = rows[0];
    carried[6] = rows[1];
    carried[7] = rows[2];
    carried[8] = tile.window;
    carried[9] = vec4(tile.page, tile.texelSize, tile.depthStep, tile.atlasTexel);
}
#endif

vec4 materialColor() {
    return HAS(FLAG_CARRIED) ? carried[0] : material.color;
}

vec3 ambientLight() {
    return HAS(FLAG_CARRIED) ? carried[3].rgb : view.ambient;
}

mat3x2 uvTransformOf(uint slot) {
    if (HAS(FLAG_CARRIED) && slot == SLOT_LAYERS) return mat3x2(carried[4], carried[2].w, carried[3].w);
    return mat3x2(material.uvMatrices[slot], material.uvOffsets[slot].xy);
}

LightBlock lightOf(uint index) {
    LightBlock light = view.lights[index];
    if (!HAS(FLAG_CARRIED) || index != 0) return light;
    light.color = carried[1].rgb;
    light.shadowStrength = carried[1].w;
    light.forward = carried[2].xyz;
    return light;
}

TileBlock firstTileOf(uint light) {
    TileBlock tile = view.tiles[view.lights[light].firstTile];
    if (!carriesTile() || light != 0) return tile;
    tile.mapFromWorld = transpose(mat4(carried[5], carried[6], carried[7], vec4(0, 0, 0, 1)));
    tile.window = carried[8];
    tile.page = carried[9].x;
    tile.texelSize = carried[9].y;
    tile.depthStep = carried[9].z;
    tile.atlasTexel = carried[9].w;
    return tile;
}

#endif
