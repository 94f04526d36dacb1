// How far a point lies outside a cell of each form. paint/forms.py says the same.

float square_distance(vec2 from_middle, float reach, float corner, float least_radius) {
    float radius = max(reach * corner, least_radius);
    vec2 beyond = from_middle - reach + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

float hexagon_distance(vec2 from_middle, float reach, float corner) {
    float sides = max(from_middle.y, dot(from_middle, vec2(0.8660254, 0.5))) - reach;
    return max(sides, length(from_middle) - reach * (1.3 - 0.27 * sqrt(corner)));
}

float diamond_distance(vec2 from_middle, float reach) {
    return (from_middle.x + from_middle.y - reach) * 0.7071068;
}

float form_distance(float method, vec2 from_middle, float reach, float corner, float least_radius) {
    if (method == HEXAGON_OUTLINE)
        return hexagon_distance(abs(from_middle), reach, corner);
    if (method == DIAMOND_OUTLINE)
        return diamond_distance(abs(from_middle), reach);
    return square_distance(abs(from_middle), reach, corner, least_radius);
}
