// The command line's grammar and help. The only file that includes CLI11, which is slow to compile.

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "grammar.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {
namespace {

constexpr const char* mainExamples = R"(Examples:
  wavereel new scene.json                       write a scene to start from
  wavereel render scene.json -o scene.mp4       make its video
  wavereel render water.shader -o water.mp4     show a Unity shader, or a model, on a stage
  wavereel render --help                        see a command's options

Exit status: 0 done, 1 pictures differ, 2 bad usage or input, 3 the machine failed (device, disk),
4 a job timed out, 128 + the signal when interrupted.)";

constexpr const char* renderExamples = R"(Examples:
  wavereel render river.json -o river.mp4
  wavereel render river.json -o frames/%04d.png --frames 0-59
  wavereel render river.json -o still.png --time 2.5 --watch
  wavereel render river.json -o sheet.png --sheet 4x3
  wavereel render river.json -o {value}.mp4 --sweep materials.water.waves.0.amplitude=0.1,0.3
  wavereel render scenes/*.json -o out/{scene}.webm --size 640x360
  wavereel render river.json -o river.mp4 --shard 2/8     then once with --join in its place
  wavereel render river.json -o - | ffplay -

The same command resumes an interrupted video or sequence.)";

/// A placeholder means the same in every command, so it also says what a shell can offer.
ValueChoices choicesFor(const std::string& placeholder) {
    if (isAmong(placeholder, "A B FILE IMAGE OUT PATH SCENE")) return {.paths = PathKind::Any};
    if (placeholder == "DIR") return {.paths = PathKind::Folder};
    if (placeholder == "MESH")
        return {{"plane", "quad", "cube", "sphere", "capsule", "cylinder", "cone"}, PathKind::Any};
    if (placeholder == "USE") return {{shaderUseNames.begin(), shaderUseNames.end()}};
    if (placeholder == "CODEC") return {codecNames()};
    if (placeholder == "PRESET") return {presetNames()};
    if (placeholder == "DEVICE") return {{"auto", "gpu", "cpu", "all"}};
    if (placeholder == "PASS,...") return {{"depth", "normal", "id", "motion"}};
    if (placeholder == "HOW") return {{"auto", "hardware", "compute"}};
    if (placeholder == "FORM") return {{"auto", "json", "none"}};
    if (placeholder == "MODE[:NAME]") {
        return {{"color", "depth", "normals", "wireframe", "cascades", "shadow_map", "shadow_map_rgba", "cookie"}};
    }
    return {};
}

std::string listOf(const std::string& placeholder) {
    return alternatives(choicesFor(placeholder).words);
}

/// What to run for each command, once its arguments are read.
using Actions = std::map<const CLI::App*, std::function<int()>>;

/// Declares options under one heading of a command's help.
class OptionGroup {
public:
    OptionGroup(CLI::App& command, const char* heading) : command_(command), heading_(heading) {}

    template <typename Value>
    CLI::Option* value(const char* name, const char* form, Value& target, const std::string& help) {
        // CLI11 would take an empty value, as from an unset shell variable, for no option at all.
        const auto notEmpty = [](const std::string& text) { return text.empty() ? "the value is empty" : ""; };
        return command_.add_option(name, target, help)
            ->option_text(form)
            ->group(heading_)
            ->check(notEmpty)
            ->take_last();
    }

    /// Takes one value each time that it is given, and so leaves the file names after it alone.
    template <typename Value>
    void repeatable(const char* name, const char* form, std::vector<Value>& target, const char* help) {
        value(name, form, target, help)->allow_extra_args(false)->take_all();
    }

    void shaderUse(std::optional<ShaderUse>& target) {
        const auto choose = [&target](const std::string& name) {
            const auto* found = std::ranges::find(shaderUseNames, name);
            if (found == shaderUseNames.end()) throw CLI::ValidationError("--as", "it takes " + listOf("USE"));
            target = static_cast<ShaderUse>(found - shaderUseNames.begin());
        };
        command_.add_option_function<std::string>("--as", choose, "Show a shader as: " + listOf("USE"))
            ->option_text("USE")
            ->group(heading_)
            ->take_last();
    }

    void flag(const char* name, bool& target, const char* help) {
        command_.add_flag(name, target, help)->group(heading_);
    }

private:
    CLI::App& command_;
    const char* heading_;
};

constexpr const char* setHelp = "Change a key of the scene; the value is JSON, or else a string (repeatable)";
constexpr const char* meshHelp = "The shape or model that shows a shader";
constexpr const char* deviceHelp =
    "auto, gpu, cpu, all, part of a name, or indices such as 0,1, as `devices` lists them";
constexpr const char* splitHelp = "Make a heavy frame's submissions to the GPU N times shorter; 0 keeps it whole";
constexpr const char* jsonHelp = "Print a summary as one JSON object";

void declareRender(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("render", "Make a video or pictures of scenes, films, shaders or models");
    const auto render = std::make_shared<RenderCommand>();
    actions[&command] = [render] { return runRender(*render); };
    RenderRequest& request = render->request;
    command.footer(renderExamples);
    command.add_option("FILE", request.files, "Scenes, films, shaders, graphs, models or Unity's files")
        ->option_text("...")
        ->required();

    OptionGroup output(command, "Output");
    output
        .value("-o,--output", "OUT", request.output,
               "x.mp4, .mov, .webm, .mkv, .gif, .png, .exr, .jpg, .webp, a sequence such as\n"
               "%04d.png or ####.exr, or - for y4m; it may hold {scene} and {value}")
        ->required();
    output.value("--frames", "LIST", render->frames,
                 "Frames, counted from 0: 12, 0-59, 100- (to the end) or 0-20:10,45");
    output.value("--time", "SECONDS", render->time, "One still at that time, which may name a marker: steep+0.5");
    output.value("--sheet", "CxR", render->sheet, "A contact sheet of that many columns and rows");
    output.value("--bits", "N", request.bits, "A channel's: 8 or 16 in PNG, 16 or 32 in EXR, 8 or 10 in video");
    output.value("--quality", "N", request.quality, "Of JPEG and WebP, from 1 to 100 (90); WebP is lossless at 100");
    output.value("--passes", "PASS,...", render->passes, "More channels of an EXR, any of: depth, normal, id, motion");
    output.flag("--draft", request.reel.draft, "A quick, small preview, with .draft before its extension");

    OptionGroup scene(command, "Scene");
    scene.value("--size", "WxH", render->size, "Pixels");
    scene.value("--fps", "RATE", request.reel.fps, "A number or a ratio, such as 30000/1001");
    scene.value("--duration", "SECONDS", request.reel.duration, "The length");
    scene.value("--samples", "N", request.reel.samples, "Samples a pixel; 1 means no anti-aliasing");
    scene.repeatable("--set", "PATH=VALUE", request.reel.sets, setHelp);
    scene.value("--sweep", "PATH=V1,V2,...", render->sweep, "Render once for each value")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    scene.value("--mesh", "MESH", request.reel.mesh, meshHelp);
    scene.shaderUse(request.reel.use);
    scene.value("--view", "MODE[:NAME]", render->view, listOf("MODE[:NAME]") + ";\nNAME is a light's or a projector's");
    scene.flag("--frusta", render->frusta, "Outline what each light and projector reaches");

    OptionGroup video(command, "Video");
    video.value("--codec", "CODEC", request.video.codec, listOf("CODEC"));
    video.value("--crf", "N", request.video.crf, "Lower is better and larger");
    video.value("--preset", "PRESET", request.video.preset, "x264's names, from ultrafast to placebo");
    video.value("--segment", "FRAMES", request.segmentFrames, "A fixed length for the segments that are encoded apart")
        ->check(CLI::Range(1, 100'000'000));
    video.value("--encoder-threads", "N", request.video.threads, "Threads of each encoder")->check(CLI::Range(1, 64));

    OptionGroup run(command, "Running");
    run.value("--device", "DEVICE", render->device, deviceHelp);
    run.value("--raster", "HOW", render->raster, listOf("HOW"));
    run.value("--split", "N", render->split, splitHelp)->check(CLI::Range(0, 100000));
    run.value("--shard", "I/N", render->shard, "Render part I of N");
    run.flag("--join", request.join, "Only join the shards' segments, or check their sequence; draw nothing");
    run.value("--workers", "N", request.workers, "Encoders at once; by default as many as cores and memory suit")
        ->check(CLI::Range(1, 1024));
    run.flag("--fresh", request.fresh, "Reuse nothing from earlier runs");
    run.flag("--prune", request.prune, "Remove earlier renders' stale frames past the end, or unused segments");
    run.flag("--watch", render->watch, "Render again whenever a file that was read changes");
    run.value("--timeout", "SECONDS", request.timeout, "Stop a job that works for longer, and go on with the others");
    run.value("--progress", "FORM", render->progress, "auto for a bar, json for an event a line, or none");
    run.flag("--json", render->json, jsonHelp);
    run.flag("--stats", render->stats, "Print where the time went");
    run.flag("-q,--quiet", render->quiet, "Print only warnings and errors");
}

void declareCheck(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("check", "Report every mistake in files, and list what models hold");
    const auto check = std::make_shared<CheckCommand>();
    actions[&command] = [check] { return runCheck(*check); };
    command.footer("Needs no device.\n\nExample:\n  wavereel check scenes/*.json water.shader fox.glb");
    command.add_option("FILE", check->files, "Scenes, films, shaders, graphs, models or Unity's files")
        ->option_text("...")
        ->required();

    OptionGroup options(command, "Options");
    options.value("--size", "WxH", check->size, "Lay overlays out for this size");
    options.repeatable("--set", "PATH=VALUE", check->sets, setHelp);
    options.value("--mesh", "MESH", check->mesh, meshHelp);
    options.shaderUse(check->use);
    options.flag("--emit", check->emit, "Print the ShaderLab that a .shadergraph file becomes");
    options.flag("-q,--quiet", check->quiet, "Print only warnings and errors");
}

void declareImport(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("import", "Write a Unity scene as a scene file to edit");
    const auto import = std::make_shared<ImportCommand>();
    actions[&command] = [import] { return runImport(*import); };
    command.footer("Needs no device.\n\nExample:\n  wavereel import Assets/Scenes/Main.unity -o main.json");
    command.add_option("SCENE", import->scene, "A .unity file")->option_text(" ")->required();

    OptionGroup options(command, "Options");
    options.value("-o,--output", "FILE", import->output, "Where; NAME.json by default. It is never overwritten");
}

/// The options that `test` and `merge` share.
void declareResults(CLI::App& command, ResultPaths& paths, ResultForm& form) {
    OptionGroup options(command, "Options");
    options.value("--report", "DIR", paths.report, "Write DIR/index.html, and the frames that `approve` takes");
    options.value("--junit", "FILE", paths.junit, "Write the results as JUnit XML");
    options.flag("--json", form.json, jsonHelp);
    options.flag("--markdown", form.markdown, "Print a summary in Markdown, for a CI job's page");
}

void declareTest(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("test", "Compare each scene's test frames with its goldens");
    const auto test = std::make_shared<TestCommand>();
    actions[&command] = [test] { return runTest(*test); };
    command.footer("Example:\n  wavereel test scenes --report report --junit junit.xml");
    command.add_option("PATH", test->suite.paths, "Scenes, and folders to search for them")
        ->option_text("...")
        ->required();

    OptionGroup options(command, "Options");
    declareResults(command, test->suite.results, test->form);
    options.repeatable("--allow", "DIR", test->suite.allowed,
                       "Let scenes read DIR besides their checkout (repeatable)");
    options.repeatable("--exclude", "PATH", test->suite.excluded,
                       "Skip this file or folder, in which * stands for any text (repeatable)");
    options.repeatable("--filter", "TEXT", test->suite.filters,
                       "Test only scenes whose path holds TEXT, in which * stands for any text (repeatable)");
    options.value("--shard", "I/N", test->shard, "Test part I of N of the scenes; `merge` joins the parts' reports");
    options.value("--timeout", "SECONDS", test->suite.timeout.seconds, "Count a scene that takes longer as broken");
    options.flag("--exact", test->suite.exact, "Forgive no difference");
    options.value("--device", "DEVICE", test->suite.renderer.device, deviceHelp);
    options.value("--raster", "HOW", test->raster, listOf("HOW"));
    options.value("--split", "N", test->suite.renderer.split, splitHelp)->check(CLI::Range(0, 100000));
}

void declareMerge(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("merge", "Make one test report of the reports of shards");
    const auto merge = std::make_shared<MergeCommand>();
    actions[&command] = [merge] { return runMerge(*merge); };
    command.footer("Needs no device.\n\nExample:\n  wavereel merge shard-1 shard-2 --report report");
    command.add_option("DIR", merge->request.reports, "The folders that `test --report` wrote")
        ->option_text("...")
        ->required();

    OptionGroup options(command, "Options");
    declareResults(command, merge->request.results, merge->form);
    options.repeatable("--allow", "DIR", merge->request.allowed, "Let links in the checkout lead to DIR (repeatable)");
}

/// A `test` or `merge` that fails on its very arguments must not leave an earlier verdict standing either.
void discardTestResults(const CLI::App& command) {
    const auto given = [&](const char* name) {
        const CLI::results_t& values = command.get_option(name)->results();
        return std::vector<std::filesystem::path>(values.begin(), values.end());
    };
    const auto last = [&](const char* name) { return given(name).empty() ? "" : given(name).back(); };
    const ResultPaths results{.report = last("--report"), .junit = last("--junit")};
    if (command.get_name() == "merge") {
        discardEarlierResults(MergeRequest{.reports = given("DIR"), .allowed = given("--allow"), .results = results});
    } else {
        discardEarlierResults(SuiteRequest{.paths = given("PATH"), .allowed = given("--allow"), .results = results});
    }
}

void declareApprove(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("approve", "Make the frames in a test report the goldens");
    const auto approve = std::make_shared<ApproveRequest>();
    actions[&command] = [approve] { return runApprove(*approve); };
    command.footer("Example:\n  wavereel approve report river");
    command.add_option("DIR", approve->report, "The folder that `test --report` wrote")->option_text(" ")->required();
    command.add_option("SCENE", approve->scenes, "Only these scenes, by path or name")->option_text("...");
    command.add_flag("--passed", approve->passedToo, "Also renew the goldens of frames that passed");
}

void declareDiff(CLI::App& app, Actions& actions) {
    CLI::App& command = *app.add_subcommand("diff", "Compare two images, frame folders or videos");
    const auto diff = std::make_shared<DiffCommand>();
    actions[&command] = [diff] { return runDiff(*diff); };
    command.footer("Example:\n  wavereel diff before.mp4 after.mp4 -o where.png");
    command.add_option("A", diff->request.a, "An image, a folder of frames or a video")->option_text(" ")->required();
    command.add_option("B", diff->request.b, "Another")->option_text(" ")->required();

    OptionGroup options(command, "Options");
    options.flag("--exact", diff->exact, "Forgive no difference");
    options.value("--tolerance", "X", diff->request.options.tolerance, "Scale what is forgiven; the default is 1");
    options.repeatable("--ignore", "X,Y,W,H", diff->ignore, "Leave out a rectangle of pixels (repeatable)");
    options.value("-o,--output", "IMAGE", diff->request.heatMap,
                  "Write a PNG that shows where the worst frame differs");
    options.flag("--json", diff->json, jsonHelp);
}

void declareSmallCommands(CLI::App& app, Actions& actions) {
    actions[app.add_subcommand("devices", "List the Vulkan devices")] = runDevices;
    actions[app.add_subcommand("schema", "Print the JSON Schema of scene files")] = runSchema;

    CLI::App& command = *app.add_subcommand("new", "Write a scene to start from");
    const auto file = std::make_shared<std::string>("scene.json");
    actions[&command] = [file] { return runNew(*file); };
    command.add_option("FILE", *file, "Where; scene.json by default. It is never overwritten")->option_text(" ");
}

/// Names the first argument that `command` does not know, with the nearest one that it does.
std::string unknownArgumentMessage(const CLI::App& command, const std::string& argument) {
    std::vector<std::string> known;
    if (argument.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
        const std::string name = argument.substr(0, argument.find('='));
        return fmt::format("unknown option \"{}\"{}", name, closestHint(name, known));
    }
    for (const CLI::App* each : command.get_subcommands({})) known.push_back(each->get_name());
    if (known.empty()) return fmt::format("unexpected argument \"{}\"", argument);
    return fmt::format("unknown command \"{}\"{}", argument, closestHint(argument, known));
}

InputError usageError(const CLI::App& app, const CLI::ParseError& failure) {
    const bool inCommand = !app.get_subcommands().empty();
    const CLI::App& command = inCommand ? *app.get_subcommands().front() : app;
    std::string message = failure.what();
    // An unknown argument explains a missing one, so it comes first.
    for (const CLI::App* each : {&command, &app}) {
        if (const auto unknown = each->remaining(); !unknown.empty())
            message = unknownArgumentMessage(*each, unknown.front());
    }
    return InputError(fmt::format("{} (see wavereel {}--help)", message, inCommand ? command.get_name() + ' ' : ""));
}

Actions declareProgram(CLI::App& app) {
    app.name("wavereel");
    app.description("wavereel renders JSON scenes to video and pictures through Vulkan, with or without a GPU.");
    app.set_version_flag("--version", "wavereel " WAVEREEL_VERSION);
    app.require_subcommand(1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.group("Commands");

    Actions actions;
    declareRender(app, actions);
    declareCheck(app, actions);
    declareImport(app, actions);
    declareTest(app, actions);
    declareMerge(app, actions);
    declareApprove(app, actions);
    declareDiff(app, actions);
    declareSmallCommands(app, actions);
    app.footer(mainExamples);  // Last, or the commands would inherit it.
    return actions;
}

ArgumentGrammar grammarOf(const CLI::Option& option) {
    const bool named = option.nonpositional();
    ArgumentGrammar argument{.placeholder = named ? option.get_option_text() : option.get_name(true),
                             .help = option.get_description(),
                             .group = option.get_group(),
                             .required = option.get_required(),
                             .repeatable = option.get_expected_max() > 1};
    for (const std::string& name : option.get_snames()) argument.names.push_back('-' + name);
    for (const std::string& name : option.get_lnames()) argument.names.push_back("--" + name);
    argument.choices = choicesFor(argument.placeholder);
    return argument;
}

CommandGrammar grammarOf(const CLI::App& app) {
    CommandGrammar command{.name = app.get_name(), .help = app.get_description(), .footer = app.get_footer()};
    for (const CLI::Option* option : app.get_options()) {
        (option->nonpositional() ? command.options : command.positionals).push_back(grammarOf(*option));
    }
    for (const CLI::App* each : app.get_subcommands({})) command.commands.push_back(grammarOf(*each));
    return command;
}

}  // namespace

CommandGrammar programGrammar() {
    CLI::App app;
    declareProgram(app);
    return grammarOf(app);
}

int runCommandLine(int argc, const char* const* argv) {
    CLI::App app;
    const Actions actions = declareProgram(app);
    if (argc < 2) {
        std::cerr << app.help();
        return exit_status::badInput;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);  // Prints the help or the version.
    } catch (const CLI::ParseError& failure) {
        for (const char* name : {"test", "merge"}) {
            if (app.got_subcommand(name)) discardTestResults(*app.get_subcommand(name));
        }
        if (app.got_subcommand("render") && app.get_subcommand("render")->count("--json") > 0)
            printRefusal(usageError(app, failure));
        throw usageError(app, failure);
    }
    return actions.at(app.get_subcommands().front())();
}

}  // namespace wavereel
