// A level of a texture through a cubic B-spline, from four bilinear samples, so that no square of it shows.

vec4 smooth_sample(sampler2D source, vec2 at, int level) {
    vec2 size = vec2(textureSize(source, level)), place = at * size - 0.5, within = fract(place), rest = 1.0 - within;
    vec2 last = within * within * within / 6.0, second = 2.0 / 3.0 - within * within * (1.0 - 0.5 * within);
    vec2 lower = rest * rest * rest / 6.0 + second;
    vec2 low = (floor(place) - 0.5 + second / lower) / size, high = (floor(place) + 1.5 + last / (1.0 - lower)) / size;
    return mix(
        mix(textureLod(source, high, level), textureLod(source, vec2(low.x, high.y), level), lower.x),
        mix(textureLod(source, vec2(high.x, low.y), level), textureLod(source, low, level), lower.x),
        lower.y
    );
}
