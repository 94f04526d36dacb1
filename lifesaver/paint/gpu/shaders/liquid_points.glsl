// A patch of the liquid's surface, over one cell.

#include "layer.glsl"
#include "view.glsl"
#include "liquid_field.glsl"

in vec4 mesh_point;
in ivec2 cell;
centroid out vec3 point;

void main() {
    vec2 slope, on_floor = (vec2(cell) + 0.5 + 0.5 * mesh_point.xy) * vec2(pitch, 1);
    float depth = max(liquid_at(on_floor, slope).a - 0.16, 0.0);
    point = vec3(on_floor, view_row(2).w * 0.95 * depth * (1.75 - depth));
    gl_Position = projected(point);
}
