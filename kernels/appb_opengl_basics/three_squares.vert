#version 330 core
// Runs once for each corner, and says where on the screen it lies.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 corner_colour;
uniform float turn, tilt, zoom;  // the same for all corners; angles in radians
out vec3 colour;

void main() {
    vec3 p = position;
    p.xz = vec2(p.x * cos(turn) + p.z * sin(turn), p.z * cos(turn) - p.x * sin(turn));
    p.yz = vec2(p.y * cos(tilt) - p.z * sin(tilt), p.z * cos(tilt) + p.y * sin(tilt));

    // The scene's z points at the viewer, and OpenGL's depth away.
    gl_Position = vec4(zoom * p.xy, -0.5 * p.z, 1.0);
    colour = corner_colour;
}
