// From unbounded light to pixels: the lens, the bloom, the vignette and the tone curve.

#include "layer.glsl"
#include "view.glsl"
#include "dither.glsl"

uniform sampler2D scene, blurred, bloom;
in vec2 at;
out vec4 color;

void main() {
    vec4 sharp = texture(scene, at);
    vec3 light = mix(sharp.rgb, texture(blurred, at).rgb, smoothstep(0.8, 2.6, aperture * abs(sharp.a)));
    vec2 from_middle = (vec2(at.x, 1.0 - at.y) * screen - area.xy) / area.zw - 0.5;
    float rise = view_row(2).w, vignette = rise * dot(from_middle, from_middle);
    if (is_light > 0.0) {
        light = min(light, 1.0) * (1.0 - 0.16 * vignette);
    } else {
        light += 0.2 * min(glow_gain + 0.25 * sign(glow_gain), 1.6) * texture(bloom, at).rgb;
        light *= 1.3 * (1.0 - 0.9 * vignette);
        float peak = max(light.r, max(light.g, light.b)) + 1e-6;  // Scaling all three alike keeps a bright color rich.
        light = mix(light * (1.0 - exp(-peak)) / peak, 1.0 - exp(-light), 0.45);
        light = mix(linear(background), vec3(1), light);
    }
    color = vec4(floor(255.0 * pow(light, vec3(1.0 / 2.2)) + dither()) / 255.0, opacity() * rise);
}
