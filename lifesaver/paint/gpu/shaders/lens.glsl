// Depth of field. Each point spreads over a disc, as wide as it is out of focus, but not over what is sharp before it.

#include "layer.glsl"
#include "view.glsl"

uniform sampler2D soft;
in vec2 at;
out vec4 light;

const int SAMPLES = 20;

void main() {
    vec4 middle = textureLod(soft, at, 0.0);
    float radius = abs(middle.a), weights = 1.0;
    vec3 total = middle.rgb;
    for (int i = 0; i < SAMPLES; i++) {
        float out_by = radius * sqrt((i + 0.5) / SAMPLES);
        vec4 near = textureLod(soft, at + aperture * out_by * vec2(cos(i * 2.39996), sin(i * 2.39996)) / screen, 0.0);
        float weight = smoothstep(0.3 * out_by - 0.02, 0.9 * out_by, abs(near.a));
        total += weight * near.rgb;
        weights += weight;
    }
    light = vec4(total / weights, radius);
}
