// A block of the towers, from its birth up to its death or to now. Now is at z = 0, so the camera climbs with it.

#include "layer.glsl"
#include "view.glsl"

in vec4 mesh_point;
in ivec4 block;
centroid out vec3 point, within;
flat out vec3 measures;  // Its reach, the z of its top, and how near it is to the rim of the world, from 0 to 1.

void main() {
    float time = tower_generation + min(tower_phase + later * tower_speed, 1.0);
    float foot = max(block.z - time, -tower_height) * FLOOR_HEIGHT, top = min(block.w - time, 0.0) * FLOOR_HEIGHT;
    float rim = smoothstep(0.62, 1.0, length(2.0 * vec2(block.xy) / tower_side - 1.0));
    float reach = solid_reach * smoothstep(0.0, 0.75, time - block.z) * smoothstep(1.0, 0.8, rim);
    vec2 middle = tower_corner + vec2((block.x + 0.5) * pitch, block.y + 0.5 - 0.5 * float(block.x & int(sets) - 1));
    within = vec3(mesh_point.xy * reach, mix(foot, top, mesh_point.z));
    point = within + vec3(middle, 0);
    measures = vec3(reach, top, rim);
    gl_Position = top > foot && reach > 0.0 ? projected(point) : vec4(0, 0, 2, 1);
}
