#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/markers.hpp"
#include "scene/reading/numbers.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

constexpr size_t longestShownText = 4000;  // Bytes.
constexpr size_t mostCaptions = 100'000;
constexpr size_t mostSounds = 1000;
constexpr size_t mostOverlays = 1000;
constexpr size_t mostViews = 16;
constexpr size_t mostShots = 1000;

template <class Owner>
void rememberLocation(Table<Owner>& table) {
    table.finish([](Reader&, const Json& value, Owner& owner) { owner.where = value.location(); });
}

Kind<std::string> languageKind() {
    const Schema schema{"three letters", R"({"type": "string", "pattern": "^[a-z]{3}$"})", {}};
    return {schema, [](Reader& reader, const Json& value, std::string& language) {
                const auto isLetter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
                if (value.text.size() != 3 || !std::ranges::all_of(value.text, isLetter)) {
                    return reader.expected(value,
                                           R"(an ISO 639-2 code of three letters, such as "eng", "zho" or "jpn")");
                }
                language = value.text;
            }};
}

Kind<std::vector<Caption>> captionsKind() {
    Table<Caption> table("caption");
    table.add("text", &Caption::text, shownTextKind(), "What it says, literally.");
    table.add("file", &Caption::file, kinds::file(), "An SRT, WebVTT, ASS or SSA file, in place of `text`.");
    table.splice(&Caption::period, periodTable());
    table.add("anchor", &Caption::anchor, anchorKind(), "Where in the frame it sits.");
    table.add("mode", &Caption::mode,
              kinds::choice<CaptionMode>(
                  {{"burned", CaptionMode::Burned}, {"track", CaptionMode::Track}, {"both", CaptionMode::Both}}),
              "Drawn into the picture, kept as a subtitle track that a player can switch, or both.");
    table.add("language", &Caption::language, languageKind(),
              "ISO 639-2. Each language is one track; `jpn` and `kor` also pick their forms of Chinese characters.");
    table.add("at", &Caption::at, timeKind(), "Added to every time in the file.");
    table.add("encoding", &Caption::encoding, kinds::text(), "The file's, as `iconv` names it: `GB18030`, `CP1252`.")
        .byDefault("UTF-8, or UTF-16 with a byte-order mark");
    table.add("scale", &Caption::scale, kinds::floatNumber(between(0.1, 10)), "Multiplies the text's size.");
    table.add("color", &Caption::color, kinds::color(), "Of the text.");
    table.add("background", &Caption::background, kinds::color(), "Of the plate behind it.");
    table.shorthand("file");
    rememberLocation(table);
    table.finish([](Reader& reader, const Json& value, const Caption&) {
        if (!value.isObject()) return;
        if (value.find("file")) return refuseKeys(reader, value, {"text"}, R"(cannot go with "file")");
        if (!value.find("text")) return reader.error(value, R"(a caption needs "text" or "file")");
        refuseKeys(reader, value, {"at", "encoding"}, R"(is for a "file"; "from" and "to" time a "text")");
    });
    return kinds::oneOrList(table.kind(), mostCaptions);
}

Kind<double> duckKind() {
    constexpr double usualDecibels = 12;
    const Kind<double> decibels = kinds::number(between(0, 100));
    return {kinds::anyOf({kinds::boolean().schema(), decibels.schema()}),
            [decibels](Reader& reader, const Json& value, double& duck) {
                if (value.isBoolean()) {
                    duck = value.boolean ? usualDecibels : 0;
                } else {
                    decibels.read(reader, value, duck);
                }
            }};
}

Kind<std::vector<Sound>> audioKind() {
    Table<Sound> table("sound");
    table.add("file", &Sound::file, kinds::file(), "A local file in any format that libav reads.").required();
    table.add("at", &Sound::at, timeKind(), "When its first sample plays. Below 0, its start is skipped.");
    table.add("gain", &Sound::gain, kinds::number(between(0, 1000)), "Multiplies its samples.");
    table.splice(&Sound::period, periodTable());
    table.add("fade_in", &Sound::fadeIn, kinds::number(between(0, 1e6)), "Seconds in which it rises from silence.");
    table.add("fade_out", &Sound::fadeOut, kinds::number(between(0, 1e6)),
              "Seconds in which it falls silent before `to`, its own end or the video's, whichever is first.");
    table
        .add("duck", &Sound::duck, duckKind(),
             "Decibels by which it falls while any sound without `duck` is heard; `true` is 12.")
        .byDefault("`false`");
    table.shorthand("file");
    rememberLocation(table);
    return kinds::oneOrList(table.kind(), mostSounds);
}

