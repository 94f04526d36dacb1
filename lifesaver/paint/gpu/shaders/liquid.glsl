// The light of a liquid: glossy within its surface, and a mist on the floor outside.

#include "layer.glsl"
#include "shading.glsl"
#include "view.glsl"
#include "lighting.glsl"
#include "liquid_field.glsl"

centroid in vec3 point;
out vec4 light;

void main() {
    vec2 slope;
    vec4 field = liquid_at(point.xy, slope);
    float above = field.a - LIQUID_SURFACE, shallow = 1.0 - field.a;
    float inside = clamp(above / max(fwidth(above), 0.012) + 0.5, 0.0, 1.0);
    vec3 normal = normalize(vec3(-slope * 0.62 * inversesqrt(max(above, 0.0) + 0.025) * view_row(2).w, 1));
    vec3 filled = field.rgb * (1.0 + shallow * (LIQUID_MIST + LIQUID_RIM * shallow));
    vec3 color = linear(clamp(background + filled, 0.0, 255.0));
    vec3 own = surface_light(color, normal, point, 0.95, mix(0.4, 1.0, smoothstep(0.0, 0.35, above)), 1.3);
    vec3 mist = linear(background + 0.55 * field.rgb), under = floor_light(point.xy);
    under = is_light > 0.0 ? under * mist / max(haze(), 0.01) : under + max(mist - linear(background), 0.0);
    light = seen(mix(under, own, inside), point);
}
