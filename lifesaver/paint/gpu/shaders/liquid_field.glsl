// The field of a liquid, as in the flat view, and its slope.

uniform sampler2D texels;

vec4 liquid_at(vec2 point, out vec2 slope) {
    vec4 total = vec4(0);
    slope = vec2(0);
    float x = point.x / pitch, u = fract(x);
    vec3 across = vec3(0.5 * (1.0 - u) * (1.0 - u), 0.5 + u - u * u, 0.5 * u * u), rising = vec3(u - 1.0, 1.0 - 2.0 * u, u);
    for (int i = 0; i < 3; i++) {
        int column = int(floor(x)) + i - 1;
        float y = point.y + 0.5 * float(column & int(sets) - 1), v = fract(y);
        vec3 down = vec3(0.5 * (1.0 - v) * (1.0 - v), 0.5 + v - v * v, 0.5 * v * v), falling = vec3(v - 1.0, 1.0 - 2.0 * v, v);
        for (int j = 0; j < 3; j++) {
            vec4 cell = texelFetch(texels, clamp(ivec2(column, int(floor(y)) + j - 1), ivec2(0), textureSize(texels, 0) - 1), 0);
            cell.a = abs(cell.a);
            total += across[i] * down[j] * cell;
            slope += cell.a * vec2(rising[i] * down[j] / pitch, across[i] * falling[j]);
        }
    }
    return total;
}
