#include "scene/importing/stock_assets.hpp"

#include <gmock/gmock.h>

#include "shaderlab/shader.hpp"

namespace wavereel::importing {
namespace {

const std::string stockGuid = "0000000000000000f000000000000000";

TEST(StockAssets, AShaderIsKnownByItsNumberOrItsGuid) {
    EXPECT_EQ(stockShaderName({stockGuid, 46}), "Standard");
    EXPECT_EQ(stockShaderName({"650dd9526735d5b46b79224bc6e94025", 4800000}), "Universal Render Pipeline/Unlit");
    EXPECT_EQ(stockShaderName({"", 46}), "");
    EXPECT_EQ(stockShaderName({stockGuid, 10303}), "");
    EXPECT_EQ(stockMaterial({stockGuid, 46}), nullptr);
}

TEST(StockAssets, EachNamesAShaderThatWeHaveAndOnlyItsProperties) {
    std::vector<unity::Reference> references = {{"31321ba15b8f8eb4c954353edc038b1d", 2100000},
                                                {"e823cd5b5d27c0f4b8256e7c12ee3e6d", 2100000},
                                                {"a97c105638bdf8b4a8650670310a4cd3", 2100000}};
    for (int id = 0; id < 11000; ++id) references.push_back({stockGuid, id});
    int materials = 0;
    for (const unity::Reference& reference : references) {
        if (const std::string_view name = stockShaderName(reference); !name.empty()) {
            ASSERT_TRUE(shaderlab::builtInShader(name)) << name;
            EXPECT_EQ(shaderlab::builtInShader(name)->name, name);
        }
        const unity::Value* material = stockMaterial(reference);
        if (material == nullptr) continue;
        ++materials;
        const auto shader = shaderlab::builtInShader(stockShaderName((*material)["m_Shader"].reference()));
        ASSERT_TRUE(shader) << (*material)["m_Name"].text;
        for (const unity::Value& group : (*material)["m_SavedProperties"].items) {
            for (const auto& [name, value] : group.entries()) EXPECT_TRUE(shader->findProperty(name)) << name;
        }
    }
    EXPECT_EQ(materials, 10);
}

}  // namespace
}  // namespace wavereel::importing
