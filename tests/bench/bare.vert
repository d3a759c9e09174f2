#version 430 core
// The least that puts a textured triangle on the screen.

layout(location = 0) uniform mat4 clip_from_view;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;

out vec2 tile_point;

void main()
{
    gl_Position = clip_from_view * vec4(position, 1.0);
    tile_point = uv;
}
