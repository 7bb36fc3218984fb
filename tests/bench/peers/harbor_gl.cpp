// The harbor scene as a single-purpose OpenGL program: what a graphics programmer writes by hand
// when speed matters. It writes raw 1920x1080 RGBA frames to standard output, for ffmpeg.
//   usage: harbor_gl FRAMES TEXTURE.rgba      (a 512x512 RGBA dump of water.png)
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace {

constexpr int frameWidth = 1920, frameHeight = 1080, shadowSize = 2048, framesPerSecond = 60, framesInFlight = 3;
constexpr size_t frameBytes = size_t{frameWidth} * frameHeight * 4;
enum Kind { Ground, Water, Spheres };

constexpr const char* vertexShader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texcoord;
layout(location = 0) uniform mat4 clipFromWorld;
layout(location = 1) uniform mat4 lightFromWorld;
layout(location = 2) uniform float t;
out vec3 n; out vec2 uv; out vec3 inLight;
void wave(inout vec3 p, inout vec2 slope, float a, float k, float w, vec2 d) {
  float phase = k * dot(d, p.xz) + w * t;
  p.y += a * sin(phase);
  slope += a * k * cos(phase) * d;
}
void main() {
  vec3 p = position; n = normal; uv = texcoord * 2 + vec2(0.05, 0.1) * t;
  if (KIND == 1) {
    vec2 slope = vec2(0);
    wave(p, slope, 0.25, 0.9, 1.3, vec2(1, 0));
    wave(p, slope, 0.15, 1.7, 1.9, vec2(0.6, 0.8));
    wave(p, slope, 0.08, 3.1, 2.7, vec2(-0.8, 0.6));
    wave(p, slope, 0.04, 5.3, 3.7, vec2(0, 1));
    n = normalize(vec3(-slope.x, 1, -slope.y));
  } else if (KIND == 2) {
    float a = 6.28318531 * gl_InstanceID / 24 + 0.5 * t;
    p += vec3(8 * cos(a), 3, 8 * sin(a));
  }
  inLight = (lightFromWorld * vec4(p + 0.04 * n, 1)).xyz * 0.5 + 0.5;
  gl_Position = clipFromWorld * vec4(p, 1);
})";

constexpr const char* fragmentShader = R"(
layout(binding = 0) uniform sampler2D water;
layout(binding = 1) uniform sampler2DShadow shadowMap;
in vec3 n; in vec2 uv; in vec3 inLight;
out vec4 color;
void main() {
  vec3 albedo = KIND == 0 ? vec3(0.6) : KIND == 1 ? texture(water, uv).rgb : vec3(0.8, 0.3, 0.2);
  float lit = 0;
  for (int i = 0; i < 4; ++i)
    lit += texture(shadowMap, inLight + vec3((vec2(i & 1, i >> 1) - 0.5) / 2048, -0.0005)) / 4;
  float diffuse = max(dot(normalize(n), normalize(vec3(0.5, 1, 0.3))), 0);
  color = vec4(albedo * (0.25 + 0.75 * diffuse * lit), 1);
})";

[[noreturn]] void fail(const char* why) {
    std::fprintf(stderr, "harbor_gl: %s\n", why);
    std::exit(1);
}

void openContext() {
    auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device{};
    EGLint count = 0;
    if (!queryDevices || !queryDevices(1, &device, &count) || count == 0) fail("no EGL device");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) fail("no EGL display");
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) fail("no OpenGL 4.5");
    std::fprintf(stderr, "harbor_gl: %s\n", glGetString(GL_RENDERER));
}

GLuint makeProgram(Kind kind, bool shaded) {
    GLuint program = glCreateProgram();
    auto attach = [&](GLenum stage, const char* body) {
        std::string text = "#version 450\n#define KIND " + std::to_string(kind) + body;
        const char* source = text.c_str();
        GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, vertexShader);
    if (shaded) attach(GL_FRAGMENT_SHADER, fragmentShader);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) fail("a shader does not link");
    return program;
}

struct Vertex {
    glm::vec3 position, normal;
    glm::vec2 uv;
};
struct Mesh {
    GLuint array;
    GLsizei indices;
};

Mesh makeGrid(int columns, int rows, const std::function<Vertex(glm::vec2)>& at) {
    std::vector<Vertex> vertices;
    std::vector<GLuint> indices;
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x) vertices.push_back(at({float(x) / columns, float(y) / rows}));
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            GLuint a = y * (columns + 1) + x, b = a + columns + 1;
            indices.insert(indices.end(), {a, b, a + 1, a + 1, b, b + 1});
        }
    Mesh mesh{0, GLsizei(indices.size())};
    GLuint buffers[2];
    glCreateBuffers(2, buffers);
    glNamedBufferStorage(buffers[0], vertices.size() * sizeof(Vertex), vertices.data(), 0);
    glNamedBufferStorage(buffers[1], indices.size() * sizeof(GLuint), indices.data(), 0);
    glCreateVertexArrays(1, &mesh.array);
    glVertexArrayVertexBuffer(mesh.array, 0, buffers[0], 0, sizeof(Vertex));
    glVertexArrayElementBuffer(mesh.array, buffers[1]);
    for (GLuint i = 0; i < 3; ++i) {
        glEnableVertexArrayAttrib(mesh.array, i);
        glVertexArrayAttribFormat(mesh.array, i, i == 2 ? 2 : 3, GL_FLOAT, GL_FALSE, 12 * i);
        glVertexArrayAttribBinding(mesh.array, i, 0);
    }
    return mesh;
}

