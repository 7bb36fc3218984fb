#include "film/take.hpp"

#include <algorithm>

#include "physics/simulate.hpp"
#include "scene/evaluate.hpp"

namespace wavereel {
namespace {

/// Of the files by name and content, so that it stays the same in a checkout that lies elsewhere.
Hash hashOfAssets(const InputFiles& files) {
    Hash hash;
    for (const auto& [path, content] : files.all()) {
        // The scene and its includes count by what they say, which leaves out their captions and sounds.
        if (files.isUsedAs(path, FileUse::Content)) hash = hash.then(path.filename().string()).then(content);
    }
    return hash;
}

}  // namespace

Take::Take(std::filesystem::path file, LoadOptions options, const LoadContext& context)
    : file_(std::move(file)), options_(std::move(options)) {
    InputFiles files = context.inputs.nested();
    Diagnostics diagnostics;
    scene_ = loadScene(file_, {context.assets, files, diagnostics, context.missing}, options_);
    for (const Diagnostic& diagnostic : diagnostics.all()) context.diagnostics.add(diagnostic);
    hash_ = scene_->presentation.document.then(hashOfAssets(files));
}

Take Take::changed(const std::vector<Override>& overrides, const LoadContext& context) const {
    LoadOptions options = options_;
    options.overrides.insert(options.overrides.end(), overrides.begin(), overrides.end());
    return {file_, std::move(options), context};
}

void Take::simulateUntil(double seconds, Rational fps) {
    tracks_ = simulate(*scene_, std::max(0.0, seconds) + scene_->output.shutter / 2 / fps.value());
}

SceneState Take::stateAt(double seconds) const {
    return evaluate(*scene_, seconds, tracks_);
}

std::vector<SceneState> Take::exposureAt(double seconds, Rational fps) const {
    const Output& output = scene_->output;
    const int count = output.shutter > 0 ? std::max(2, (output.samples + 3) / 4) : 1;
    const double open = output.shutter / fps.value();
    std::vector<SceneState> instants;
    instants.reserve(count);
    // Each instant is the middle of an equal part of the open time.
    for (int index = 0; index < count; ++index)
        instants.push_back(stateAt(seconds + open * ((index + 0.5) / count - 0.5)));
    return instants;
}

}  // namespace wavereel
