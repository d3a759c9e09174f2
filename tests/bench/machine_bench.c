/* Says what the other benchmarks run on. */
#include <stdio.h>
#include <sys/utsname.h>

#include "client/render/context_local.h"
#include "fleet/machine.h"

int main(void)
{
    char machine[256];
    machine_describe(machine, sizeof machine);
    struct utsname system = {0};
    uname(&system);
    struct error error;
    struct gl_context *context = gl_context_create(&error);
    if (!context)
        return error_report(&error);
    printf("machine: %s; %s %s; compiler %s\n  OpenGL %s, %s\n", machine, system.sysname,
           system.release, __VERSION__, glGetString(GL_VERSION), glGetString(GL_RENDERER));
    gl_context_destroy(context);
    return EXIT_PASSED;
}
