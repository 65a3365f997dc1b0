/* The process groups of running children, which must not outlive a signal that ends us. */
#ifndef HPCHELP_BASE_CHILDREN_H
#define HPCHELP_BASE_CHILDREN_H

#include <sys/types.h>

enum { CHILDREN_SIGNALS = 4 };
extern const int children_fatal_signals[CHILDREN_SIGNALS];

/* From now on, a fatal signal that the program does not handle itself kills this group first. */
void children_add(pid_t group);
/* Kills the group, and forgets it. */
void children_kill(pid_t group);

#endif
