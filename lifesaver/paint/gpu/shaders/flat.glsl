// Texels to pixels, seen from straight above. It draws what paint/software/ draws, and a test compares the two.

#include "layer.glsl"
#include "shading.glsl"
#include "forms.glsl"
#include "dither.glsl"

uniform sampler2D texels, glow;
in vec2 at;
out vec4 color;

vec4 place;

ivec2 within_image(int column, int row) {
    return clamp(ivec2(column, row), ivec2(0), textureSize(texels, 0) - 1);
}

float coverage(vec2 from_middle, float reach) {
    return clamp(0.5 - form_distance(method, from_middle, reach, corner, 0.5), 0.0, 1.0);
}

// A pixel lies on so few cells that it can shade them itself, which spares the frame a pass.
vec3 outlines(vec2 point) {
    vec3 total = vec3(0);
    float zoomed = place.w / first_place.w;
    for (int parity = 0; parity < int(sets); parity++) {
        int column = int(sets * floor((point.x - 0.5 - parity) / sets + 0.5)) + parity;
        float down = point.y + 0.5 * parity;
        Lit cell = lit_cell(within_image(column, int(floor(down))));
        vec2 from_middle = (vec2(point.x - column, fract(down)) - 0.5) * place.zw;
        float reach = cell.size * first_reach * zoomed, covered = coverage(from_middle, reach);
        if (hollow == ALL_HOLLOW || hollow == SOME_HOLLOW && cell.is_hollow)
            covered -= coverage(from_middle, reach - first_wall * zoomed);
        total += covered * (cell.color - background);
    }
    return total;
}

vec3 weights(float within, float texel_pixels) {
    vec2 from_ends = vec2(within, 1.0 - within);
    vec2 covered = clamp(0.5 - from_ends * texel_pixels, 0.0, 1.0);
    vec2 ends = method == LIQUID_FIELD ? 0.5 * from_ends.yx * from_ends.yx : covered;
    return vec3(ends.x, 1.0 - ends.x - ends.y, ends.y);
}

vec3 field(vec2 point) {
    vec4 total = vec4(0);
    vec3 across = weights(fract(point.x), place.z);
    for (int i = 0; i < 3; i++) {
        int column = int(floor(point.x)) + i - 1;
        float row = point.y + 0.5 * (column & int(sets) - 1);
        vec3 down = weights(fract(row), place.w);
        for (int j = 0; j < 3; j++) {
            vec4 cell = texelFetch(texels, within_image(column, int(floor(row)) + j - 1), 0);
            float size = cell.a < 0.0 ? -0.5 * cell.a : cell.a;
            total += across[i] * down[j] * vec4(cell.rgb * mix(size * size * cell_area, 1.0, fill), size);
        }
    }
    if (method != LIQUID_FIELD)
        return total.rgb;
    float inside = clamp((total.a - LIQUID_SURFACE) * 1.5 * place.w + 0.5, 0.0, 1.0), shallow = 1.0 - total.a;
    return total.rgb * mix(LIQUID_MIST, 1.0 + shallow * (LIQUID_MIST + LIQUID_RIM * shallow), inside);
}

// Glow is screened over a dark background, and multiplied into a light one.
vec3 glowing(vec3 value, vec2 point) {
    vec2 glow_at = (point + vec2(0, 0.25 * (sets - 1.0))) / vec2(textureSize(texels, 0));
    return floor(value + (is_light > 0.0 ? value : 255.0 - value) * texture(glow, glow_at).rgb + dither());
}

void main() {
    place = first_place + later * drift;
    vec2 pixel = vec2(at.x, 1.0 - at.y) * screen;
    vec3 value = background;
    if (all(greaterThan(pixel, area.xy)) && all(lessThan(pixel, area.xy + area.zw))) {
        vec2 point = (pixel - place.xy) / place.zw;
        value = clamp(value + (method >= SQUARE_OUTLINE ? outlines(point) : field(point)), 0.0, 255.0);
        value = glow_gain > 0.0 ? glowing(value, point) : floor(value + 0.5);
    }
    color = vec4(value / 255.0, is_transparent > 0.0 && value == background ? 0.0 : opacity());
}
