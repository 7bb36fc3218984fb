// A particle from its number: how it was born, and where that has taken it at any age.
#ifndef FLIGHT_GLSL
#define FLIGHT_GLSL

#include "interface.h"

#include "particles.h"

layout(constant_id = 0) const uint particleFlags = 0;

#define WITH(flag) ((particleFlags & (flag)) != 0)

layout(binding = EMITTER_BINDING) readonly buffer Emitters {
    EmitterBlock emitters[];
};
layout(binding = COHORTS_BINDING) readonly buffer Cohorts {
    CohortBlock cohorts[];
};

// That of the last `particleOf`. A lone one has a fixed place, which is the quicker to read.
uint emitterIndex = 0;
#define emitter emitters[WITH(PARTICLES_MINGLE) ? emitterIndex : 0]

const float fullTurn = 6.28318531;

// Each gives a particle four random numbers.
const uint forStart = 0, forLaunch = 1, forSpread = 2, forLook = 3, forAxis = 4, forWander = 5;

struct Particle {
    uvec3 identity;
    float age;
    float lifetime;
    vec3 start;
    vec3 velocity;  // At birth.
    mat3 axes;      // The emitter's, then.
    float size;
    vec4 color;
};

// From 0 up to 1. The hash is pcg4d of Jarzynski and Olano, "Hash Functions for GPU Rendering" (2020).
vec4 randoms(uvec3 identity, uint purpose) {
    uvec4 bits = uvec4(identity, purpose) * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; ++pass) {
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
        bits ^= bits >> 16;
    }
    return vec4(bits >> 8) / 16777216;
}

float within(vec2 range, float share) {
    return range.x + (range.y - range.x) * share;
}

vec3 unitOr(vec3 vector, vec3 otherwise) {
    const float squared = dot(vector, vector);
    return squared > 1e-20 ? vector * inversesqrt(squared) : otherwise;
}

vec3 onSphere(float around, float z) {
    return vec3(vec2(cos(around), sin(around)) * sqrt(max(1 - z * z, 0)), z);
}

vec3 anyDirection(vec2 random) {
    return onSphere(fullTurn * random.x, 1 - 2 * random.y);
}

// A point of the shape, all being as likely, and the way out of it there. Both are in the shape's own space.
void sampleShape(vec4 random, out vec3 point, out vec3 direction) {
    const uint form = emitter.form;
    const float around = emitter.arc * random.x;
    const float hole = 1 - emitter.thickness;
    if (form == FORM_BOX) {
        direction = vec3(0, 0, 1);
        point = random.xyz - 0.5;
    } else if (form == FORM_CIRCLE || form == FORM_CONE) {
        const float area = mix(hole * hole, 1, random.z);
        direction = onSphere(around, form == FORM_CONE ? 1 - area * (1 - cos(emitter.coneAngle)) : 0);
        point = onSphere(around, 0) * sqrt(area) * emitter.radius;
        if (form == FORM_CONE) point += direction * random.y * emitter.coneLength;
    } else {
        const float volume = max(mix(hole * hole * hole, 1, random.z), 1e-12);
        direction = onSphere(around, form == FORM_HEMISPHERE ? random.y : 1 - 2 * random.y);
        point = direction * (form == FORM_POINT ? 0 : pow(volume, 1.0 / 3) * emitter.radius);
    }
    point *= emitter.shapeSize;
}

uint cohortOf(uint number) {
    uint low = 0;
    for (uint high = emitters[0].cohortCount - 1; low < high;) {
        const uint middle = (low + high + 1) / 2;
        if (cohorts[middle].start <= number) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// `number` counts through the cohorts.
Particle particleOf(uint number) {
    const CohortBlock cohort = cohorts[cohortOf(number)];
    emitterIndex = cohort.emitterIndex;
    const uint place = number - cohort.start;
    const float share = float(place) / max(cohort.count - 1, 1u);
#define AT_BIRTH(field) (cohort.first.field + (cohort.last.field - cohort.first.field) * share)

    Particle particle;
    particle.identity = uvec3(cohort.firstSerial + place, cohort.stream, emitter.seed);
    const vec4 start = randoms(particle.identity, forStart);
    const vec4 launch = randoms(particle.identity, forLaunch);
    const vec4 spread = randoms(particle.identity, forSpread);
    vec3 point, direction;
    sampleShape(start, point, direction);
    direction = unitOr(mix(direction, anyDirection(launch.xy), emitter.scatter), direction);
    const vec3 own = mat3(emitter.emitterFromShape) * direction * within(AT_BIRTH(speed), launch.z) +
                     emitter.velocitySpread * (2 * spread.xyz - 1);

    const mat4 worldFromEmitter = AT_BIRTH(worldFromEmitter);
    particle.age = within(cohort.ages, share);
    particle.lifetime = within(emitter.lifetime, start.w);
    particle.start = (worldFromEmitter * (emitter.emitterFromShape * vec4(point, 1))).xyz;
    particle.axes = mat3(worldFromEmitter);
    particle.velocity = AT_BIRTH(velocity).xyz + particle.axes * own;
    particle.size = within(AT_BIRTH(size), launch.w);
    particle.color = mix(AT_BIRTH(color), AT_BIRTH(otherColor), spread.w);
    return particle;
}

// How far a velocity and an acceleration of 1 take a particle, where dv/dt = acceleration - drag x v.
vec2 travel(float age) {
    const float x = emitter.drag * age;
    if (x > 0.25) {
        const float coasted = (1 - exp(-x)) / emitter.drag;
        return vec2(coasted, (age - coasted) / emitter.drag);
    }
    // The differences above would cancel here, so this sums their series.
    const float series = (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6)))) / 2;
    return vec2(1 - x * series, age * series) * age;
}

struct Flight {
    vec3 position;
    vec3 velocity;
};

// Two sines along each axis, at rates of the particle's own. They swell from nothing, so that it starts in its shape.
Flight wandering(Particle particle, float age) {
    const vec3 phases = fullTurn * randoms(particle.identity, forWander).xyz;
    const vec3 slow = fullTurn * emitter.wanderFrequency * (0.5 + 0.5 * randoms(particle.identity, forWander + 1).xyz);
    const vec3 fast = 1.9 * slow.yzx;
    const vec3 swing = 0.7 * sin(phases + slow * age) + 0.3 * sin(3 * phases.zxy + fast * age);
    const vec3 change = 0.7 * slow * cos(phases + slow * age) + 0.3 * fast * cos(3 * phases.zxy + fast * age);
    const float rate = 3 * emitter.wanderFrequency;
    const float held = exp(-rate * age);
    return Flight(emitter.wanderDistance * swing * (1 - held),
                  emitter.wanderDistance * (change * (1 - held) + swing * rate * held));
}

Flight flightAt(Particle particle, float age) {
    const vec2 gone = travel(age);
    Flight flight = Flight(particle.start + particle.velocity * gone.x + emitter.gravity * gone.y,
                           particle.velocity * exp(-emitter.drag * age) + emitter.gravity * gone.x);
    if (WITH(PARTICLES_WANDER)) {
        const Flight aside = wandering(particle, age);
        flight.position += aside.position;
        flight.velocity += aside.velocity;
    }
    return flight;
}

#endif
