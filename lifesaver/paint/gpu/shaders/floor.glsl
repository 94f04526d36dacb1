// The floor, wherever no solid is seen. Below the towers there is only haze.

#include "layer.glsl"
#include "shading.glsl"
#include "view.glsl"
#include "lighting.glsl"

in vec2 at;
out vec4 light;

void main() {
    vec4 eye = view_row(0), ahead = view_row(3);
    vec2 from_middle = (vec2(at.x, 1.0 - at.y) * screen - area.xy - 0.5 * area.zw) / ahead.w;
    vec3 ray = ahead.xyz + from_middle.x * view_row(1).xyz - from_middle.y * view_row(2).xyz;
    vec3 point = eye.xyz + ray * min(eye.z / max(-ray.z, 1e-3), FARTHEST * eye.w);
    light = tower_side > 0.0 ? vec4(haze(), 0.6) : seen(floor_light(point.xy), point);
}
