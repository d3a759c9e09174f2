#include "bench/bare_frame.h"

#include <string.h>

#include "client/render/draw_list_local.h"

enum {
    TILE_SIDE = 32
};

static const char vertex_shader[] = {
#include "tests/bench/bare.vert.inc"
};

static const char fragment_shader[] = {
#include "tests/bench/bare.frag.inc"
};

struct bare_vertex {
    vec3 position;
    float u, v;
};

struct bare_draw {
    size_t first_index, index_count;
    bool blended;
};

static struct {
    bool listening;
    float matrix[16];
    ARRAY(struct bare_vertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(struct bare_draw) draws;
} heard;

struct bare_frame {
    struct gl_context *context;
};

void bare_frame_listen(void)
{
    heard.listening = true;
    heard.vertices.count = heard.indices.count = heard.draws.count = 0;
}

void bare_frame_stop_listening(void)
{
    heard.listening = false;
}

static const void *map_binding(GLuint binding, GLenum target)
{
    GLint buffer;
    glGetIntegeri_v(GL_VERTEX_BINDING_BUFFER, binding, &buffer);
    glBindBuffer(target, (GLuint)buffer);
    return glMapBuffer(target, GL_READ_ONLY);
}

static float along(const float row[4], vec3 point)
{
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

static void hear_copy(const struct mesh_vertex *vertices, const uint16_t *indices, size_t count,
                      const struct instance *copy)
{
    size_t lowest = SIZE_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, indices[i]);
        highest = MAX(highest, indices[i]);
    }
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(NULL, &heard.indices, (uint32_t)(heard.vertices.count + indices[i] - lowest));
    for (size_t i = lowest; i <= highest; i++) {
        vec3 own = vertices[i].position;
        vec3 placed = {along(copy->rows[0], own), along(copy->rows[1], own),
                       along(copy->rows[2], own)};
        ARRAY_PUSH(NULL, &heard.vertices,
                   (struct bare_vertex){placed, vertices[i].u, vertices[i].v});
    }
}

static void hear_draw(size_t count, size_t offset, size_t copies, GLint base_vertex,
                      GLuint first_copy)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetUniformfv((GLuint)program, 0, heard.matrix);
    const struct mesh_vertex *vertices = map_binding(0, GL_COPY_READ_BUFFER);
    const struct instance *instances = map_binding(1, GL_COPY_WRITE_BUFFER);
    const uint16_t *indices = glMapBuffer(GL_ELEMENT_ARRAY_BUFFER, GL_READ_ONLY);
    ARRAY_PUSH(NULL, &heard.draws,
               (struct bare_draw){heard.indices.count, count * copies, glIsEnabled(GL_BLEND)});
    for (size_t i = 0; i < copies; i++)
        hear_copy(vertices + base_vertex, indices + offset / sizeof *indices, count,
                  &instances[first_copy + i]);
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(glDrawElementsInstancedBaseVertexBaseInstance)
    __real_glDrawElementsInstancedBaseVertexBaseInstance,
    __wrap_glDrawElementsInstancedBaseVertexBaseInstance;

void __wrap_glDrawElementsInstancedBaseVertexBaseInstance(GLenum mode, GLsizei count, GLenum type,
                                                          const void *offset, GLsizei copies,
                                                          GLint base_vertex, GLuint first_copy)
{
    if (heard.listening)
        hear_draw((size_t)count, (uintptr_t)offset, (size_t)copies, base_vertex, first_copy);
    __real_glDrawElementsInstancedBaseVertexBaseInstance(mode, count, type, offset, copies,
                                                         base_vertex, first_copy);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void attach_target(GLenum attachment, GLenum format, int width, int height)
{
    GLuint name;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

static void fill_buffer(GLenum target, const void *bytes, size_t size)
{
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

static void use_triangles(void)
{
    GLuint layout;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, heard.indices.items,
                heard.indices.count * sizeof *heard.indices.items);
    fill_buffer(GL_ARRAY_BUFFER, heard.vertices.items,
                heard.vertices.count * sizeof *heard.vertices.items);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(struct bare_vertex), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer */
    const void *second = (const void *)offsetof(struct bare_vertex, u);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(struct bare_vertex), second);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

static void use_tile(void)
{
    uint32_t pixels[TILE_SIDE * TILE_SIDE];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = 0xFF000000 | i * 0x9E3779;
    for (int level = 0, side = TILE_SIDE; side > 0; level++, side /= 2)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

struct bare_frame *bare_frame_create(int width, int height, struct error *error)
{
    struct gl_context *context = gl_context_create(error);
    if (!context)
        return NULL;
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint target;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    attach_target(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    attach_target(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    glViewport(0, 0, width, height);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    use_triangles();
    use_tile();

    struct bare_frame *frame = HEAP_NEW(NULL, struct bare_frame);
    frame->context = context;
    bare_frame_draw(frame);
    if (glGetError() == GL_NO_ERROR)
        return frame;
    bare_frame_destroy(frame);
    error_set(error, EXIT_RUN_FAILED, "Mesa refuses the bare program");
    return NULL;
}

void bare_frame_destroy(struct bare_frame *frame)
{
    if (frame)
        gl_context_destroy(frame->context);
    heap_free(frame);
}

void bare_frame_draw(struct bare_frame *frame)
{
    gl_context_use(frame->context);
    glDepthMask(GL_TRUE);
    glUniformMatrix4fv(0, 1, GL_FALSE, heard.matrix);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (size_t i = 0; i < heard.draws.count; i++) {
        const struct bare_draw *draw = &heard.draws.items[i];
        (draw->blended ? glEnable : glDisable)(GL_BLEND);
        glDepthMask(!draw->blended);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): as above */
        const void *offset = (const void *)(draw->first_index * sizeof(uint32_t));
        glDrawElements(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT, offset);
    }
    glFinish();
}
