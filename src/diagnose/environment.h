/* The parts of the `environment` check. Each asks only for what the wanted findings need. */
#ifndef HPCHELP_DIAGNOSE_ENVIRONMENT_H
#define HPCHELP_DIAGNOSE_ENVIRONMENT_H

#include "diagnose/diagnosis.h"

void environment_check_ssh(struct diagnosis *d);
void environment_check_startup(struct diagnosis *d);
/* Only for what prints, and nothing where the `environment` check is made as well. */
void environment_check_printing(struct diagnosis *d);

/* Points `finding` at a command in a start-up file. */
void environment_cite(struct finding *finding, const struct startup_line *line);
/* The last command that sets a variable, or NULL. */
const struct startup_line *environment_assignment(const struct diagnosis *d, const char *name);

#endif
