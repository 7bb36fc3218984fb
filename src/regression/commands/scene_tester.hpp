#pragma once

#include <filesystem>

#include "assets/asset_cache.hpp"
#include "core/files.hpp"
#include "regression/commands/scene_clock.hpp"
#include "regression/report/results.hpp"
#include "render/renderer.hpp"

namespace wavereel {

class Reel;
class ReportWriter;

/// Tests one scene after another with the same device and assets.
class SceneTester {
public:
    /// `report`, which may be null, gets the pictures, and must outlive this.
    SceneTester(const RendererOptions& renderer, bool exact, ReportWriter* report);

    const Origin& origin() const { return origin_; }

    /// What is wrong with the scene is part of the result; only MachineError is thrown.
    /// Every file that the scene reads is added to `inputs`, whose scope also holds for the goldens.
    SceneResult test(const std::filesystem::path& file, InputFiles& inputs, const SceneClock::Advance& advance);

    /// `inputs` with the files that the scene reads, or as many as it gets to, without drawing it.
    InputFiles inputsOf(const std::filesystem::path& file, InputFiles inputs);

private:
    void testFrames(const Reel& reel, const ReadScope& scope, SceneResult& scene, const SceneClock::Advance& advance);
    FrameResult judge(const FrameView& frame, const std::filesystem::path& golden, const ReadScope& scope,
                      const CompareOptions& options);

    Renderer renderer_;
    AssetCache assets_;
    Origin origin_;
    bool exact_;
    ReportWriter* report_;
};

}  // namespace wavereel
