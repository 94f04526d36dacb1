// The vertex shader of a pass that covers its whole target. `at` runs from 0 to 1, from the bottom left.

out vec2 at;

void main() {
    at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * at - 1.0, 0.99999, 1);  // Behind all else, for the floor.
}
