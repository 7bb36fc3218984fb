#pragma once

#include <cstdlib>

#include <gmock/gmock.h>

#include "shaderlab/shader.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::shaderlab {

inline const std::string stages = "#pragma vertex vert\n#pragma fragment frag\n";
inline const std::string plainVertex = "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }\n";

/// `text` starts on line 5.
inline std::string programWith(const std::string& text) {
    return "CGPROGRAM\n" + stages + plainVertex + text + "\nENDCG";
}

inline std::string withPass(const std::string& pass) {
    return "Shader \"S\" { SubShader { Pass { " + pass + " } } }";
}

inline std::shared_ptr<const Shader> parsed(const std::string& text) {
    Diagnostics diagnostics;
    return parseShader(text, "s.shader", diagnostics);
}

class Shaders : public testing::Test {
protected:
    void SetUp() override { setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1); }

    /// Every message from loading and compiling, one a line, with paths relative to the folder.
    std::string messages(const std::string& text, const std::filesystem::path& name = "s.shader") {
        Diagnostics diagnostics;
        try {
            shader = loadShader(folder.write(name, text), inputs, diagnostics);
            checkPasses(shader->drawn(), {}, diagnostics);
        } catch (const InputError& failure) {
            diagnostics.add(failure);
        }
        std::string all;
        for (Diagnostic diagnostic : diagnostics.all()) {
            diagnostic.where.file = std::filesystem::path(diagnostic.where.file).lexically_relative(folder.path());
            all += toString(diagnostic) + "\n";
        }
        return all;
    }

    std::string programMessages(const std::string& text) { return messages(withPass(programWith(text))); }

    test::TempFolder folder;
    InputFiles inputs;
    std::shared_ptr<const Shader> shader;
};

}  // namespace wavereel::shaderlab
