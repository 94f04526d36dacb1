// A lit cell's solid, which rises at birth and sinks at death, and its mirror image below the floor.

#include "layer.glsl"
#include "shading.glsl"
#include "view.glsl"

in vec4 mesh_point;  // The last is 1, or -1 in the mirror.
in ivec2 cell;
centroid out vec3 point, within;
flat out vec3 cell_color;
flat out vec4 measures;  // Its reach, its height, its shine, and 1 or -1.

void main() {
    Lit lit = lit_cell(cell);
    vec3 strength = abs(lit.color - background);
    float peak = max(strength.r, max(strength.g, strength.b)) / 255.0, standing = planes == 1.0 ? peak : lit.flame;
    float as_ember = (1.0 - standing) * (1.0 - is_light) * float(planes > 1.0);  // It stays as a glowing tile.
    float reach = solid_reach * max(lit.size, 0.9 * as_ember) * (lit.is_hollow ? 0.6 : 1.0);
    float full = is_bead > 0.0 ? 2.0 * reach : mix(0.62, 0.92, lit.youth) * lit.size;
    float height = 0.025 + view_row(2).w * full * standing * standing;
    within = mesh_point.xyz * vec3(reach, reach, height);
    point = within + vec3((cell.x + 0.5) * pitch, cell.y + 0.5 - 0.5 * float(cell.x & int(sets) - 1), 0);
    point.z *= mesh_point.w;
    cell_color = linear(is_light > 0.0 ? lit.color : max(lit.color - background * (1.0 - standing), 0.0));
    measures = vec4(reach, height, mix(0.8 + 1.9 * lit.youth * lit.youth * standing, 0.42 / (peak + 0.03), as_ember), mesh_point.w);
    bool is_seen = reach > 0.01 && (mesh_point.w > 0.0 || height > 0.06);
    gl_Position = is_seen ? projected(point) : vec4(0, 0, 2, 1);
}
