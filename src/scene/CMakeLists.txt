wavereel_module(scene PUBLIC wavereel::core wavereel::unity wavereel::assets wavereel::shaderlab PRIVATE nlohmann_json::nlohmann_json PkgConfig::muparser)
wavereel_embed(wavereel_scene builtInScenes built_in/model_stage.json built_in/shader_stage.json built_in/starter.json)
