/* Slurm's commands and their output, from 22.05 to 25.11. */
#ifndef HPCHELP_PROBE_SLURM_H
#define HPCHELP_PROBE_SLURM_H

#include "probe/probe.h"

probe_start_fn slurm_start_jobs, slurm_start_partitions, slurm_start_nodes,
    slurm_start_reservations, slurm_start_limits, slurm_start_grants;
probe_parse_fn slurm_parse_jobs, slurm_parse_partitions, slurm_parse_nodes,
    slurm_parse_reservations, slurm_parse_limits, slurm_parse_grants;

probe_start_fn slurm_start_history, slurm_start_log;
probe_parse_fn slurm_parse_history;

/* Sets `state_name`, `state` and the ending. Read the job's exit status and nodes first. */
void slurm_read_state(const char *name, struct job *job);
/* The ending that a job's or a step's state stands for. */
enum ending slurm_ending(const char *state);
/* From "code:signal", or the wait status that squeue prints before 23.02. */
struct exit_status slurm_read_exit(const char *text);
/* Ids go into printed commands, so they must be nothing else. */
bool slurm_is_id(const char *text);
/* The path that a pattern such as %x-%j.out gives for the job's script; NULL if it cannot be told.
 */
const char *slurm_log_path(struct arena *arena, const struct job *job, const char *pattern);
/* Sets `cause` and `limit` from the job's `reason`. */
void slurm_read_reason(struct job *job);
/* Fills `resources` from a list such as "cpu=2,mem=8G,node=1,gres/gpu=1". */
void slurm_read_resources(struct arena *arena, const char *listed, struct job *job);

/* For the files above: */

/* Runs a Slurm command with times in seconds since the epoch, and parses its output. */
void slurm_run(struct prober *prober, struct fetch *fetch, const char *const *argv,
               probe_parse_fn *parse);
/* The argument of -O that ends each of `count` fields with `separator`. */
const char *slurm_format(struct arena *arena, const char *const *fields, size_t count,
                         const char *separator);
/* Reads the next record of such output into `values`, an empty one as NULL.
 * 1 for a record, 0 at the end, -1 if the output has another form. */
int slurm_next_record(struct arena *arena, const char **output, const char *separator,
                      const char **values, size_t count);
/* The value of `key` in a line of "Key=value Key=value", or NULL if it is absent or empty. */
const char *slurm_value(struct arena *arena, const char *line, const char *key);

#endif
