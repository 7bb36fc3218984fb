#include "scene/reading/video_tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/text.hpp"
#include "scene/reading/overlay_tables.hpp"

namespace wavereel {
namespace {

constexpr std::array playbackKeys{"at", "trim", "loop", "speed", "crop", "gain"};

bool namesVideo(const Json& file) {
    constexpr std::array extensions{".mp4", ".m4v",  ".mov", ".mkv", ".webm", ".avi", ".ts",  ".mts", ".m2ts",
                                    ".mpg", ".mpeg", ".flv", ".wmv", ".ogv",  ".3gp", ".mxf", ".y4m", ".apng"};
    return file.isString() &&
           std::ranges::count(extensions, lowercase(std::filesystem::path(file.text).extension().string())) > 0;
}

Kind<Playback> trimKind() {
    const Kind<std::vector<double>> times = kinds::oneOrList(kinds::number(between(0, 1e9)), 2);
    Schema schema = times.schema();
    schema.summary = "a start, or [start, end]";
    return {schema, [times, schema](Reader& reader, const Json& value, Playback& playback) {
                std::vector<double> ends;
                if (!times.read(reader, value, ends)) return;
                if (ends.empty()) return reader.expected(value, schema.summary);
                if (ends.size() == 2 && ends[1] <= ends[0])
                    return reader.error(value, "its end must be later than its start");
                playback.trimStart = ends[0];
                if (ends.size() == 2) playback.trimEnd = ends[1];
            }};
}

Kind<Playback> cropKind() {
    const Schema schema = kinds::anyOf({{"`square`", R"({"const": "square"})"}, rectKind().schema()});
    return {schema, [](Reader& reader, const Json& value, Playback& playback) {
                playback.cropsToSquare = value.isString() && value.text == "square";
                if (playback.cropsToSquare) return;
                if (!value.isArray()) return reader.expected(value, R"("square" or [left, top, width, height])");
                if (glm::vec4 crop; rectKind().read(reader, value, crop)) playback.crop = crop;
            }};
}

}  // namespace

Table<Playback> playbackTable() {
    Table<Playback> table("playback");
    table.add("at", &Playback::at, timeKind(), "When it starts to play. Until then it shows its first frame.")
        .byDefault("an overlay's `from`, or else 0");
    table.add("trim", trimKind(), "The part of the video that plays, in seconds from its first frame.")
        .byDefault("all");
    table.add("loop", &Playback::loop, kinds::boolean(), "Plays that part again and again, or holds its last frame.");
    table.add("speed", &Playback::speed, kinds::number(between(0.01, 100)), "At any other than 1 it is silent.");
    table
        .add("crop", cropKind(),
             "The part of its picture that shows: the largest square in the middle, or `[left, top, width, height]`.")
        .byDefault("all");
    table.add("gain", &Playback::gain, kinds::number(between(0, 1000)), "Multiplies its sound; 0 leaves that out.");
    table.finish([](Reader& reader, const Json& value, Playback& playback) {
        playback.where = value.location();
        if (playback.speed == 1) return;
        if (playback.gain > 0) warnOfIdleKeys(reader, value, {"gain"}, R"(at another "speed" than 1, which is silent)");
        playback.gain = 0;
    });
    return table;
}

Kind<Overlay> videoOverlayKind() {
    auto table = typedTable<VideoOverlay>("video");
    const auto takeFile = [](const std::filesystem::path& file, VideoOverlay& video) { video.playback.file = file; };
    table
        .add("file", kinds::converted<Typed<VideoOverlay>>(kinds::file(), takeFile),
             "A local video in any format that libav reads, or an animated GIF.")
        .required();
    table.add("width", &VideoOverlay::width, kinds::floatNumber(above(0, 1)),
              "As a part of the frame's longer side. It shrinks to fit inside the margins, or at 1 inside the frame.");
    table.add("radius", &VideoOverlay::radius, kinds::floatNumber(between(0, 0.5)),
              "Of its corners, as a part of its shorter side.");
    table.splice(&VideoOverlay::playback, playbackTable());
    table.finish([](Reader&, const Json& value, Typed<VideoOverlay>& video) {
        const double from = video.showing.period.from;
        if (value.find("at") == nullptr && std::isfinite(from)) video.playback.at = from;
    });
    return finishTyped(table);
}

Kind<std::shared_ptr<const Texture>> imageOrVideoKind() {
    const Kind<std::shared_ptr<const Texture>> image = kinds::texture();
    Schema schema = image.schema();
    schema.summary = "an image or video file";
    return {schema, [image](Reader& reader, const Json& value, std::shared_ptr<const Texture>& texture) {
                if (!namesVideo(value)) image.read(reader, value, texture);
            }};
}

bool isVideoTexture(const Json& texture) {
    const Json* file = findWithShorthand(texture, "file");
    const auto isGiven = [&](const char* key) { return texture.find(key) != nullptr; };
    return file != nullptr && file->isString() && (namesVideo(*file) || std::ranges::any_of(playbackKeys, isGiven));
}

VideoTexture playVideoTexture(Reader& reader, const Json& texture, Playback playback) {
    const Json& file = *findWithShorthand(texture, "file");
    const std::optional<std::filesystem::path> path = reader.path(file);
    if (!path) return {};
    playback.file = *path;
    const auto& play = reader.context().playVideo;
    if (!play) {
        reader.error(file, "only a scene that is opened as a reel can play a video");
        return {};
    }
    VideoTexture video;
    if (reader.attempt(file, [&] { video = play(playback, reader.context().inputs); }))
        reader.videoTextures.push_back(std::move(playback));
    return video;
}

void warnOfIdlePlayback(Reader& reader, const Json& texture) {
    for (const char* key : playbackKeys) warnOfIdleKeys(reader, texture, {key}, R"(without a video in "file")");
}

void muteUnusedVideos(Scene& scene) {
    if (scene.presentation.videoTextures.empty()) return;
    std::set<std::string> used;
    const auto use = [&](int material) {
        if (material >= 0 && material < std::ssize(scene.materials)) used.insert(scene.materials[material].name);
    };
    for (const Object& object : scene.objects) std::ranges::for_each(object.materials, use);
    for (const Projector& projector : scene.projectors) use(projector.material);
    for (const Emitter& emitter : scene.emitters) {
        use(emitter.material);
        if (emitter.trail) use(emitter.trail->material);
    }
    std::erase_if(scene.presentation.videoTextures,
                  [&](const Playback& video) { return !video.material.empty() && !used.contains(video.material); });
}

}  // namespace wavereel
