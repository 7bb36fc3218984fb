#ifndef PASS_GLSL
#define PASS_GLSL

#include "interface.h"

layout(push_constant) uniform PassConstants {
    PassBlock pass;
};

#endif
