/* The output of other programs, through its probe, the diagnosis and the report. */
#include "fuzz/fuzz.h"

#include "ask/collect.h"
#include "cli/cli.h"
#include "probe/quota.h"
#include "probe/volume.h"
#include "read/ssh_error.h"

static void examine(struct session *session, const struct input *input, unsigned probes)
{
    fuzz_set_replies(input->bytes);
    session->report.layout = LAYOUT_DOCTOR;
    session->report.is_detailed = true;
    collect(session, &(struct inquiry){.probes = probes, .subjects = ALL_BITS});
    fuzz_report(session);
}

static void examine_jobs(struct session *session, const struct input *input)
{
    examine(session, input,
            BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING) | BIT(PROBE_PARTITIONS) | BIT(PROBE_GPU) |
                BIT(PROBE_ENVIRONMENT));
    const struct snapshot *snapshot = &session->snapshot;
    const struct jobs *jobs = snapshot->jobs.count ? &snapshot->jobs : &snapshot->accounted;
    struct strings operands = {0};
    if (jobs->count)
        strings_add(input->arena, &operands, jobs->items[0].id);
    cli_job(session, &operands);
    fuzz_report(session);
}

void fuzz_slurm(const struct input *input)
{
    examine_jobs(fuzz_session(input, "slurm"), input);
}

void fuzz_pbs(const struct input *input)
{
    examine_jobs(fuzz_session(input, "pbs"), input);
}

/* The first byte picks the file system. */
void fuzz_quota(const struct input *input)
{
    struct arena *arena = input->arena;
    struct session *session = fuzz_session(input, "slurm");
    struct snapshot *snapshot = &session->snapshot;
    const char *pattern = storage_spots(arena, &snapshot->site).items[0].pattern;
    struct volume volume = {.pattern = pattern,
                            .path = "/home/alice",
                            .real_path = "/home/alice",
                            .mount = "/home",
                            .device = "home",
                            .tool = (unsigned char)(*input->bytes - '0') % TOOL_NONE,
                            .capacity = {gauge_of(1), gauge_of(1)}};
    struct fetch fetch = {SOURCE_VOLUME, pattern, PROBE_QUOTA, STATUS_OK, NULL};
    *VEC_ADD(arena, &snapshot->storage.volumes) = &volume;
    *VEC_ADD(arena, &snapshot->fetches) = &fetch;
    examine(session, input, BIT(PROBE_QUOTA));
    /* These are read from files. */
    struct quotas found = {0};
    quota_parse_ceph(snapshot, input->bytes, &found);
    quota_parse_ondemand(snapshot, input->bytes, &found);
    volume_find_mount(arena, input->bytes, UNKNOWN, "/home/alice");
}

void fuzz_gpu(const struct input *input)
{
    examine(fuzz_session(input, "slurm"), input, BIT(PROBE_GPU));
}

void fuzz_ssh(const struct input *input)
{
    struct session *session = fuzz_session(input, "pbs");
    session->snapshot.ssh.may_connect = true;
    session->snapshot.ssh.named_host = "node01.invalid";
    examine(session, input, BIT(PROBE_SSH) | BIT(PROBE_COPY_BACK));
    ssh_error_read(input->arena, input->bytes, input->length);
}
