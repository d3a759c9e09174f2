#include <png.h>
#include <stdio.h>

#include "client/render/pipeline_local.h"

static const char vertex_shader[] = {
#include "client/render/world.vert.inc"
};

static const char fragment_shader[] = {
#include "client/render/world.frag.inc"
};

/* As the shaders number them. */
enum uniform {
    UNIFORM_CLIP_FROM_VIEW,
    UNIFORM_TO_SUN,
    UNIFORM_SUN,
    UNIFORM_AMBIENT,
    UNIFORM_FOG_BRIGHTNESS,
    UNIFORM_FOG_RANGE,
    UNIFORM_BLENDED,
};

enum binding {
    PER_VERTEX,
    PER_INSTANCE,
};

/* Likewise. */
static const struct {
    enum binding binding;
    GLint count;
    GLenum type;
    GLboolean normalized;
    GLuint offset;
} attributes[] = {
    {PER_VERTEX, 3, GL_FLOAT, GL_FALSE, offsetof(struct mesh_vertex, position)},
    {PER_VERTEX, 4, GL_BYTE, GL_TRUE, offsetof(struct mesh_vertex, normal)},
    {PER_VERTEX, 2, GL_FLOAT, GL_FALSE, offsetof(struct mesh_vertex, u)},
    {PER_INSTANCE, 4, GL_FLOAT, GL_FALSE, offsetof(struct instance, rows[0])},
    {PER_INSTANCE, 4, GL_FLOAT, GL_FALSE, offsetof(struct instance, rows[1])},
    {PER_INSTANCE, 4, GL_FLOAT, GL_FALSE, offsetof(struct instance, rows[2])},
    {PER_INSTANCE, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(struct instance, tint)},
    {PER_INSTANCE, 1, GL_UNSIGNED_SHORT, GL_FALSE, offsetof(struct instance, tile)},
    {PER_INSTANCE, 2, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(struct instance, luminosity)},
};

static bool attach_shader(GLuint program, GLenum stage, const char *preamble, const char *source,
                          struct error *error)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){preamble, source}, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || error_run(error, "Mesa refuses a shader: %s", log);
}

static bool use_program(const struct pipeline_options *options, struct error *error)
{
    char preamble[128];
    snprintf(preamble, sizeof preamble,
             "#version 430 core\n#define SIDE_BITS %d\n#define FOG vec3(%f, %f, %f)\n",
             __builtin_ctz(options->tile_side), (double)options->fog.x, (double)options->fog.y,
             (double)options->fog.z);
    GLuint program = glCreateProgram();
    if (!attach_shader(program, GL_VERTEX_SHADER, preamble, vertex_shader, error) ||
        !attach_shader(program, GL_FRAGMENT_SHADER, preamble, fragment_shader, error))
        return false;
    glLinkProgram(program);
    GLint linked;
    char log[512] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        return error_run(error, "Mesa cannot link the shaders: %s", log);
    glUseProgram(program);
    return true;
}

static GLuint attach_buffer(GLenum attachment, GLenum format, uint32_t width, uint32_t height)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, (GLsizei)width, (GLsizei)height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

struct frame_objects pipeline_use_new_frame(uint32_t width, uint32_t height)
{
    struct frame_objects objects;
    glGenFramebuffers(1, &objects.frame);
    glBindFramebuffer(GL_FRAMEBUFFER, objects.frame);
    objects.buffers[0] = attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    objects.buffers[1] = attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    return objects;
}

static bool use_frame(const struct pipeline *pipeline, struct error *error)
{
    pipeline_use_new_frame(pipeline->width, pipeline->height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           error_run(error, "Mesa cannot make a frame of %ux%u; give a smaller render.size",
                     pipeline->width, pipeline->height);
}

static void use_vertex_layout(struct pipeline *pipeline)
{
    GLuint layout;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribFormat(i, attributes[i].count, attributes[i].type, attributes[i].normalized,
                             attributes[i].offset);
        glVertexAttribBinding(i, attributes[i].binding);
    }
    glGenBuffers(1, &pipeline->instances);
    glBindBuffer(GL_ARRAY_BUFFER, pipeline->instances);
    glBindVertexBuffer(PER_INSTANCE, pipeline->instances, 0, sizeof(struct instance));
    glVertexBindingDivisor(PER_INSTANCE, 1);
}

