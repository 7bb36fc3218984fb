// The uniforms that nearly every fragment reads: those of the material's colour and first layer, and of the first
// light.
//
// In a fragment shader, lavapipe spends 45 instructions on each float of a uniform and one on a flat input. With
// FLAG_FLAT_INPUTS the vertex shader therefore passes these on, which takes a quarter off a frame there.
#ifndef FLAT_INPUTS_GLSL
#define FLAT_INPUTS_GLSL

#include "material.glsl"
#include "view.glsl"

#define FLAT_LOCATION 5
#define FLAT_ROWS 10

#if defined(WRITES_FLAT_INPUTS)
layout(location = FLAT_LOCATION) flat out vec4 flatRows[FLAT_ROWS];
#elif defined(READS_FLAT_INPUTS)
layout(location = FLAT_LOCATION) flat in vec4 flatRows[FLAT_ROWS];
#else
const vec4 noRow = vec4(0);
const vec4 flatRows[FLAT_ROWS] = {noRow, noRow, noRow, noRow, noRow, noRow, noRow, noRow, noRow, noRow};
#endif

// Only a sun with one map uses the same one at every point.
bool tileIsFlat() {
    return HAS(FLAG_FLAT_INPUTS) && (shadowKinds & FILTER_MASK) != 0 && (shadowKinds & LAYOUT_MASK) == LAYOUT_PARALLEL;
}

#ifdef WRITES_FLAT_INPUTS
void writeFlatInputs() {
    if (!HAS(FLAG_FLAT_INPUTS)) return;
    const LightBlock light = view.lights[0];
    flatRows[0] = material.color;
    flatRows[1] = vec4(light.color, light.shadowStrength);
    flatRows[2] = vec4(light.forward, material.uvOffsets[SLOT_LAYERS].x);
    flatRows[3] = vec4(view.ambient, material.uvOffsets[SLOT_LAYERS].y);
    if (BIT(usedSlots, SLOT_LAYERS)) flatRows[4] = material.uvMatrices[SLOT_LAYERS];
    if (!tileIsFlat()) return;
    const TileBlock tile = view.tiles[light.firstTile];
    const mat4 rows = transpose(tile.mapFromWorld);
    flatRows[5] = rows[0];
    flatRows[6] = rows[1];
    flatRows[7] = rows[2];
    flatRows[8] = tile.window;
    flatRows[9] = vec4(tile.page, tile.texelSize, tile.depthStep, tile.atlasTexel);
}
#endif

vec4 materialColor() {
    return HAS(FLAG_FLAT_INPUTS) ? flatRows[0] : material.color;
}

vec3 ambientLight() {
    return HAS(FLAG_FLAT_INPUTS) ? flatRows[3].rgb : view.ambient;
}

mat3x2 uvTransformOf(uint slot) {
    if (HAS(FLAG_FLAT_INPUTS) && slot == SLOT_LAYERS) return mat3x2(flatRows[4], flatRows[2].w, flatRows[3].w);
    return mat3x2(material.uvMatrices[slot], material.uvOffsets[slot].xy);
}

LightBlock lightOf(uint index) {
    LightBlock light = view.lights[index];
    if (!HAS(FLAG_FLAT_INPUTS) || index != 0) return light;
    light.color = flatRows[1].rgb;
    light.shadowStrength = flatRows[1].w;
    light.forward = flatRows[2].xyz;
    return light;
}

TileBlock firstTileOf(uint light) {
    TileBlock tile = view.tiles[view.lights[light].firstTile];
    if (!tileIsFlat() || light != 0) return tile;
    tile.mapFromWorld = transpose(mat4(flatRows[5], flatRows[6], flatRows[7], vec4(0, 0, 0, 1)));
    tile.window = flatRows[8];
    tile.page = flatRows[9].x;
    tile.texelSize = flatRows[9].y;
    tile.depthStep = flatRows[9].z;
    tile.atlasTexel = flatRows[9].w;
    return tile;
}

#endif
