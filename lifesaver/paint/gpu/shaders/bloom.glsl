// The light that the lens scatters, from the scene at three widths.

#include "smooth.glsl"

uniform sampler2D soft;
in vec2 at;
out vec4 light;

void main() {
    light = 0.55 * smooth_sample(soft, at, 3) + 0.27 * smooth_sample(soft, at, 4) + 0.1 * smooth_sample(soft, at, 6);
}
