// The light of a cell's solid. Its mirror image adds a little of that to the floor.

#include "layer.glsl"
#include "shading.glsl"
#include "view.glsl"
#include "lighting.glsl"
#include "bevel.glsl"

centroid in vec3 point, within;
flat in vec3 cell_color;
flat in vec4 measures;
out vec4 light;

void main() {
    float reach = measures.x, height = measures.y, standing = smoothstep(0.03, 0.3, height);
    vec3 normal = is_bead > 0.0
        ? normalize(vec3(within.xy / reach, 2.0 * within.z / height - 1.0))
        : rounded_normal(within, reach, height - within.z);
    normal = normalize(mix(vec3(0, 0, 1), normal, standing));
    float open = mix(1.0, 0.22 + 0.78 * smoothstep(0.0, 1.0, within.z / height), standing);
    vec3 upright = vec3(point.xy, within.z);
    vec3 own = surface_light(cell_color, normal, upright, measures.z, open, 0.5 * standing);
    if (measures.w > 0.0) {
        vec3 under = floor_light(point.xy), as_stain = under * cell_color / max(haze(), 0.01);
        light = seen(is_light > 0.0 ? mix(as_stain, own, standing) : own + under * (1.0 - 0.7 * standing), point);
        return;
    }
    vec3 eye = view_row(0).xyz, on_floor = mix(point, eye, within.z / (eye.z + within.z));
    float mirrored = 0.2 * exp(-1.5 * within.z);
    vec3 under = floor_light(on_floor.xy);
    light = seen(is_light > 0.0 ? mix(under, own, 0.6 * mirrored) : under + own * mirrored, on_floor);
}
