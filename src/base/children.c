#include "base/children.h"

#include <signal.h>
#include <unistd.h>

enum { MAX_GROUPS = 256 }; /* beyond these, only the child itself dies with us */

const int children_fatal_signals[CHILDREN_SIGNALS] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static volatile sig_atomic_t groups[MAX_GROUPS];
static volatile sig_atomic_t owner; /* a child inherits the list, and must leave it alone */

static void end_all(int number)
{
    for (size_t i = 0; i < MAX_GROUPS; i++)
        if (groups[i] && owner == getpid())
            kill(-groups[i], SIGKILL);
    signal(number, SIG_DFL);
    raise(number);
}

static void replace(pid_t old, pid_t with)
{
    for (size_t i = 0; i < MAX_GROUPS; i++) {
        if (groups[i] == old) {
            groups[i] = with;
            return;
        }
    }
}

void children_add(pid_t group)
{
    for (size_t i = 0; owner != getpid() && i < MAX_GROUPS; i++)
        groups[i] = 0;
    owner = getpid();
    replace(0, group);
    for (size_t i = 0; i < CHILDREN_SIGNALS; i++) {
        struct sigaction now;
        if (sigaction(children_fatal_signals[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL)
            sigaction(children_fatal_signals[i], &(struct sigaction){.sa_handler = end_all}, NULL);
    }
}

void children_kill(pid_t group)
{
    kill(-group, SIGKILL);
    replace(group, 0);
}
