#pragma once

#include <functional>
#include <string>

#include <gmock/gmock.h>
#include <glm/vec2.hpp>

#include "core/color.hpp"
#include "core/image.hpp"
#include "scene/view.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {

/// The standard picture: 32 pixels across -4..4, seen along +Z with parallel rays, in gamma mode with no lights.
class Shot {
public:
    explicit Shot(Image image) : image_(std::move(image)) {}

    /// The pixel that holds this point of the view, from 0 to 1. Pixel centres lie at odd eighths.
    Color at(float x, float y) const;

    /// The largest difference, in steps of 1/255, from the colour that a formula gives for each pixel's centre.
    float errorFrom(const std::function<glm::vec3(float x, float y)>& formula) const;

private:
    Image image_;
};

testing::Matcher<Color> shows(glm::vec3 color, float steps = 1.5f);
testing::Matcher<Color> shows(float grey, float steps = 1.5f);

class Studio : public testing::Test {
protected:
    /// `settings` are PATH=VALUE changes to a scene whose object "o", of material "m", fills the picture at z = 0.
    /// "m" has the shader "m.shader".
    Shot shoot(const std::vector<std::string>& settings = {}, double time = 0, const View& view = {});

    /// Why that scene is refused.
    std::string refusal(const std::vector<std::string>& settings);

    /// Writes NAME.shader around the inside of a SubShader.
    void writeShader(const std::string& name, const std::string& subShader, const std::string& properties = "",
                     const std::string& after = "") const;

    /// `colorAt` takes uv.
    void writeImage(const std::string& name, Size size, const std::function<Color(glm::vec2)>& colorAt) const;

    /// A pass whose fragment function has this body. It sees `i.uv`, `i.world`, `i.normal` and `i.screen`.
    static std::string pass(const std::string& body, const std::string& commands = "", const std::string& globals = "");

    TempFolder folder;
};

}  // namespace wavereel::test
