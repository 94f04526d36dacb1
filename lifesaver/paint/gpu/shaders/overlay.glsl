// One color through a mask.

#include "clock.glsl"
#include "ink.glsl"

uniform sampler2D mask;
in vec2 in_mask;
out vec4 color;

void main() {
    color = vec4(ink.rgb / 255.0, clamp(ink.a + fading * later, 0.0, 1.0) * texelFetch(mask, ivec2(in_mask), 0).r);
}