bool pipeline_init(struct pipeline *pipeline, const struct pipeline_options *options,
                   struct error *error)
{
    *pipeline = (struct pipeline){options->width, options->height, options->fog, 0};
    if (!use_program(options, error) || !use_frame(pipeline, error))
        return false;
    use_vertex_layout(pipeline);
    GLuint atlas;
    glGenTextures(1, &atlas);
    glBindTexture(GL_TEXTURE_BUFFER, atlas);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    return true;
}

static void set_vector(enum uniform uniform, vec3 value)
{
    glUniform3f(uniform, value.x, value.y, value.z);
}

static void set_view(const struct view *view, const struct light *light)
{
    float matrix[16];
    view_matrix(view, matrix);
    glUniformMatrix4fv(UNIFORM_CLIP_FROM_VIEW, 1, GL_FALSE, matrix);
    set_vector(UNIFORM_TO_SUN, light->to_sun);
    set_vector(UNIFORM_SUN, light->sun);
    set_vector(UNIFORM_AMBIENT, light->ambient);
    glUniform1f(UNIFORM_FOG_BRIGHTNESS, light->fog_brightness);
    glUniform2f(UNIFORM_FOG_RANGE, light->fog_near, 1 / (light->fog_far - light->fog_near));
}

static void set_blended(bool blended)
{
    (blended ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!blended);
    glUniform1i(UNIFORM_BLENDED, blended);
}

static void draw_copies(const struct draw_item *first, size_t count, struct frame_cost *cost)
{
    const struct resident_batch *batch = first->batch;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer */
    const void *offset = (const void *)(batch->first_index * sizeof(uint16_t));
    glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, (GLsizei)batch->index_count,
                                                  GL_UNSIGNED_SHORT, offset, (GLsizei)count,
                                                  (GLint)batch->base_vertex, first->instance);
    cost->triangles += (int64_t)(batch->index_count / 3 * count);
    cost->draws++;
}

static struct frame_cost draw_items(const struct draw_item *items, size_t count)
{
    struct frame_cost cost = {0};
    bool blended = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        if (!blended && draw_item_is_blended(&items[first])) {
            blended = true;
            set_blended(true);
        }
        while (end < count && items[end].batch == items[first].batch &&
               draw_item_is_blended(&items[end]) == blended)
            end++;
        draw_copies(&items[first], end - first, &cost);
    }
    return cost;
}

/* llvmpipe keeps a frame's sorted triangles, megabytes of them, until it is given more to do. Freed
 * now, they serve the next client's frame while they are still in the cache. */
static void release_bins(void)
{
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glFinish();
}

struct frame_cost pipeline_draw(const struct pipeline *pipeline, const struct mesh_cache *meshes,
                                const struct draw_list *list, const struct view *view,
                                const struct light *light)
{
    set_blended(false);
    set_view(view, light);
    vec3 sky = vec3_scale(pipeline->fog, light->fog_brightness);
    glClearColor(sky.x, sky.y, sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glBindBuffer(GL_ARRAY_BUFFER, pipeline->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * sizeof(struct instance)),
                 list->instances.items, GL_STREAM_DRAW);
    glBindVertexBuffer(PER_VERTEX, meshes->vertices.name, 0, sizeof(struct mesh_vertex));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, meshes->indices.name);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, meshes->atlas.buffer.name);
    struct frame_cost cost = draw_items(list->items.items, list->items.count);
    glFinish();
    release_bins();
    return cost;
}

bool pipeline_write_png(const struct pipeline *pipeline, struct writer *png, struct error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = pipeline->width,
                       .height = pipeline->height,
                       .format = PNG_FORMAT_RGB};
    size_t row_bytes = (size_t)image.width * 3;
    uint8_t *pixels = heap_allocate(NULL, image.height, row_bytes);
    glReadPixels(0, 0, (GLsizei)image.width, (GLsizei)image.height, GL_RGB, GL_UNSIGNED_BYTE,
                 pixels);

    /* Twice the plain size holds any picture. GL's rows run from the bottom up. */
    png_alloc_size_t size = 2 * (row_bytes + 1) * image.height + 1024;
    uint8_t *file = heap_allocate(NULL, size, 1);
    bool written =
        png_image_write_to_memory(&image, file, &size, 0, pixels, -(png_int_32)row_bytes, NULL);
    if (written)
        writer_bytes(png, file, size);
    heap_free(file);
    heap_free(pixels);
    return written || error_run(error, "cannot encode a frame as PNG: %s", image.message);
}
