#version 430 core
// Gives a colour that is already multiplied by its alpha, so that one blend serves both to lay a
// surface over the frame and to add its light.

layout(binding = 0) uniform sampler2DArray atlas;
layout(location = 6) uniform bool blended;

in vec4 shade;
in vec4 haze;
in vec3 tile_point;

out vec4 colour;

void main()
{
    // Tiles are uploaded as they are held, in ARGB words.
    vec4 texel = texture(atlas, tile_point).bgra;
    if (!blended && texel.a < 0.4)
        discard;
    float alpha = blended ? texel.a * shade.a : 1.0;
    colour = vec4(texel.rgb * shade.rgb + haze.rgb, haze.a) * alpha;
}
