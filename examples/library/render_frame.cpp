// Renders one frame of a scene into memory, and prints its size and the colour at its centre.
//   render_frame SCENE SECONDS

#include <exception>
#include <iostream>
#include <string>

#include "assets/asset_cache.hpp"
#include "film/reel.hpp"
#include "render/frame_plan.hpp"
#include "render/renderer.hpp"

namespace {

wavereel::Image renderFrame(const std::filesystem::path& scene, double seconds) {
    wavereel::AssetCache assets;
    wavereel::InputFiles filesRead;
    wavereel::Diagnostics warnings;
    const wavereel::Reel reel(scene, {.latestTime = seconds}, assets, filesRead, warnings);
    for (const wavereel::Diagnostic& warning : warnings.all()) std::cerr << toString(warning) << '\n';

    // For more frames, keep the reel and the renderer: the first frame pays for pipelines and uploads.
    wavereel::Renderer renderer;
    return renderer.render(reel.plan(seconds));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: render_frame SCENE SECONDS\n";
        return 2;
    }
    try {
        const wavereel::Image image = renderFrame(argv[1], std::stod(argv[2]));
        const uint8_t* centre = image.at(image.size.width / 2, image.size.height / 2);
        std::cout << image.size.width << 'x' << image.size.height << ", centre " << int{centre[0]} << ' '
                  << int{centre[1]} << ' ' << int{centre[2]} << '\n';
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