Kind<FontFiles> fontsKind() {
    const Kind<std::filesystem::path> path = kinds::file();
    const Kind<FontFile> font(path.schema(), [path](Reader& reader, const Json& value, FontFile& target) {
        path.read(reader, value, target.file);
        target.where = value.location();
    });
    Table<FontFiles> table("fonts");
    table.add("text", &FontFiles::text, font, "For captions and overlays.").byDefault("Roboto");
    table.add("title", &FontFiles::title, font, "For headings and bold text.").byDefault("`text`, in bold");
    table.add("code", &FontFiles::code, font, "For code panels.").byDefault("DejaVu Sans Mono");
    table.add("math", &FontFiles::math, font, "For formulas; it needs an OpenType MATH table.")
        .byDefault("Latin Modern Math");
    table.add("extra", &FontFiles::extra, kinds::oneOrList(font, 64),
              "For characters that those lack, and for the families that an ASS file names.");
    table.shorthand("text");
    return table.kind();
}

/// `--set set.params.height=2` leaves an object for each step, and those become one path again.
void addChange(std::vector<Override>& overrides, const std::string& path, const Json& value) {
    const bool isStep = value.added && value.isObject() && !value.items.empty() && value.items.front().added;
    if (!isStep) return overrides.push_back({path, value});
    for (const Json& member : value.items)
        addChange(overrides, fmt::format("{}[{}]", path, jsonString(member.key)), member);
}

/// `set`: a map from paths to values.
Kind<std::vector<Override>> changesKind() {
    return {{"a map from paths to values", R"({"type": "object"})", {}},
            [](Reader& reader, const Json& value, std::vector<Override>& overrides) {
                if (!value.isObject()) return reader.expected(value, "a map from paths to values");
                for (const Json& member : value.items) addChange(overrides, member.key, member);
            }};
}

template <class Owner>
void addSet(Table<Owner>& table) {
    table.add("set", &Owner::overrides, changesKind(),
              "Changes to the scene, each as `--set` takes it: `{\"params.height\": 2}`.");
}

/// A key that replaces the scene's of the same name. It is read, and checked, with that scene.
template <class Owner>
void addReplacement(Table<Owner>& table, const std::string& key, const AnyKind& like, std::string_view meaning) {
    const Kind<Owner> kind(
        like.schema(), [key](Reader&, const Json& value, Owner& owner) { owner.overrides.push_back({key, value}); });
    table.add(key, kind, meaning).byDefault("the scene's");
}

Kind<View> modeKind() {
    return {{"a `--view` mode", R"({"type": "string"})", {}}, [](Reader& reader, const Json& value, View& view) {
                if (!value.isString()) return reader.expected(value, R"(a view mode, such as "shadow_map")");
                reader.attempt(value, [&] { view = parseView(value.text); });
            }};
}

Kind<std::vector<SceneView>> viewsKind() {
    Table<SceneView> table("view");
    table.add("label", &SceneView::label, shownTextKind(), "A name, drawn at its edge.");
    table.add("mode", &SceneView::mode, kinds::optional(modeKind()), "What it shows.").byDefault("that of `--view`");
    table.add("frusta", &SceneView::frusta, kinds::boolean(), "Outlines what each light and projector reaches.");
    addSet(table);
    addReplacement(table, "camera", cameraKind(), "Its own camera.");
    table.add("wipe", &SceneView::wipe, kinds::optional(kinds::animatedNumber()),
              "Makes it a wipe: it covers the frame to the right of this place, from 0 at the left to 1.");
    table.add("angle", &SceneView::angle, kinds::floatNumber(between(-360, 360)),
              "Turns a wipe clockwise, in degrees; at 90 it covers what lies below.");
    table.add("inset", &SceneView::inset, kinds::optional(anchorKind()), "Makes it a picture in the picture, there.");
    table.add("size", &SceneView::size, kinds::floatNumber(between(0.05, 1)),
              "An inset's height, as a part of the frame's. A shadow map or cookie is square.");
    table.add("rect", &SceneView::rect, kinds::optional(rectKind()),
              "Puts it at `[left, top, width, height]`, in parts of the frame.");
    table.splice(&SceneView::showing, showingTable());
    rememberLocation(table);
    table.finish([](Reader& reader, const Json& value, const SceneView& view) {
        if (view.wipe) refuseKeys(reader, value, {"inset", "rect"}, R"(cannot go with "wipe")");
        if (view.inset) refuseKeys(reader, value, {"rect"}, R"(cannot go with "inset")");
        if (!view.wipe) refuseKeys(reader, value, {"angle"}, R"(is for a "wipe")");
        if (!view.inset) refuseKeys(reader, value, {"size"}, R"(is for an "inset")");
    });
    return kinds::oneOrList(table.kind(), mostViews);
}

