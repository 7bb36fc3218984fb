#version 460

// A thread for each vertex of each particle: writes a batch of them as one mesh in world space, which any material
// and either rasteriser then draws like any other.

#include "flight.glsl"

#include "shading/formulas.h"

layout(local_size_x = PARTICLE_GROUP) in;
layout(binding = RAMPS_BINDING) readonly buffer Ramps {
    RampKeyBlock keys[];
};
layout(binding = ORDER_BINDING) readonly buffer Order {
    uvec2 entries[];
};
layout(binding = STEP_BINDING) readonly buffer Step {
    LayoutBlock mesh;
};
layout(binding = MODEL_BINDING) readonly buffer Model {
    uint modelWords[];
};
layout(binding = VERTICES_BINDING) writeonly buffer Vertices {
    uint words[];
};

struct Corner {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 color;
    bool turnedOver;  // Its triangles' corners go the other way round.
};

vec4 readModel(uint stream, uint vertex, uint parts) {
    const uint first = mesh.streams[stream].x + vertex * mesh.streams[stream].y;
    vec4 value = vec4(0);
    for (uint part = 0; part < parts; ++part) value[part] = uintBitsToFloat(modelWords[first + part]);
    return value;
}

void writeAttribute(uint stream, uint parts, vec4 value) {
    if (mesh.streams[stream].w == 0) return;
    const uint first = mesh.streams[stream].z + gl_GlobalInvocationID.x * parts;
    for (uint part = 0; part < parts; ++part) words[first + part] = floatBitsToUint(value[part]);
}

vec4 rampAt(int ramp, float at) {
    uint key = emitter.firstKeys[ramp];
    while (key < emitter.lastKeys[ramp] && keys[key + 1].at <= at) ++key;
    const uint next = min(key + 1, emitter.lastKeys[ramp]);
    const float share = (at - keys[key].at) / max(keys[next].at - keys[key].at, 1e-9);
    return mix(keys[key].value, keys[next].value, clamp(share, 0, 1));
}

vec3 awayFromEye(vec3 point) {
    return unitOr(emitter.eye.w * point - emitter.eye.xyz, emitter.worldFromView[2].xyz);
}

// Rigid axes with this z, and with x as near to `right` as can be.
mat3 axesAlong(vec3 z, vec3 right) {
    const vec3 y = unitOr(cross(z, right), unitOr(cross(z, vec3(1, 0, 0)), vec3(0, 1, 0)));
    return mat3(cross(y, z), y, z);
}

mat3 facingOf(Particle particle, Flight flight) {
    const mat3 view = mat3(emitter.worldFromView);
    const vec3 up = vec3(0, 1, 0);
    const vec3 forward = unitOr(particle.axes[2], vec3(0, 0, 1));
    switch (emitter.facing) {
        case FACING_UP: return mat3(vec3(1, 0, 0), vec3(0, 0, 1), -up);
        case FACING_UPRIGHT: {
            const vec3 right = unitOr(cross(up, view[2]), view[0]);
            return mat3(right, up, cross(right, up));
        }
        case FACING_EMITTER: return axesAlong(forward, particle.axes[0]);
        case FACING_VELOCITY: {
            if (WITH(PARTICLES_BILLBOARD)) return axesAlong(awayFromEye(flight.position), -flight.velocity);
            const vec3 ahead = unitOr(flight.velocity, forward);
            return axesAlong(ahead, cross(up, ahead));
        }
    }
    return view;
}

