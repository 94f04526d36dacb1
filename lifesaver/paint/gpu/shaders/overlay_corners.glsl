// A strip of four corners that covers an overlay's box.

#include "ink.glsl"

out vec2 in_mask;

void main() {
    in_mask = box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(((box.xy + in_mask) / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
