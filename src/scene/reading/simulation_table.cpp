#include "scene/reading/simulation_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/evaluation/simulations.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/markers.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/shader_textures.hpp"

namespace wavereel {
namespace {

Hash withFilesSoFar(Hash hash, const InputFiles& files) {
    for (const auto& [path, content] : files.all()) {
        if (files.isUsedAs(path, FileUse::Content)) hash = hash.then(path.native()).then(content);
    }
    return hash;
}

/// The rest of the scene is read later and left out, so an edit there does not start the simulation again.
Hash identityOfEntry(Reader& reader, const Json& entry) {
    Hash hash = hashOf(toText(entry)).then(reader.markers().hashOfThoseIn(entry));
    for (const char* path : {"params", "output.color_space"}) {
        const Json* part = findAtPath(reader.document(), path);
        hash = hash.then(part != nullptr ? toText(*part) : "");
    }
    const Json* size = findAtPath(reader.document(), "output.size");
    if (size != nullptr && reader.expressions().usesAspect()) hash = hash.then(toText(*size));
    return withFilesSoFar(hash, reader.context().inputs);
}

Kind<Size> simulationSizeKind() {
    const Kind<Size> size = kinds::pictureSize();
    const auto read = [size](Reader& reader, const Json& value, Size& target) {
        if (size.read(reader, value, target) && std::max(target.width, target.height) > limits::simulationSide)
            reader.error(value, fmt::format("the limit on a simulation is {} texels a side", limits::simulationSide));
    };
    return {size.schema(), read, [size](const Size& value) { return size.show(&value); }};
}

void readInitialState(Reader& reader, const Json& value, TextureSimulation& simulation) {
    if (value.isArray()) {
        AnimatedVec4 numbers;
        if (kinds::animatedVec4().read(reader, value, numbers))
            reader.attempt(value, [&] { simulation.initialValue = numbers.at({simulation.start}); });
        return;
    }
    const int errorsBefore = reader.errorCount();
    refuseKeys(reader, value, {"camera", "simulation", "tiling", "offset"}, R"(needs a pass in "setup")");
    ShaderSettings read;
    if (reader.errorCount() == errorsBefore) readShaderTexture(reader, value, {.name = "initial", .srgb = true}, read);
    if (read.textures.empty() || !read.textures[0].images) return;
    if (read.textures[0].imagesAt) return reader.error(value, R"(cannot be a video; a pass in "setup" can read one)");
    simulation.initialImage = read.textures[0].images->front();
    simulation.initialIsSrgb = read.textures[0].srgb;
}

void finishSimulation(Reader& reader, const Json& value, TextureSimulation& simulation) {
    if (findWithShorthand(value, "shader") == nullptr) reader.error(value, R"(needs a "shader")");
    if (!simulation.material) return;
    const ShaderSettings& material = *simulation.material;
    simulation.where = value.location();
    const Json* passes = value.find("passes");
    simulation.passes = readPasses(reader, passes, material);
    if (passes == nullptr && !simulation.passes.empty()) simulation.passes.resize(1);
    if (const Json* setup = value.find("setup")) simulation.setup = readPasses(reader, setup, material);
    for (const ShaderTexture& texture : material.textures) {
        simulation.lastCamera = std::max(simulation.lastCamera, texture.camera);
        simulation.readsOthers |= texture.images && texture.images->front()->drawn;
    }
    simulation.identity = identityOfEntry(reader, value);
}

Kind<TextureSimulation> simulationKind() {
    constexpr double slowestSimulation = 0.001;
    constexpr double fastestSimulation = 100'000;
    Schema initial = kinds::anyOf({{"four numbers", R"({"type": "array"})"}, shaderTextureSchema()});
    initial.summary = "four numbers, an image file, or {shader_texture}";
    Table<TextureSimulation> table("simulation");
    table.splice(&TextureSimulation::material, shaderTable());
    table.add("size", &TextureSimulation::size, simulationSizeKind(), "Of its state, in texels.");
    table.add("rate", &TextureSimulation::rate, kinds::number(between(slowestSimulation, fastestSimulation)),
              "Steps a second.");
    table.add("start", &TextureSimulation::start, timeKind({}),
              "The time of the initial state. Below 0, it is under way in the first frame.");
    table
        .add("passes", kinds::readLater<TextureSimulation>(passListSchema()),
             "One step. Each reads, as `_MainTex`, what the one before it drew.")
        .byDefault("the first");
    table.add("initial", Kind<TextureSimulation>(initial, readInitialState), "Every texel's first value, or an image.")
        .byDefault("`[0, 0, 0, 0]`");
    table.add("setup", kinds::readLater<TextureSimulation>(passListSchema()), "Passes that run once, on that.");
    table.add("format", &TextureSimulation::format,
              kinds::choice<FloatFormat>({{"float", FloatFormat::Single}, {"half", FloatFormat::Half}}),
              "Four floats a texel, of 32 or 16 bits. `half` loses changes below a 2,000th of a value.");
    table.add("wrap", &TextureSimulation::wrap, wrapKind(), "What lies beyond the edges of `_MainTex`.");
    table.add("filter", &TextureSimulation::filter, filterKind(), "How `_MainTex` is read between texels.");
    table.shorthand("shader");
    table.finish(finishSimulation);
    return table.kind();
}

}  // namespace

Kind<std::vector<TextureSimulation>> simulationsKind() {
    const Kind<std::vector<TextureSimulation>> entries =
        kinds::named(simulationKind(), "simulation", limits::simulations);
    return {entries.schema(),
            [entries](Reader& reader, const Json& value, std::vector<TextureSimulation>& simulations) {
                reader.simulations = &simulations;
                reader.isReadingSimulations = true;
                entries.read(reader, value, simulations);
                reader.isReadingSimulations = false;
            }};
}

void linkSimulations(Reader& reader, Scene& scene) {
    Hash earlier;
    for (TextureSimulation& simulation : scene.simulations) {
        if (!simulation.material) continue;
        const auto isCameras = [](const ShaderValue& value) { return value.camera.has_value(); };
        Hash& identity = simulation.identity;
        if (simulation.lastCamera >= 0 || std::ranges::any_of(simulation.material->values, isCameras)) {
            const double duration = scene.output.duration.forTiming();  // An automatic camera is yet to ask for it.
            identity = identity.then(simulation.name).then(scene.presentation.document).then(bytesOf(&duration, 1));
            identity = withFilesSoFar(identity, reader.context().inputs);
        }
        if (simulation.readsOthers) identity = identity.then(earlier);
        earlier = earlier.then(simulation.name).then(identity);
        reader.attempt(reader.document(), [&] { stepAt(simulation, scene.output.duration.forTiming()); });
    }
}

Schema passReferenceSchema() {
    return {"a pass's number or name", R"({"type": ["integer", "string"]})"};
}

std::shared_ptr<const Texture> readSimulationOutput(Reader& reader, const Json& texture) {
    const Json& name = *texture.find("simulation");
    int index = -1;
    if (!kinds::reference("simulations", "simulation").read(reader, name, index)) return nullptr;
    if (reader.simulations == nullptr) return nullptr;
    std::vector<TextureSimulation>& simulations = *reader.simulations;
    // While the section is being read, its last entry so far is the one that asks.
    const bool isAsking = index + 1 == std::ssize(simulations) && reader.isReadingSimulations;
    if (isAsking || index >= std::ssize(simulations)) {
        if (reader.isReadingSimulations)
            reader.error(name, "a simulation can read only those before it, and finds its own state in _MainTex");
        return nullptr;
    }
    TextureSimulation& simulation = simulations[index];
    if (!simulation.material) return nullptr;

    std::optional<int> pass;
    if (const Json* chosen = texture.find("pass")) {
        if (chosen->isArray()) reader.expected(*chosen, passReferenceSchema().summary);
        const std::vector<int> passes = readPasses(reader, chosen, *simulation.material);
        if (passes.size() != 1) return nullptr;
        pass = passes[0];
    }
    const auto known = std::ranges::find(simulation.outputs, pass, &SimulationOutput::pass);
    if (known != simulation.outputs.end()) return known->texture;
    const std::string part = pass ? fmt::format("pass {} of ", *pass) : "";
    simulation.outputs.push_back(
        {pass, std::make_shared<const Texture>(
                   Texture{.name = fmt::format("{}the simulation {}", part, simulation.name),
                           .image = Image(Size{1, 1}),
                           .drawn = DrawnTexture{simulation.size, simulation.format, simulation.wrap}})});
    return simulation.outputs.back().texture;
}

}  // namespace wavereel
