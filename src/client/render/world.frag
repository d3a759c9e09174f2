#version 430 core
// Gives a colour that is already multiplied by its alpha, so that one blend serves both to lay a
// surface over the frame and to add its light.

layout(binding = 0) uniform usamplerBuffer atlas; // see atlas_local.h
layout(location = 4) uniform vec3 fog;
layout(location = 6) uniform bool blended;
layout(location = 7) uniform int side_bits; // of a tile's largest level

in vec4 shade;
in vec4 tile_point;

out vec4 colour;

// The nearest texel of the nearest level, repeating.
vec4 look_up(vec2 uv, int tile)
{
    vec2 point = uv * float(1 << side_bits);
    vec2 slope = max(abs(dFdx(point)), abs(dFdy(point)));
    int exponent = (floatBitsToInt(max(slope.x, slope.y) * sqrt(2.0)) >> 23) - 127;
    int level = clamp(exponent, 0, side_bits - 2);
    ivec2 texel = (ivec2(floor(point)) & (1 << side_bits) - 1) >> level;

    // The levels' sizes are powers of four, so their sums are patterns of every other bit.
    int all_levels = (2 << 2 * side_bits) - 1;
    int tile_size = 0x55555550 & all_levels;
    int level_start = tile_size & ~(all_levels >> 2 * level);
    int index = tile * tile_size + level_start + (texel.y << side_bits - level) + texel.x;
    return unpackUnorm4x8(texelFetch(atlas, index).x).bgra;
}

void main()
{
    vec4 texel = look_up(tile_point.xy, int(tile_point.z));
    if (!blended && texel.a < 0.4)
        discard;
    float cover = step(0.0, shade.a);
    float alpha = blended ? texel.a * abs(shade.a) : 1.0;
    colour = vec4(mix(texel.rgb * shade.rgb, fog * cover, tile_point.w), cover) * alpha;
}
