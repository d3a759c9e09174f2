/* The stand-in's process and the workers'. None outlives the supervisor, however that ends. */

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fleet/network/address.h"
#include "fleet/network/listener.h"
#include "fleet/supervisor/supervisor_local.h"
#include "fleet/worker/worker.h"

enum {
    LONGEST_EXIT_MS = 30000,
    EXIT_POLL_MS = 5,
};

/* As fork. A terminal signals the whole process group, and only the supervisor should act on it. */
static pid_t fork_child(struct error *error)
{
    pid_t parent = getpid();
    fflush(NULL);
    pid_t process = fork();
    if (process < 0)
        error_set(error, EXIT_RUN_FAILED, "cannot start a process: %s", strerror(errno));
    if (process != 0)
        return process;
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_RUN_FAILED);
    return 0;
}

static bool start_standin(struct supervisor *supervisor, struct error *error)
{
    struct plan *plan = supervisor->plan;
    struct listener listener;
    if (!listener_open(&listener, 0, error))
        return false;
    plan->server = address_on_loopback(listener.port);
    pid_t process = fork_child(error);
    if (process == 0)
        exit(listener_serve(&listener, plan_standin_options(plan), error) ? EXIT_PASSED
                                                                          : error_report(error));
    listener_close(&listener);
    supervisor->standin = MAX(process, 0);
    return process > 0;
}

static bool start_worker(struct supervisor *supervisor, int number, struct error *error)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
        return error_run(error, "cannot make a socket pair: %s", strerror(errno));
    struct child *child = &supervisor->children[number];
    *child = (struct child){supervisor, .socket = sockets[0]};
    pid_t process = fork_child(error);
    if (process == 0) {
        signal(SIGTERM, SIG_IGN);
        for (int i = 0; i <= number; i++)
            close(supervisor->children[i].socket);

        setenv("LP_NUM_THREADS", "0", true); /* rasterising does not scale over threads */
        worker_run(supervisor->plan, number, sockets[1]);
        exit(EXIT_PASSED);
    }
    close(sockets[1]);
    child->process = MAX(process, 0);
    return process > 0;
}

bool children_start(struct supervisor *supervisor, struct error *error)
{
    const struct plan *plan = supervisor->plan;
    if (plan->standin && !plan->virtual_time && !start_standin(supervisor, error))
        return false;
    for (int i = 0; i < plan->workers; i++)
        if (!start_worker(supervisor, i, error))
            return false;
    return true;
}

bool child_is_in_state(pid_t process, int state)
{
    siginfo_t change = {0};
    return waitid(P_PID, (id_t)process, &change, state | WNOHANG | WNOWAIT) == 0 && change.si_pid;
}

/* False if it had to be killed. */
static bool await_exit(pid_t process)
{
    for (int waited_ms = 0; waited_ms < LONGEST_EXIT_MS; waited_ms += EXIT_POLL_MS) {
        if (child_is_in_state(process, WEXITED))
            return true;
        /* Only then: it would cancel the stop that a debugger or a leak checker waits for. */
        if (child_is_in_state(process, WSTOPPED))
            kill(process, SIGCONT);
        poll(NULL, 0, EXIT_POLL_MS);
    }
    kill(process, SIGKILL);
    return false;
}

bool child_collect(pid_t *process, const char *name, struct error *error)
{
    bool exited = await_exit(*process);
    int status = 0;
    while (waitpid(*process, &status, 0) < 0 && errno == EINTR)
        continue;
    *process = 0;
    if (!exited)
        return error_run(error, "%s did not exit within %d s, and was killed", name,
                         LONGEST_EXIT_MS / 1000);
    if (WIFSIGNALED(status))
        return error_run(error, "%s was ended by a signal (%s)%s", name,
                         strsignal(WTERMSIG(status)),
                         WTERMSIG(status) == SIGKILL ? "; did the machine run out of memory?" : "");
    return WEXITSTATUS(status) == 0 ||
           error_run(error, "%s exited with status %d", name, WEXITSTATUS(status));
}

bool children_check_standin(struct supervisor *supervisor, struct error *error)
{
    return !supervisor->standin || !child_is_in_state(supervisor->standin, WEXITED) ||
           (child_collect(&supervisor->standin, "the stand-in", error) &&
            error_run(error, "the stand-in was told to end before the run did"));
}

void children_end(struct supervisor *supervisor)
{
    struct error error;
    for (int i = 0; i < supervisor->plan->workers; i++) {
        pid_t *process = &supervisor->children[i].process;
        if (*process && kill(*process, SIGKILL) == 0)
            child_collect(process, "a worker", &error);
    }
    if (supervisor->standin && kill(supervisor->standin, SIGTERM) == 0 &&
        !child_collect(&supervisor->standin, "the stand-in", &error) && supervisor->recorder &&
        supervisor->status == RUN_RUNNING) {
        supervisor->status = RUN_FAILED;
        supervisor->error = error;
    }
}
