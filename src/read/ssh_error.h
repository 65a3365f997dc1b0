/* Reads what ssh, scp or cp said, bare or inside a MoM log or the output of tracejob. */
#ifndef HPCHELP_READ_SSH_ERROR_H
#define HPCHELP_READ_SSH_ERROR_H

#include "base/arena.h"
#include "model/ssh_fault.h"

/* The last line that names a cause decides. PBS tries rcp after scp, and its `HOST: Connection
 * refused` never outweighs ssh's own words. */
struct ssh_error ssh_error_read(struct arena *arena, const char *bytes, size_t length);

#endif
