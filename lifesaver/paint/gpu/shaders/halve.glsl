// The scene at half its size, blurred just enough that the lens finds no gap between its samples.

#include "layer.glsl"
#include "view.glsl"

uniform sampler2D scene;
in vec2 at;
out vec4 light;

void main() {
    vec2 spread = max(0.22 * aperture * abs(texture(scene, at).a) / screen, 0.7 / vec2(textureSize(scene, 0)));
    light = texture(scene, at + spread) + texture(scene, at - spread);
    light = 0.25 * (light + texture(scene, at + vec2(1, -1) * spread) + texture(scene, at - vec2(1, -1) * spread));
}
