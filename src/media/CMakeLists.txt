wavereel_module(media PUBLIC wavereel::core
    PRIVATE wavereel::assets PkgConfig::libav PkgConfig::libass PkgConfig::harfbuzz PkgConfig::icu PkgConfig::isal
            PkgConfig::ebur128 PkgConfig::jpeg PkgConfig::openexr PkgConfig::webp nlohmann_json::nlohmann_json)

# The C library has iconv. But where GNU libiconv stands beside libav, as in conda, its header is found first.
find_library(ICONV_LIBRARY iconv PATHS ${libav_LIBRARY_DIRS} NO_DEFAULT_PATH)
if(ICONV_LIBRARY)
    target_link_libraries(wavereel_media PRIVATE ${ICONV_LIBRARY})
endif()

# At -O2, g++ 12 vectorises no loop of unknown length.
set_source_files_properties(picture/exr.cpp picture/png.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
