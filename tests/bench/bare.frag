#version 430 core

uniform sampler2D tile;
in vec2 tile_point;
out vec4 colour;

void main()
{
    colour = texture(tile, tile_point);
}
