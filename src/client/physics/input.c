/* Bounds what a server or a file may say, so that nothing further in meets an infinity. */
#include "client/physics/engine_local.h"

#define FARTHEST_METRES 100000.0f
#define FASTEST_SPIN    1000.0f /* radians a second, about any one axis */
#define SMALLEST_SCALE  0.01f
#define LARGEST_SCALE   100.0f

static float bounded(float value, float limit)
{
    return isnan(value) ? 0 : CLAMP(value, -limit, limit);
}

static vec3 bounded_vector(vec3 v, float limit)
{
    return (vec3){bounded(v.x, limit), bounded(v.y, limit), bounded(v.z, limit)};
}

struct position sane_position(const struct position *position)
{
    if (!(vec3_length(position->frame.origin) <= FARTHEST_METRES))
        return (struct position){0, FRAME_IDENTITY};
    return (struct position){position->cell,
                             {position->frame.origin, quat_normalize(position->frame.rotation)}};
}

vec3 sane_velocity(vec3 velocity)
{
    velocity = bounded_vector(velocity, FARTHEST_METRES);
    float speed = vec3_length(velocity);
    return speed > MAX_VELOCITY ? vec3_scale(velocity, MAX_VELOCITY / speed) : velocity;
}

vec3 sane_spin(vec3 spin)
{
    return bounded_vector(spin, FASTEST_SPIN);
}

float sane_scale(float scale)
{
    return scale > 0 ? CLAMP(scale, SMALLEST_SCALE, LARGEST_SCALE) : 1;
}
