// The light of the floor, and of what stands on it.

uniform sampler2D glow;

const vec3 SUN = vec3(-0.50, 0.42, 0.757);

// Cells shed pools of light on a dark floor, and colored shadows on a light one.
vec3 floor_light(vec2 point) {
    if (glow_gain == 0.0)
        return haze();
    vec2 at = vec2(point.x / pitch, point.y + 0.25 * (sets - 1.0)) / vec2(textureSize(records, 0).xy);
    vec3 shed = texture(glow, at).rgb * float(at == clamp(at, 0.0, 1.0));
    if (is_light > 0.0)
        return haze() * pow(max(1.0 + shed, 0.0), vec3(2.6));
    shed = max(shed, 0.0);
    return 0.5 * haze() + shed * (0.004 + 0.4 * shed);
}

// `shine` is how much of its own color it gives off, and `open` how much of the sky it sees.
vec3 surface_light(vec3 color, vec3 normal, vec3 point, float shine, float open, float gloss) {
    vec3 to_eye = normalize(view_row(0).xyz - point);
    float facing = clamp(dot(normal, to_eye), 0.0, 1.0), sunlit = max(dot(normal, SUN), 0.0);
    float glint = gloss * pow(max(dot(normal, normalize(SUN + to_eye)), 0.0), 48.0);
    float rim = pow(1.0 - facing, 3.0), peak = max(color.r, max(color.g, color.b));
    if (is_light > 0.0)
        return color * (0.42 + 0.62 * sunlit + 0.25 * normal.z) * mix(0.6, 1.0, open) + 0.2 * glint + 0.06 * rim * haze();
    vec3 lit = color * (0.03 + 0.3 * rim * shine + (0.12 + shine) * (0.22 + 0.5 * sunlit + 0.4 * normal.z)) * open;
    return lit + glint * mix(color, vec3(peak), 0.55);
}
