#pragma once

#include "scene/importing/asset_files.hpp"

namespace wavereel::importing {

/// How a project draws, at the quality level that the editor shows.
struct ProjectSettings {
    struct Shadows {
        bool isOn = true;
        int resolution = 2048;
    };

    bool isLinear = false;
    bool decodesIntensity = true;  ///< A light's colour times its intensity is what is written in sRGB.
    bool usesTemperature = false;
    bool allowsHdr = true;
    int samples = 4;
    Shadows sunShadows;
    Shadows lampShadows;
    bool hasSoftShadows = true;
    double shadowDistance = 0;  ///< 0 if it is not known.
    bool isUrp = false;
    Asset pipeline;  ///< URP's asset.
};

/// What a project lacks has Unity's default. Throws InputError for a project of HDRP.
ProjectSettings readProjectSettings(AssetFiles& files);

/// The side of a shadow map, for one of the four levels from low to very high.
int shadowResolutionOf(int64_t level);

}  // namespace wavereel::importing