/// The kinds that a scene and a shot share.
struct SharedKinds {
    Kind<std::vector<Caption>> captions = captionsKind();
    Kind<std::vector<Sound>> audio = audioKind();
    Kind<std::vector<Overlay>> overlays = kinds::oneOrList(overlayKind(), mostOverlays);
    Kind<std::vector<SceneView>> views = viewsKind();
};

Kind<std::vector<Shot>> shotsKind(const SharedKinds& shared) {
    Table<Shot> table("shot");
    table.add("scene", &Shot::scene, kinds::file(), "A scene, model or `.shader` file.").required();
    table.add("from", &Shot::from, timeKind(), "The scene's time at which the shot starts.");
    table.add("to", &Shot::to, kinds::optional(timeKind()), "The scene's time at which it ends.")
        .byDefault("the scene's duration");
    table.add("until", &Shot::until, kinds::optional(timeKind()),
              "In place of `to`: the film's time at which it ends, such as a marker.");
    table.add("fade", &Shot::fade, kinds::number(between(0, 1e6)),
              "Seconds by which it overlaps the shot before, in a cross-fade. The first shot fades in from black.");
    table.add("fade_out", &Shot::fadeOut, kinds::number(between(0, 1e6)), "Seconds in which it fades to black.");
    table.add("chapter", &Shot::chapter, shownTextKind(), "Starts a chapter of this name.");
    addSet(table);
    addReplacement(table, "camera", cameraKind(), "Replaces the scene's.");
    addReplacement(table, "views", shared.views, "Replace the scene's, on its clock.");
    addReplacement(table, "overlays", shared.overlays, "Replace the scene's, on its clock.");
    addReplacement(table, "captions", shared.captions, "Replace the scene's, on its clock.");
    addReplacement(table, "audio", shared.audio, "Replaces the scene's, on its clock.");
    table.shorthand("scene");
    table.finish([](Reader& reader, const Json& value, Shot& shot) {
        const Json* end = chooseAmong(reader, value, {"to", "until"});
        if (end != nullptr && end->key == "to") shot.until.reset();
    });
    rememberLocation(table);
    return kinds::list(table.kind(), mostShots);
}

void finishFilm(Reader& reader, const Json& document, Presentation& film) {
    const Json* shots = document.find("shots");
    if (!shots) return refuseKeys(reader, document, {"set"}, R"(is for a film, which has "shots")");
    if (shots->isArray() && shots->items.empty()) reader.error(*shots, "a film needs at least one shot");
    refuseKeys(reader, document,
               {"background", "ambient", "reflections", "fog", "camera", "lights", "probes", "materials", "objects",
                "particles", "projectors", "simulations", "views"},
               R"(belongs to a shot's scene, not to a film; a shot changes its scene with "set")");
    std::vector<Override> changes = std::exchange(film.shotOverrides, {});
    if (const Json* output = document.find("output")) {
        for (const Json& member : output->items) {
            if (member.key == "duration" || member.key == "size" || member.key == "fps") continue;
            film.shotOverrides.push_back({"output." + member.key, member});
        }
    }
    if (const Json* fonts = document.find("fonts")) film.shotOverrides.push_back({"fonts", *fonts});
    for (Override& change : changes) {
        change.isOptional = true;
        film.shotOverrides.push_back(std::move(change));
    }
}

void hashDocument(Reader& reader, const Json& document, Presentation& presentation) {
    const auto add = [&](const Json& member) {
        presentation.document =
            presentation.document.then(member.key).then(toText(member)).then(reader.markers().hashOfThoseIn(member));
    };
    // A marker or the duration counts only where it is used, and so does one that a param names.
    if (const Json* params = document.find("params")) presentation.params = hashOf(toText(*params));
    presentation.document = presentation.params;
    if (const Json* output = document.find("output")) {
        presentation.hasDuration = output->find("duration") != nullptr;
        for (const Json& member : output->items) {
            if (member.key != "duration") add(member);
        }
    }
    // Captions and overlays are hashed where they are drawn, so that mending one leaves other frames as they are.
    for (const Json& member : document.items) {
        if (!isAmong(member.key, "params output markers audio loudness captions overlays test $schema")) add(member);
    }
}

}  // namespace

