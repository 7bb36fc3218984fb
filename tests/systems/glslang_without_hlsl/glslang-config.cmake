# Stands in for a glslang whose libraries lack the HLSL front end: these hold nothing at all.
foreach(library glslang SPIRV glslang-default-resource-limits)
    add_library(glslang::${library} INTERFACE IMPORTED)
endforeach()
