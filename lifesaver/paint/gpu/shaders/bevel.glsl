// The normal of a form that is drawn up into a solid with rounded edges. Its mesh has sharp ones.

#include "forms.glsl"

float wall_distance(vec2 point, float reach) {
    float outside = form_distance(solid_method, point, reach, solid_corner, bevel * reach);
    return is_frame > 0.0 ? abs(outside + 0.19 * reach) - 0.19 * reach : outside;
}

vec3 rounded_normal(vec3 within, float reach, float below_top) {
    const vec2 STEP = vec2(0.01, 0);
    vec2 outward = vec2(
        wall_distance(within.xy + STEP.xy, reach) - wall_distance(within.xy - STEP.xy, reach),
        wall_distance(within.xy + STEP.yx, reach) - wall_distance(within.xy - STEP.yx, reach)
    );
    float radius = bevel * reach, sideways = max(wall_distance(within.xy, reach) + radius, 0.0);
    return normalize(vec3(outward / max(length(outward), 1e-5) * sideways, max(radius - below_top, 0.0) + 1e-4));
}
