// The light of the towers. The present glows, and the past runs down the palette into the haze.

#include "layer.glsl"
#include "shading.glsl"
#include "view.glsl"
#include "lighting.glsl"
#include "bevel.glsl"

centroid in vec3 point, within;
flat in vec3 measures;
out vec4 light;

void main() {
    float ago = max(-point.z, 0.0) / FLOOR_HEIGHT, sunk = min(ago / tower_height, 1.0);
    float stop = (PALETTE_STOPS - 1.001) * min(pow(1.7 * sunk, 0.75), 1.0);
    vec3 color = mix(colors[int(stop)].rgb, colors[int(stop) + 1].rgb, fract(stop));
    vec3 normal = rounded_normal(within, measures.x, measures.y - point.z);
    float shine = 0.18 + 1.9 * exp(-ago / 0.7) + 0.3 * exp(-ago / 7.0);
    vec3 own = surface_light(color, normal, point, shine, mix(0.95, 0.4, sqrt(sunk)), 0.2);
    own *= mix(tower_light, 1.0, is_light);
    float remains = (1.0 - sunk * sunk) * (1.0 - sunk * sunk) * (1.0 - measures.z);
    light = seen(mix(haze(), own, remains), point);
    light.a = mix(0.6, 0.75 * light.a, smoothstep(0.0, 0.3, remains));
}
