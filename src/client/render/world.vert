// Places, lights and fogs one vertex of one copy of a batch.

layout(location = 0) uniform mat4 clip_from_view;
layout(location = 1) uniform vec3 to_sun;
layout(location = 2) uniform vec3 sun;
layout(location = 3) uniform vec3 ambient;
layout(location = 4) uniform float fog_brightness;
layout(location = 5) uniform vec2 fog_range; // where it begins, and 1 over its depth
layout(location = 6) uniform bool blended;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 3) in mat3x4 rows;
layout(location = 6) in vec4 tint; // blue, green, red, opacity
layout(location = 7) in float tile;
layout(location = 8) in vec2 luminosity_and_cover;

// Every triangle pays for each of these, so they are packed.
out vec4 shade;      // multiplies a texel; its alpha is the opacity, negative if it adds light
out vec4 tile_point; // in texels; then the tile's number, and how much fog is added

// A texel whose alpha is below the opacity is a hole. A solid's makes every other texel opaque.
const float SOLID_OPACITY = 101.5;

void main()
{
    gl_Position = clip_from_view * vec4(vec4(position, 1.0) * rows, 1.0);

    vec3 facing = vec4(normal, 0.0) * rows;
    float sunlit = dot(facing, to_sun) * inversesqrt(dot(facing, facing) + 1e-12);
    vec3 light = min(ambient + sun * max(sunlit, 0.0) + luminosity_and_cover.x, 1.0);
    float fogged = clamp((gl_Position.w - fog_range.x) * fog_range.y, 0.0, 1.0);

    float opacity = blended ? tint.a / 255.0 : SOLID_OPACITY;
    float cover = luminosity_and_cover.y;

    shade = vec4(tint.bgr * light * ((1.0 - fogged) / 255.0), cover > 0.5 ? opacity : -opacity);
    tile_point = vec4(uv * float(1 << SIDE_BITS), tile + 0.5, fogged * cover * fog_brightness);
}