// Rodrigues' formula.
mat3 turnAbout(vec3 axis, float angle) {
    const mat3 crossing = mat3(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
    return cos(angle) * mat3(1) + sin(angle) * crossing + (1 - cos(angle)) * outerProduct(axis, axis);
}

vec2 inFlipbook(vec2 uv, Particle particle, float random) {
    const float played = particle.age * (emitter.framesPerSecond + emitter.framesPerLife / particle.lifetime);
    const uint frame =
        emitter.firstFrame + (uint(random * emitter.randomFrames) + uint(min(played, 1e9))) % emitter.frames;
    return (uv + vec2(frame % emitter.grid.x, emitter.grid.y - 1 - frame / emitter.grid.x)) / emitter.grid;
}

Corner cornerOfParticle(Particle particle, Flight flight, uint vertex, vec4 look) {
    mat3 axes = facingOf(particle, flight);
    vec3 scale = particle.size * emitter.proportions;
    const vec3 pivot = scale * emitter.pivot.xyz;
    vec3 center = flight.position;
    if (emitter.facing == FACING_VELOCITY) {
        const int along = WITH(PARTICLES_BILLBOARD) ? 0 : 2;
        const float added = emitter.stretch * dot(flight.velocity, axes[along]);
        scale[along] += abs(added);
        center -= axes[along] * added / 2;
    }
    if (emitter.facing != FACING_VELOCITY || !WITH(PARTICLES_BILLBOARD)) {
        const bool isStretched = emitter.stretch > 0;
        const vec3 axis = unitOr(emitter.axis, anyDirection(randoms(particle.identity, forAxis).xy));
        const float angle = within(emitter.angle, look.x) + within(emitter.spin, look.y) * particle.age;
        // A device's sine is accurate only over one turn.
        axes *= turnAbout(isStretched ? vec3(0, 0, 1) : axis, angle - fullTurn * round(angle / fullTurn));
    }

    const vec4 tangent = readModel(ATTRIBUTE_TANGENT, vertex, 4);
    const vec3 normal = readModel(ATTRIBUTE_NORMAL, vertex, 3).xyz;
    const vec3 shape = scale / max(max(scale.x, scale.y), max(scale.z, 1e-20));
    Corner corner = Corner(center + axes * (scale * readModel(ATTRIBUTE_POSITION, vertex, 3).xyz - pivot),
                           axes * unitOr(normal * shape.yzx * shape.zxy, normal),
                           vec4(axes * unitOr(tangent.xyz * shape, tangent.xyz), tangent.w),
                           inFlipbook(readModel(ATTRIBUTE_UV, vertex, 2).xy, particle, look.z),
                           particle.color * readModel(ATTRIBUTE_COLOR, vertex, 4),
                           WITH(PARTICLES_BILLBOARD) && dot(axes[2], awayFromEye(center)) < 0);
    if (corner.turnedOver) {
        corner.normal = -corner.normal;
        corner.tangent.w = -corner.tangent.w;
    }
    return corner;
}

// The ribbon follows the particle's own past, and turns about it to face the eye.
Corner cornerOfTrail(Particle particle, uint vertex) {
    const vec2 uv = readModel(ATTRIBUTE_UV, vertex, 2).xy;
    const Flight past = flightAt(particle, particle.age - uv.x * min(emitter.trailDuration, particle.age));
    const mat3 axes = axesAlong(awayFromEye(past.position), -past.velocity);
    const float width = particle.size * rampAt(RAMP_TRAIL_WIDTH, uv.x).x;
    return Corner(past.position + axes[1] * (uv.y - 0.5) * width, -axes[2], vec4(axes[0], -1), uv,
                  particle.color * rampAt(RAMP_TRAIL_COLOR, uv.x), false);
}

// A particle's threads share out its triangles.
void writeTriangles(uint slot, uint vertex, bool isDrawn, bool turnedOver) {
    for (uint triangle = vertex; triangle < mesh.triangleCount; triangle += mesh.vertexCount) {
        const uint from = mesh.modelIndices + 3 * triangle;
        uvec3 corners = isDrawn ? uvec3(modelWords[from], modelWords[from + 1], modelWords[from + 2]) : uvec3(0);
        corners = slot * mesh.vertexCount + (turnedOver ? corners.xzy : corners);
        const uint to = mesh.indices + 3 * (slot * mesh.triangleCount + triangle);
        words[to] = corners.x;
        words[to + 1] = corners.y;
        words[to + 2] = corners.z;
    }
}

void main() {
    const uint slot = gl_GlobalInvocationID.x / mesh.vertexCount;
    const uint vertex = gl_GlobalInvocationID.x - slot * mesh.vertexCount;
    if (slot >= mesh.particleCount) return;
    Particle particle =
        particleOf(WITH(PARTICLES_SORTED) ? entries[mesh.firstParticle + slot].y : mesh.firstParticle + slot);
    const Flight flight = flightAt(particle, particle.age);
    const bool isDrawn = particle.age < particle.lifetime && flight.position.y >= emitter.floorHeight;
    const float lived = min(particle.age / particle.lifetime, 1);
    particle.size *= rampAt(RAMP_SIZE, lived).x;
    particle.color *= rampAt(RAMP_COLOR, lived);

    const vec4 look = randoms(particle.identity, forLook);
    Corner corner;
    if (WITH(PARTICLES_TRAIL)) {
        corner = cornerOfTrail(particle, vertex);
    } else {
        corner = cornerOfParticle(particle, flight, vertex, look);
    }
    if (WITH(PARTICLES_DECODE)) corner.color.rgb = linearFromSrgb(corner.color.rgb);
    // Its triangles have no area, but a geometry function could make something of a point that is in view.
    if (!isDrawn && !WITH(PARTICLES_LINGER)) corner.position = vec3(0, -1e12, 0);

    writeAttribute(ATTRIBUTE_POSITION, 3, vec4(corner.position, 1));
    writeAttribute(ATTRIBUTE_NORMAL, 3, vec4(corner.normal, 0));
    writeAttribute(ATTRIBUTE_UV, 2, vec4(corner.uv, 0, 0));
    writeAttribute(ATTRIBUTE_UV2, 2, vec4(lived, look.w, 0, 0));
    writeAttribute(ATTRIBUTE_TANGENT, 4, corner.tangent);
    writeAttribute(ATTRIBUTE_COLOR, 4, corner.color);
    writeTriangles(slot, vertex, isDrawn, corner.turnedOver);
}
