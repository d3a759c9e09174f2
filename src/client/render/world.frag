// Gives a colour that is already multiplied by its alpha, so that one blend serves both to lay a
// surface over the frame and to add its light.
//
// It has no uniforms, since llvmpipe loads each again for every few pixels. pipeline.c puts the
// version before both shaders, with the colour FOG and the SIDE_BITS of a tile's largest level.

layout(binding = 0) uniform usamplerBuffer atlas; // see atlas_local.h

in vec4 shade;
in vec4 tile_point;

out vec4 colour;

// The nearest texel of the nearest level, repeating. Each channel is from 0 to 255.
vec4 look_up(vec2 point, int tile)
{
    vec2 slope = max(abs(dFdx(point)), abs(dFdy(point)));
    int exponent = (floatBitsToInt(max(slope.x, slope.y) * sqrt(2.0)) >> 23) - 127;
    int level = clamp(exponent, 0, SIDE_BITS - 2);
    ivec2 texel = (ivec2(floor(point)) & (1 << SIDE_BITS) - 1) >> level;

    // The levels' sizes are powers of four, so their sums are patterns of every other bit.
    int all_levels = (2 << 2 * SIDE_BITS) - 1;
    int tile_size = 0x55555550 & all_levels;
    int level_start = tile_size & ~(all_levels >> 2 * level);
    int index = tile * tile_size + level_start + (texel.y << SIDE_BITS - level) + texel.x;
    uint word = texelFetch(atlas, index).x;
    return vec4(ivec4(uvec4(word >> 16, word >> 8, word, word >> 24) & 255u));
}

void main()
{
    vec4 texel = look_up(tile_point.xy, int(tile_point.z));
    float opacity = abs(shade.a);
    if (texel.a < opacity)
        discard;
    vec3 lit = texel.rgb * shade.rgb + FOG * tile_point.w;
    colour = vec4(lit, step(0.0, shade.a)) * min(texel.a * opacity, 1.0);
}
