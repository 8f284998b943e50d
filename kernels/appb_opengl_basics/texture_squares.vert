#version 330 core
// Places a corner as three_squares.vert does, and hands on its place in the texture.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_place;
uniform float turn, tilt, zoom;
out vec2 place;

void main() {
    vec3 p = position;
    p.xz = vec2(p.x * cos(turn) + p.z * sin(turn), p.z * cos(turn) - p.x * sin(turn));
    p.yz = vec2(p.y * cos(tilt) - p.z * sin(tilt), p.z * cos(tilt) + p.y * sin(tilt));
    gl_Position = vec4(zoom * p.xy, -0.5 * p.z, 1.0);
    place = corner_place;
}
