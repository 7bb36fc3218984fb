#include <algorithm>

#include "shaderlab/shader_fixture.hpp"

namespace wavereel::shaderlab {
namespace {

using testing::IsEmpty;

std::vector<std::string> faultsOf(const Shader& shader, const Variant& variant) {
    Diagnostics diagnostics;
    checkPasses(shader.drawn(), variant, diagnostics);
    std::vector<std::string> faults;
    for (const Diagnostic& diagnostic : diagnostics.all()) faults.push_back(toString(diagnostic));
    return faults;
}

TEST_F(Shaders, EveryStockShaderCompilesWithNoKeywordAndWithAll) {
    const std::vector<std::string> names = builtInShaderNames();
    EXPECT_GT(names.size(), 80);
    for (const std::string& name : names) {
        const std::shared_ptr<const Shader> stock = builtInShader(name);
        EXPECT_EQ(stock->name, name);
        EXPECT_THAT(faultsOf(*stock, {.gamma = true}), IsEmpty()) << name;
        const bool hasOptions = std::ranges::any_of(stock->keywords, [](const auto& word) { return word[0] == '_'; });
        if (hasOptions) {
            EXPECT_THAT(faultsOf(*stock, {stock->keywords, false}), IsEmpty()) << name;
        }
    }
}

TEST_F(Shaders, AStockShaderDeclaresAllThatItsInspectorSets) {
    for (const std::string& name : builtInShaderNames()) {
        const std::shared_ptr<const Shader> stock = builtInShader(name);
        std::set<std::string> keywords;
        for (const Property& property : stock->properties) {
            EXPECT_EQ(std::ranges::count(stock->properties, property.name, &Property::name), 1) << name;
            keywords.insert(property.enables.begin(), property.enables.end());
        }
        for (const Preset& preset : stock->presets) {
            for (const auto* numbers : {&preset.conditions, &preset.values}) {
                for (const auto& [property, number] : *numbers) EXPECT_TRUE(stock->findProperty(property)) << property;
            }
            keywords.insert(preset.keywords.begin(), preset.keywords.end());
        }
        EXPECT_THAT(keywords, testing::IsSubsetOf(stock->keywords)) << name;
    }
}

TEST_F(Shaders, AStockShaderAnswersToItsOldName) {
    EXPECT_EQ(builtInShader("Transparent/cutout/BumpedDiffuse")->name,
              "Legacy Shaders/Transparent/Cutout/Bumped Diffuse");
    EXPECT_EQ(builtInShader("Diffuse"), builtInShader("Legacy Shaders/Diffuse"));
    EXPECT_EQ(builtInShader("Standard.shader"), nullptr);
}

TEST_F(Shaders, AStockFallBackLendsOnlyWhatItsShadowNeeds) {
    const auto casting = parsed(R"(Shader "S" { SubShader { Pass {} } FallBack "Standard" })");
    EXPECT_TRUE(casting->findProperty("_Cutoff"));
    EXPECT_FALSE(casting->findProperty("_Parallax"));
    EXPECT_TRUE(parsed(R"(Shader "S" { FallBack "Standard" })")->findProperty("_Parallax"));
    EXPECT_EQ(messages(R"(Shader "S" { SubShader {
        UsePass "Standard/FORWARD" UsePass "Standard/FORWARD_DELTA" UsePass "Standard/META" } })"),
              "");
    EXPECT_EQ(shader->drawn().passes.size(), 2);
}

TEST_F(Shaders, OurOwnAttributesMeanNothingInAUsersShader) {
    const Property property =
        parsed(R"(Shader "S" { Properties { [Data] [Enables(A)] _T ("", 2D) = "" {} } SubShader { Pass {} } })")
            ->properties[0];
    EXPECT_TRUE(property.srgb);
    EXPECT_THAT(property.enables, IsEmpty());
}

}  // namespace
}  // namespace wavereel::shaderlab
