// Records to texels: each cell's difference from the background, and its size, which is negative if it is hollow.

#include "layer.glsl"
#include "shading.glsl"

out vec4 texel;

void main() {
    Lit cell = lit_cell(ivec2(gl_FragCoord.xy));
    texel = vec4(cell.color - background, cell.is_hollow ? -cell.size : cell.size);
}
