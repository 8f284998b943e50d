#version 330 core
// A rectangle that fills the viewport. Its four corners follow from their numbers, so it needs no
// vertex buffer.

out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);

    // The texture's first row is the picture's top, and OpenGL's y points up.
    place = vec2(corner.x, 1.0 - corner.y);
}
