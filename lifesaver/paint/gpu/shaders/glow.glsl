// The glow: the texels, blurred at several widths and added up. See paint/glow.py.

#include "layer.glsl"
#include "smooth.glsl"

uniform sampler2D texels;
in vec2 at;
out vec4 glow;

void main() {
    vec3 total = glow_weights[0].y * textureLod(texels, at, 1.0).rgb;
    for (int level = 2; level < 16; level++) {
        float weight = glow_weights[level / 4][level % 4];
        if (weight > 0.0)
            total += weight * smooth_sample(texels, at, level).rgb;
    }
    total *= glow_gain / WHOLE_WEIGHT;
    float peak = max(max(abs(total.r), abs(total.g)), abs(total.b)) / STRONGEST;
    glow = vec4(total * inversesqrt(1.0 + peak * peak) / 255.0, 1);
}
