"""The GPU canvas's shaders. They draw what paint/software/ and paint/forms.py draw, and a test compares the two."""

from lifesaver.paint import forms, layers
from lifesaver.paint.software import tables

_CONSTANTS = {
    forms: "SQUARE_OUTLINE HEXAGON_OUTLINE DIAMOND_OUTLINE LIQUID_FIELD LIQUID_SURFACE SOME_HOLLOW ALL_HOLLOW",
    layers: "SIZE_SHIFT FULL_SIZE HOLLOW_SHIFT GLOW_ZERO GLOW_STEPS",
    tables: "NOISE_PERIOD NOISE_ACROSS NOISE_DOWN NOISE_MARGIN",
}
_HEADER = "#version 330 core\n" + "".join(
    f"#define {name} {getattr(module, name)}\n" for module, names in _CONSTANTS.items() for name in names.split()
)

# A strip of four corners that covers `box`. `pixel` counts from the top left of the screen.
VERTEX = f"""{_HEADER}
uniform vec2 screen;
uniform vec4 box;
out vec2 pixel;

void main() {{
    pixel = box.xy + box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}}"""

_OUTLINES = """
float square_distance(vec2 from_middle, float reach) {
    float radius = max(reach * corner, 0.5);
    vec2 beyond = max(from_middle - reach + radius, 0.0);
    return (dot(beyond, beyond) - radius * radius - 0.25) * 0.5 / radius;
}

float hexagon_distance(vec2 from_middle, float reach) {
    float radius = max(reach * (1.3 - 0.27 * sqrt(corner)), 0.5);
    float sides = max(from_middle.y, dot(from_middle, vec2(0.8660254, 0.5))) - reach;
    return max(sides, (dot(from_middle, from_middle) - radius * radius - 0.25) * 0.5 / radius);
}

float diamond_distance(vec2 from_middle, float reach) {
    return (from_middle.x + from_middle.y - reach) * 0.7071068;
}

float coverage(vec2 from_middle, float reach) {
    float outside = method == HEXAGON_OUTLINE ? hexagon_distance(from_middle, reach)
        : method == DIAMOND_OUTLINE ? diamond_distance(from_middle, reach) : square_distance(from_middle, reach);
    return clamp(0.5 - outside, 0.0, 1.0);
}

vec3 outlines(vec2 at) {
    vec3 body = vec3(0);
    for (int parity = 0; parity < sets; parity++) {
        int column = sets * int(floor((at.x - 0.5 - parity) / sets + 0.5)) + parity;
        float down = at.y + 0.5 * parity;
        Cell cell = cell_at(column, int(floor(down)));
        vec2 from_middle = abs(vec2(at.x - column, fract(down)) - 0.5) * place.zw;
        float covered = coverage(from_middle, cell.size * reach);
        if (hollow == ALL_HOLLOW || hollow == SOME_HOLLOW && cell.hollow)
            covered -= coverage(from_middle, cell.size * reach - wall);
        body += covered * cell.color;
    }
    return body;
}"""

_FIELDS = """
vec3 weights(float within, float texel_pixels) {
    vec2 from_ends = vec2(within, 1.0 - within);
    vec2 covered = clamp(0.5 - from_ends * texel_pixels, 0.0, 1.0);
    vec2 ends = method == LIQUID_FIELD ? 0.5 * from_ends.yx * from_ends.yx : covered;
    return vec3(ends.x, 1.0 - ends.x - ends.y, ends.y);
}

vec3 field(vec2 at) {
    vec4 total = vec4(0);
    vec3 across = weights(fract(at.x), place.z);
    for (int i = 0; i < 3; i++) {
        int column = int(floor(at.x)) + i - 1;
        float row = at.y + 0.5 * (column & sets - 1);
        vec3 down = weights(fract(row), place.w);
        for (int j = 0; j < 3; j++) {
            Cell cell = cell_at(column, int(floor(row)) + j - 1);
            float size = cell.hollow ? 0.5 * cell.size : cell.size;
            total += across[i] * down[j] * vec4(cell.color * mix(size * size * cell_area, 1.0, fill), size);
        }
    }
    if (method != LIQUID_FIELD)
        return total.rgb;
    float inside = clamp((total.a - LIQUID_SURFACE) * 1.5 * place.w + 0.5, 0.0, 1.0);
    return total.rgb * mix(0.3, (0.6 + 0.4 * total.a) / max(total.a, 0.25), inside);
}"""

_GLOW = """
vec3 glow_texel(ivec2 at) {
    int texel = int(texelFetch(glow, at, 0).r);
    return vec3((ivec3(texel >> 20, texel >> 10, texel) & 1023) - GLOW_ZERO) / GLOW_STEPS;
}

vec3 glowing(vec3 value) {
    vec2 at = (pixel - glow_place.xy) / glow_place.zw - 0.5;
    ivec2 first = clamp(ivec2(floor(at)), ivec2(0), textureSize(glow, 0) - 2);
    vec2 share = clamp(at - first, 0.0, 1.0);
    vec3 upper = mix(glow_texel(first), glow_texel(first + ivec2(1, 0)), share.x);
    vec3 lower = mix(glow_texel(first + ivec2(0, 1)), glow_texel(first + ivec2(1, 1)), share.x);
    int step = (int(pixel.x) + NOISE_DOWN * int(pixel.y)) % NOISE_PERIOD;
    float noise = mix(NOISE_MARGIN, 1.0 - NOISE_MARGIN, float(step * NOISE_ACROSS % NOISE_PERIOD) / NOISE_PERIOD);
    vec3 added = mix(upper, lower, share.y) / 255.0;
    return light ? floor(value * (1.0 + added) + noise) : 255.0 - floor((255.0 - value) * (1.0 - added) + noise);
}"""

CELLS = f"""{_HEADER}
uniform usampler2D cells, glow;
uniform vec4 place, glow_place;  // Placements
uniform vec4 area;
uniform int method, hollow, sets;
uniform float reach, corner, wall, cell_area, fill, opacity;
uniform vec3 background;  // Colors run from 0 to 255.
uniform bool light, has_glow, transparent;
in vec2 pixel;
out vec4 color;

struct Cell {{ vec3 color; float size; bool hollow; }};  // Its color is a difference from the background.

Cell cell_at(int column, int row) {{
    int texel = int(texelFetch(cells, clamp(ivec2(column, row), ivec2(0), textureSize(cells, 0) - 1), 0).r);
    vec3 rgb = vec3(ivec3(texel >> 16, texel >> 8, texel) & 255);
    return Cell(rgb - background, float(texel >> SIZE_SHIFT & FULL_SIZE) / FULL_SIZE, (texel >> HOLLOW_SHIFT & 1) != 0);
}}
{_OUTLINES}
{_FIELDS}
{_GLOW}

void main() {{
    vec3 value = background;
    if (all(greaterThan(pixel, area.xy)) && all(lessThan(pixel, area.xy + area.zw))) {{
        vec2 at = (pixel - place.xy) / place.zw;
        value += method >= SQUARE_OUTLINE ? outlines(at) : field(at);
        value = has_glow ? glowing(value) : floor(value + 0.5);
    }}
    color = vec4(value / 255.0, transparent && value == background ? 0.0 : opacity);
}}"""

OVERLAY = f"""{_HEADER}
uniform sampler2D mask;
uniform vec4 box, ink;
in vec2 pixel;
out vec4 color;

void main() {{
    color = vec4(ink.rgb / 255.0, ink.a * texelFetch(mask, ivec2(pixel - box.xy), 0).r);
}}"""