std::optional<double> readTime(Reader& reader, const Json& value, Range range) {
    const std::optional<double> time = readConstant(reader, value, range);
    if (!time || value.isNumber()) return time;
    // A sum may just miss the frame that it means: 0.1 + 0.2 lies past the one that shows 0.3.
    const double rounded = std::round(*time * 1e6) / 1e6;
    return std::abs(rounded - *time) < 1e-10 ? rounded : *time;
}

Kind<double> timeKind(Range range) {
    return {{range.low == 0 ? "a time from 0 up" : "a time", numberSchema(range)},
            [range](Reader& reader, const Json& value, double& time) {
                time = readTime(reader, value, range).value_or(time);
            },
            [](double time) { return fmt::format("{}", time); }};
}

std::string describeTime(const Json& written, double time) {
    return written.isString() ? fmt::format("{} ({:g} s)", toText(written), time) : fmt::format("{}", time);
}

Kind<Anchor> anchorKind() {
    return kinds::choice<Anchor>({{"top_left", Anchor::TopLeft},
                                  {"top", Anchor::Top},
                                  {"top_right", Anchor::TopRight},
                                  {"left", Anchor::Left},
                                  {"center", Anchor::Center},
                                  {"right", Anchor::Right},
                                  {"bottom_left", Anchor::BottomLeft},
                                  {"bottom", Anchor::Bottom},
                                  {"bottom_right", Anchor::BottomRight}});
}

Kind<glm::vec4> rectKind() {
    const Kind<std::vector<float>> numbers = kinds::list(kinds::floatNumber(between(0, 1)), 4);
    Schema schema = numbers.schema();
    schema.summary = "4 numbers from 0 to 1";
    return {schema, [numbers](Reader& reader, const Json& value, glm::vec4& rect) {
                std::vector<float> parts;
                if (!numbers.read(reader, value, parts)) return;
                if (parts.size() != 4) return reader.expected(value, "[left, top, width, height]");
                rect = {parts[0], parts[1], parts[2], parts[3]};
                if (rect.z <= 0 || rect.w <= 0 || std::max(rect.x + rect.z, rect.y + rect.w) > 1.001f) {
                    reader.error(value, "[left, top, width, height] must have an area and lie inside the frame");
                }
            }};
}

Kind<std::string> shownTextKind() {
    const Kind<std::string> text = kinds::text();
    return {text.schema(), [text](Reader& reader, const Json& value, std::string& target) {
                if (value.text.size() > longestShownText) {
                    return reader.error(value, fmt::format("the text has {} bytes; the limit is {}", value.text.size(),
                                                           longestShownText));
                }
                text.read(reader, value, target);
            }};
}

Table<Period> periodTable() {
    Table<Period> table;
    table.add("from", &Period::from, timeKind(), "When it starts, in seconds.").byDefault("the start");
    table.add("to", &Period::to, timeKind(), "When it is over.").byDefault("the end");
    table.finish([](Reader& reader, const Json& value, const Period& period) {
        if (period.to > period.from) return;
        const Json& to = *value.find("to");
        reader.error(to, fmt::format(R"(must be later than "from", but {} is not after {})",
                                     describeTime(to, period.to), describeTime(*value.find("from"), period.from)));
    });
    return table;
}

Table<Showing> showingTable() {
    Table<Showing> table("showing");
    table.splice(&Showing::period, periodTable());
    table.add("fade", &Showing::fade, kinds::number(between(0, 1e6)),
              "Seconds in which it fades in after `from`, and out before `to`.");
    table.add("opacity", &Showing::opacity, kinds::animatedNumber(between(0, 1)), "How much of it shows.");
    return table;
}

Table<Presentation> presentationTable() {
    const SharedKinds shared;
    Table<Presentation> table;
    table.add("captions", &Presentation::captions, shared.captions, "Lines of text, or subtitle files.");
    table.add("audio", &Presentation::audio, shared.audio, "Sounds, mixed and cut or padded to the video's length.");
    table.add("loudness", &Presentation::loudness, kinds::optional(kinds::number(between(-60, -5))),
              "Brings the whole mix to so many LUFS, such as -16.");
    table.add("overlays", &Presentation::overlays, shared.overlays,
              "Titles, labels, sliders, code, formulas, plots, marks, images and videos, drawn in order.");
    table.add("views", &Presentation::views, shared.views, "A split screen, wipes and pictures in the picture.");
    table.add("fonts", &Presentation::fonts, fontsKind(), "Font files to use before the default ones.");
    table.add("shots", &Presentation::shots, shotsKind(shared), "Makes the file a film of these shots.");
    table.add("set", &Presentation::shotOverrides, changesKind(), "A film's changes to the scene of every shot.");
    table.finish(finishFilm);
    table.finish(hashDocument);
    return table;
}

}  // namespace wavereel
