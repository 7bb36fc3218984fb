// The pictures that lights shine through. Like shadows.glsl it is read as HLSL too. The includer supplies `view`, MUL,
// HAS and SAMPLE_LIGHT_COOKIES.
#ifndef LIGHT_COOKIES_GLSL
#define LIGHT_COOKIES_GLSL

bool lightHasCookie(int light) {
    if (!HAS(FLAG_COOKIES)) return false;
    return light >= 0 && view.lightCookies[max(light, 0)].layer >= 0.0;
}

// What multiplies such a light at a point.
vec3 lightCookieAt(int light, vec3 position) {
    LightCookieBlock cookie = view.lightCookies[light];
    vec4 projected = MUL(cookie.cookieFromWorld, vec4(position, 1.0));
    vec2 uv = projected.xy / max(projected.w, 1e-9);
    bool outside = view.lights[light].isLocal != 0u && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5;
    vec4 texel = SAMPLE_LIGHT_COOKIES(vec3(fract(uv), cookie.layer));
    return texel.rgb * (outside || projected.w <= 0.0 ? 0.0 : texel.a);
}

#endif
