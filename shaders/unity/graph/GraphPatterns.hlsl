// The longer formulas of the procedural and UV nodes.

// Noise. The legacy hashes are those of Unity's manual. The deterministic one is our own, so its pattern is not Unity's.

float GraphSineHash(float2 seed) { return frac(43758.5453 * sin(dot(seed, float2(12.9898, 78.233)))); }

float2 wr_cellHash(float2 cell) {
    uint2 place = (uint2)(int2)cell;
    uint bits = place.x * 0x9E3779B1u + place.y * 0x7FEB352Du + 0x632BE5ABu;
    bits = (bits ^ bits >> 16) * 0x846CA68Bu;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits ^= bits >> 16;
    return float2(bits & 0xFFFF, bits >> 16) / 65536;
}

#define WR_BETWEEN_CORNERS(corner, weight) \
    lerp(lerp(corner(float2(0, 0)), corner(float2(1, 0)), weight.x), lerp(corner(float2(0, 1)), corner(float2(1, 1)), weight.x), weight.y)

float wr_valueNoise(float2 at, bool legacy) {
    float2 weight = smoothstep(0, 1, frac(at));
#define WR_CORNER(offset) (legacy ? GraphSineHash(floor(at) + offset) : wr_cellHash(floor(at) + offset).x)
    return WR_BETWEEN_CORNERS(WR_CORNER, weight);
#undef WR_CORNER
}

float GraphSimpleNoise(float2 at, bool legacy) {
    return wr_valueNoise(at, legacy) / 8 + wr_valueNoise(at / 2, legacy) / 4 + wr_valueNoise(at / 4, legacy) / 2;
}

// The legacy hash is the permutation polynomial of McEwan et al., "Efficient computational noise in GLSL" (2012).
float wr_permuted(float x) { return fmod((34 * x + 1) * x, 289); }
float2 wr_slopeAt(float2 cell, bool legacy) {
    float2 wrapped = fmod(cell, 289);
    float x = 2 * (legacy ? frac(wr_permuted(wr_permuted(wrapped.x) + wrapped.y) / 41) : wr_cellHash(cell).x) - 1;
    return normalize(float2(x - floor(x + 0.5), abs(x) - 0.5));
}

// Perlin's noise, about 0.5.
float GraphGradientNoise(float2 at, bool legacy) {
    float2 within = frac(at);
    float2 weight = pow(within, 3) * (within * (6 * within - 15) + 10);
#define WR_CORNER(offset) dot(wr_slopeAt(floor(at) + offset, legacy), within - offset)
    return 0.5 + WR_BETWEEN_CORNERS(WR_CORNER, weight);
#undef WR_CORNER
}

// The distance to the nearest cell's point, and a number that is that cell's own.
float2 GraphVoronoi(float2 at, float angle, bool legacy) {
    float2 nearest = float2(8, 0);
    for (int index = 0; index < 9; ++index) {
        float2 cell = floor(at) + float2(index % 3, index / 3) - 1;
        float2 turn = angle * (legacy ? frac(46839.32 * sin(mul(cell, float2x2(15.27, 47.63, 99.41, 89.98)))) : wr_cellHash(cell));
        float2 within = 0.5 + 0.5 * float2(sin(turn.y), cos(turn.x));
        float away = distance(cell - floor(at) + within, frac(at));
        if (away < nearest.x) nearest = float2(away, within.x);
    }
    return nearest;
}

// Shapes, with edges one pixel wide.

float GraphInside(float reach) { return saturate((1 - reach) / max(fwidth(reach), 1e-5)); }

float GraphCheckerboard(float2 at) {
    float2 footprint = sqrt(Sq(ddx(at)) + Sq(ddy(at)));
    float2 side = clamp((4 * abs(frac(at + 0.25) - 0.5) - 1) * 0.35 / footprint, -1, 1);
    return saturate(0.5 + 0.5 * side.x * side.y * sqrt(saturate(1.1 - max(footprint.x, footprint.y))));
}

float GraphRectangle(float2 outside) {
    float2 covered = saturate(1 - outside / max(fwidth(outside), 1e-5));
    return min(covered.x, covered.y);
}

float GraphRoundedRectangle(float2 at, float2 size, float radius) {
    radius = max(Min3(abs(2 * radius), abs(size.x), abs(size.y)), 1e-5);
    return GraphInside(length(max(abs(at) - size + radius, 0)) / radius);
}

// It stands on a side, and its corners, however round, touch the unit circle.
float GraphRoundedPolygon(float2 at, float sides, float roundness) {
    float corner = PI / sides;
    float angle = atan2(at.x, -at.y);
    angle = abs(angle - 2 * corner * floor(angle / (2 * corner) + 0.5));
    float straight = (1 - roundness) * corner;

    // In a polygon whose sides lie 1 from its middle, the centre and radius of a corner's arc.
    float centre = tan(straight) / sin(corner), radius = 1 - centre * cos(corner);
    float toArc = centre * cos(corner - angle) + SafeSqrt(Sq(radius) - Sq(centre * sin(corner - angle)));
    return GraphInside(length(at) * (centre + radius) * (angle <= straight ? cos(angle) : 1 / toArc));
}

// UVs.

float2 GraphTurned(float2 at, float angle) { return at * cos(angle) + float2(-at.y, at.x) * sin(angle); }
float2 GraphPolar(float2 at) { return float2(2 * length(at), atan2(at.x, at.y) / TWO_PI); }

float2 GraphFlipbook(float2 uv, float2 tiles, float tile, bool2 reversed) {
    tile = floor(fmod(tile + 1e-5, tiles.x * tiles.y));
    float row = floor((tile + 0.5) / tiles.x);
    float2 place = float2(tile - row * tiles.x, row);
    return (uv + (reversed ? tiles - 1 - place : place)) / tiles;
}
