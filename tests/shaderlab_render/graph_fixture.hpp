#pragma once

#include "shaderlab/graph_builder.hpp"
#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test::graphs {

class GraphTest : public ShaderTest {
protected:
    /// Writes NAME.shadergraph, and gives the setting that makes it the material NAME.
    std::string material(const std::string& name, const GraphBuilder& graph, Format format = Format::Current) const {
        folder.write(name + ".shadergraph", graph.text(format));
        return fmt::format(R"(materials.{0}.shader="{0}.shadergraph")", name);
    }

    /// The standard picture, with this graph as "m".
    Picture drawGraph(const GraphBuilder& graph, std::vector<std::string> settings = {},
                      Format format = Format::Current) {
        settings.insert(settings.begin(), material("m", graph, format));
        return draw(settings);
    }

    /// Its GUID is its name.
    void writeImageAsset(const std::string& name, Size size, const std::function<Color(glm::vec2)>& colorAt,
                         const std::string& importSettings = "") const {
        writeImage(name + ".png", size, colorAt);
        folder.write(name + ".png.meta", metaFile(name, importSettings));
    }
};

inline constexpr vec3 clay{0.8f, 0.4f, 0.2f};
inline const std::string headOnSun = R"(lights.sun={"direction": [0, 0, 1], "intensity": 0.5})";

inline Wire uvOf(GraphBuilder& graph) {
    return graph.add("UV", {out(4)});
}

inline Port baseColor(vec3 color) {
    return unwired("BaseColor", "ColorRGB", stored(color));
}

}  // namespace wavereel::test::graphs
