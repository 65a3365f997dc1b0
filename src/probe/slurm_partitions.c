/* scontrol show partition, and show reservation */
#include "probe/slurm.h"

static struct access read_access(struct arena *arena, const char *line, const char *what)
{
    const char *allowed = slurm_value(arena, line, arena_printf(arena, "Allow%s", what));
    const char *denied = slurm_value(arena, line, arena_printf(arena, "Deny%s", what));
    return (struct access){str_split(arena, str_eq(allowed, "ALL") ? NULL : allowed, ","),
                           str_split(arena, denied, ",")};
}

static struct partition read_partition(struct arena *arena, const char *line)
{
    struct partition partition = partition_named(slurm_value(arena, line, "PartitionName"));
    partition.is_default = str_eq(slurm_value(arena, line, "Default"), "YES");
    partition.is_hidden = str_eq(slurm_value(arena, line, "Hidden"), "YES");
    partition.is_restricted = str_eq(slurm_value(arena, line, "RootOnly"), "YES") ||
                              str_eq(slurm_value(arena, line, "ReqResv"), "YES");
    partition.state = slurm_value(arena, line, "State");
    partition.is_up = str_eq(partition.state, "UP");
    partition.starts_jobs = partition.is_up || str_eq(partition.state, "DRAIN");
    partition.qos = slurm_value(arena, line, "QoS");
    partition.max_time = units_parse_clock(slurm_value(arena, line, "MaxTime"));
    partition.default_time = units_parse_clock(slurm_value(arena, line, "DefaultTime"));
    if (partition.default_time == UNKNOWN)
        partition.default_time = partition.max_time;
    partition.min_nodes = units_parse_count(slurm_value(arena, line, "MinNodes"));
    partition.max_nodes = units_parse_count(slurm_value(arena, line, "MaxNodes"));
    partition.max_cpus_per_node = units_parse_count(slurm_value(arena, line, "MaxCPUsPerNode"));
    partition.max_memory_per_node =
        units_parse_size(slurm_value(arena, line, "MaxMemPerNode"), MIB);
    partition.max_memory_per_cpu = units_parse_size(slurm_value(arena, line, "MaxMemPerCPU"), MIB);
    partition.default_memory_per_cpu =
        units_parse_size(slurm_value(arena, line, "DefMemPerCPU"), MIB);
    partition.groups = read_access(arena, line, "Groups");
    partition.accounts = read_access(arena, line, "Accounts");
    partition.qoses = read_access(arena, line, "Qos");
    return partition;
}

/* Whether there are lines, and each is a record that starts with `key`, or Slurm's "No ...". */
static bool has_records(struct arena *arena, const struct strings *lines, const char *key)
{
    VEC_EACH (line, lines)
        if (!str_after(*line, "No ") && !(str_after(*line, key) && slurm_value(arena, *line, key)))
            return false;
    return lines->count > 0;
}

bool slurm_parse_partitions(struct snapshot *snapshot, const struct fetch *fetch,
                            const char *output, const char *separator)
{
    (void)fetch;
    (void)separator;
    struct arena *arena = snapshot->arena;
    const struct strings lines = str_split(arena, output, "\n");
    if (!has_records(arena, &lines, "PartitionName"))
        return false;
    VEC_EACH (line, &lines)
        if (str_after(*line, "PartitionName"))
            *VEC_ADD(arena, &snapshot->partitions) = read_partition(arena, *line);
    return true;
}

bool slurm_parse_reservations(struct snapshot *snapshot, const struct fetch *fetch,
                              const char *output, const char *separator)
{
    (void)fetch;
    (void)separator;
    struct arena *arena = snapshot->arena;
    const struct strings lines = str_split(arena, output, "\n");
    if (!has_records(arena, &lines, "ReservationName"))
        return false;
    VEC_EACH (line, &lines) {
        if (!str_after(*line, "ReservationName"))
            continue;
        const struct strings flags = str_split(arena, slurm_value(arena, *line, "Flags"), ",");
        *VEC_ADD(arena, &snapshot->reservations) = (struct reservation){
            .name = slurm_value(arena, *line, "ReservationName"),
            .is_maintenance = strings_has(&flags, "MAINT"),
            .start = units_parse_count(slurm_value(arena, *line, "StartTime")),
            .end = units_parse_count(slurm_value(arena, *line, "EndTime")),
            .nodes = slurm_value(arena, *line, "Nodes"),
        };
    }
    return true;
}

void slurm_start_partitions(struct prober *prober, struct fetch *fetch)
{
    const char *const argv[] = {"scontrol", "-a", "-o", "show", "partition", NULL};
    slurm_run(prober, fetch, argv, slurm_parse_partitions);
}

void slurm_start_reservations(struct prober *prober, struct fetch *fetch)
{
    const char *const argv[] = {"scontrol", "-o", "show", "reservation", NULL};
    slurm_run(prober, fetch, argv, slurm_parse_reservations);
}
