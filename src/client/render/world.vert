#version 430 core
// Places, lights and fogs one vertex of one copy of a batch.

layout(location = 0) uniform mat4 clip_from_view;
layout(location = 1) uniform vec3 to_sun;
layout(location = 2) uniform vec3 sun;
layout(location = 3) uniform vec3 ambient;
layout(location = 5) uniform vec2 fog_range; // where it begins, and 1 over its depth

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 3) in mat3x4 rows;
layout(location = 6) in vec4 tint; // blue, green, red, opacity
layout(location = 7) in float tile;
layout(location = 8) in vec2 luminosity_and_cover;

// Every triangle pays for each of these, so they are packed.
out vec4 shade;      // multiplies the texture; its alpha is negative if it adds light
out vec4 tile_point; // u, v, the tile's number, and the share that is fog

void main()
{
    gl_Position = clip_from_view * vec4(vec4(position, 1.0) * rows, 1.0);

    vec3 facing = vec4(normal, 0.0) * rows;
    float sunlit = dot(facing, to_sun) * inversesqrt(dot(facing, facing) + 1e-12);
    vec3 light = min(ambient + sun * max(sunlit, 0.0) + luminosity_and_cover.x, 1.0);
    float fogged = clamp((gl_Position.w - fog_range.x) * fog_range.y, 0.0, 1.0);

    shade = vec4(tint.bgr * light, luminosity_and_cover.y > 0.5 ? tint.a : -tint.a);
    tile_point = vec4(uv, tile + 0.5, fogged);
}