Mesh makePlane(float size, float height, int quads) {
    return makeGrid(quads, quads, [=](glm::vec2 uv) {
        return Vertex{{(uv.x - 0.5f) * size, height, (uv.y - 0.5f) * size}, {0, 1, 0}, uv};
    });
}

Mesh makeSphere() {
    return makeGrid(32, 16, [](glm::vec2 uv) {
        float around = uv.x * glm::two_pi<float>(), down = uv.y * glm::pi<float>();
        glm::vec3 n{std::sin(down) * std::cos(around), std::cos(down), -std::sin(down) * std::sin(around)};
        return Vertex{0.6f * n, n, uv};
    });
}

void bindWaterTexture(const char* path) {
    std::vector<char> texels(512 * 512 * 4);
    if (!std::ifstream(path, std::ios::binary).read(texels.data(), texels.size())) fail("cannot read the texture");
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 10, GL_SRGB8_ALPHA8, 512, 512);
    glTextureSubImage2D(texture, 0, 0, 0, 512, 512, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glGenerateTextureMipmap(texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindTextureUnit(0, texture);
}

GLuint makeShadowTarget() {
    GLuint depth, target;
    glCreateTextures(GL_TEXTURE_2D, 1, &depth);
    glTextureStorage2D(depth, 1, GL_DEPTH_COMPONENT16, shadowSize, shadowSize);
    glTextureParameteri(depth, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(depth, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTextureUnit(1, depth);
    glCreateFramebuffers(1, &target);
    glNamedFramebufferTexture(target, GL_DEPTH_ATTACHMENT, depth, 0);
    return target;
}

GLuint makeColorTarget(int samples) {
    GLuint target, buffers[2];
    glCreateFramebuffers(1, &target);
    glCreateRenderbuffers(2, buffers);
    glNamedRenderbufferStorageMultisample(buffers[0], samples, GL_SRGB8_ALPHA8, frameWidth, frameHeight);
    glNamedRenderbufferStorageMultisample(buffers[1], samples, GL_DEPTH_COMPONENT32F, frameWidth, frameHeight);
    glNamedFramebufferRenderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[0]);
    glNamedFramebufferRenderbuffer(target, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, buffers[1]);
    return target;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) fail("usage: harbor_gl FRAMES TEXTURE.rgba");
    const int frames = std::atoi(argv[1]);
    openContext();
    bindWaterTexture(argv[2]);
    const Mesh meshes[] = {makePlane(40, 0, 1), makePlane(12, 1.5f, 256), makeSphere()};
    const GLuint shadowTarget = makeShadowTarget(), colorTarget = makeColorTarget(4), resolved = makeColorTarget(0);
    GLuint programs[2][3], readback[framesInFlight];
    for (Kind kind : {Ground, Water, Spheres})
        for (bool shaded : {false, true}) programs[shaded][kind] = makeProgram(kind, shaded);
    glCreateBuffers(framesInFlight, readback);
    for (GLuint buffer : readback) glNamedBufferData(buffer, frameBytes, nullptr, GL_STREAM_READ);

    // Y is flipped in the projection, so rows read back top first.
    const glm::mat4 camera = glm::scale(glm::mat4(1), {1, -1, 1}) *
                             glm::perspective(glm::radians(45.f), float(frameWidth) / frameHeight, 0.1f, 100.f) *
                             glm::lookAt<float, glm::defaultp>({0, 9, 18}, {0, 0, 0}, {0, 1, 0});
    const glm::mat4 light = glm::ortho(-29.f, 29.f, -29.f, 29.f, -30.f, 30.f) *
                            glm::lookAt<float, glm::defaultp>({0.5, 1, 0.3}, {0, 0, 0}, {0, 1, 0});
    auto draw = [&](bool shaded, float t) {
        for (Kind kind : {Spheres, Water, Ground}) {
            glUseProgram(programs[shaded][kind]);
            glUniformMatrix4fv(0, 1, GL_FALSE, &(shaded ? camera : light)[0][0]);
            if (shaded) glUniformMatrix4fv(1, 1, GL_FALSE, &light[0][0]);
            if (shaded || kind != Ground) glUniform1f(2, t);
            glBindVertexArray(meshes[kind].array);
            glDrawElementsInstanced(GL_TRIANGLES, meshes[kind].indices, GL_UNSIGNED_INT, nullptr,
                                    kind == Spheres ? 24 : 1);
        }
    };
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(0.2633f, 0.4480f, 0.7874f, 1);  // sRGB (0.55, 0.70, 0.90)

    for (int frame = 0; frame < frames + framesInFlight - 1; ++frame) {
        if (frame < frames) {
            const float t = float(frame) / framesPerSecond;
            glBindFramebuffer(GL_FRAMEBUFFER, shadowTarget);
            glViewport(0, 0, shadowSize, shadowSize);
            glClear(GL_DEPTH_BUFFER_BIT);
            draw(false, t);
            glBindFramebuffer(GL_FRAMEBUFFER, colorTarget);
            glViewport(0, 0, frameWidth, frameHeight);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            draw(true, t);
            glBlitNamedFramebuffer(colorTarget, resolved, 0, 0, frameWidth, frameHeight, 0, 0, frameWidth, frameHeight,
                                   GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
            glBindBuffer(GL_PIXEL_PACK_BUFFER, readback[frame % framesInFlight]);
            glReadPixels(0, 0, frameWidth, frameHeight, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
            glFlush();
        }
        if (const int done = frame - (framesInFlight - 1); done >= 0) {
            const GLuint buffer = readback[done % framesInFlight];
            if (std::fwrite(glMapNamedBuffer(buffer, GL_READ_ONLY), frameBytes, 1, stdout) != 1)
                fail("cannot write a frame");
            glUnmapNamedBuffer(buffer);
        }
    }
}
