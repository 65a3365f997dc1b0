#include "probe/slurm.h"
#include "support/unit.h"

static const char *const releases[] = {"slurm-22.05", "slurm-25.11"};

static struct snapshot *parsed(probe_parse_fn *parse, const char *output)
{
    struct snapshot *snapshot = unit_snapshot();
    assert_true(parse(snapshot, &(struct fetch){.key = "alice"}, output, "|"));
    return snapshot;
}

static const char *capture(size_t release, const char *name)
{
    return unit_capture(arena_printf(arena, "%s/%s.txt", releases[release], name));
}

TEST(partitions_of_both_releases)
{
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        const struct snapshot *snapshot =
            parsed(slurm_parse_partitions, capture(i, "scontrol-partitions"));
        assert_int_equal(snapshot->partitions.count, 4);
        const struct partition *debug = snapshot_partition(snapshot, "debug");
        assert_true(debug->is_default && debug->is_up && !debug->qos &&
                    !debug->groups.allowed.count);
        assert_int_equal(debug->default_time, 30 * MINUTE);
        assert_int_equal(debug->max_memory_per_node, 3 * GIB);
        const struct partition *gpu = snapshot_partition(snapshot, "gpu");
        assert_true(gpu->max_time == 2 * DAY && gpu->default_time == 4 * HOUR &&
                    gpu->max_nodes == 1);
        assert_false(snapshot_partition(snapshot, "legacy")->is_up);
    }
}

TEST(limits_and_reservations_of_both_releases)
{
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        const struct snapshot *snapshot =
            parsed(slurm_parse_limits, capture(i, "assoc-grp-cpu.assoc-mgr"));
        assert_int_equal(snapshot->limits.count, 1);
        const struct limit *limit = &snapshot->limits.items[0];
        assert_string_equal(limit->name, "course");
        assert_string_equal(limit->kind.resource, "cpu");
        assert_true(limit->kind.scope == SCOPE_GROUP && limit->max == 2 && limit->used == 2);
        assert_string_equal(snapshot->associations.items[1].user, "alice");

        snapshot = parsed(slurm_parse_reservations, capture(i, "maintenance.reservation"));
        assert_true(snapshot->reservations.items[0].is_maintenance);
        assert_true(host_list_has(snapshot->reservations.items[0].nodes, "gpu02"));
        snapshot = parsed(slurm_parse_reservations, capture(i, "scontrol-reservation-none"));
        assert_int_equal(snapshot->reservations.count, 0);
    }
}

TEST(only_this_users_share_of_a_qos_is_read)
{
    static const char *const owners[][2] = {{"61002", "61001"}, {"bob(61002)", "alice(61001)"}};
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        const struct snapshot *snapshot = parsed(
            slurm_parse_limits,
            arena_printf(
                arena,
                "Current Association Manager state\n"
                "ClusterName=lab Account=physics UserName=alice(61001) Partition= MaxJobs=\n"
                "QOS=few(3) MaxWallPJ= Account Limits= physics={MaxJobsPA=N(9)} User Limits= "
                "%s={MaxJobsPU=8(7)} %s={MaxJobsPU=8(2) MaxTRESPU=cpu=N(1)}\n",
                owners[i][0], owners[i][1]));
        assert_int_equal(snapshot->limits.count, 1);
        assert_true(snapshot->limits.items[0].max == 8 && snapshot->limits.items[0].used == 2);
    }
}

TEST(nodes_are_merged_over_their_partitions)
{
    const struct snapshot *snapshot =
        parsed(slurm_parse_nodes,
               "g1|a|mixed-|4/4/0/"
               "8|1024|gpu:a100:4(S:0,1),shard:8|gpu:a100:3(IDX:0,2-3),shard:0|x,y|none|\n"
               "g1|b|mixed-|4/4/0/"
               "8|1024|gpu:a100:4(S:0,1),shard:8|gpu:a100:3(IDX:0,2-3),shard:0|x,y|none|\n"
               "g2|a|idle*|0/8/0/8|1024|gpu:2|gpu:(null):0(IDX:N/A)|(null)|Not responding|\n"
               "g3|a|idle~|0/8/0/8|1024|(null)|gpu:0|(null)|none|\n");
    const struct node *nodes = snapshot->nodes.items;
    assert_int_equal(snapshot->nodes.count, 3);
    assert_true(nodes[0].partitions.count == 2 && nodes[0].takes_jobs && nodes[0].gpus.count == 1);
    assert_true(nodes[0].gpus.items[0].count == 4 && nodes[0].gpus.items[0].used == 3);
    assert_true(!nodes[1].in_service && !nodes[1].gpus.items[0].type);
    assert_true(nodes[2].takes_jobs && !nodes[2].gpus.count);
}

TEST(garbage_is_refused_and_leaves_nothing)
{
    probe_parse_fn *const parsers[] = {slurm_parse_jobs,       slurm_parse_nodes,
                                       slurm_parse_partitions, slurm_parse_reservations,
                                       slurm_parse_limits,     slurm_parse_grants};
    static const char *const outputs[] = {"<html>\n", "1|2|3\n",
                                          "||||||||||||||||||||||||||||||||||||||||x"};
    for (size_t i = 0; i < COUNT_OF(parsers); i++) {
        for (size_t j = 0; j < COUNT_OF(outputs); j++) {
            struct snapshot *snapshot = unit_snapshot();
            assert_false(parsers[i](snapshot, &(struct fetch){.key = "alice"}, outputs[j], "|"));
            assert_int_equal(
                snapshot->jobs.count + snapshot->nodes.count + snapshot->partitions.count, 0);
        }
    }
}

TEST(every_reason_of_25_11_is_recognised)
{
    const struct strings codes = str_split(arena, capture(1, "reason-codes"), "\n");
    assert_true(codes.count > 200);
    VEC_EACH (code, &codes) {
        struct job job = {.reason = str_eq(*code, "None") ? NULL : *code};
        slurm_read_reason(&job);
        if (job.cause == WAIT_UNKNOWN)
            fail_msg("%s is unknown", *code);
    }
    struct job job = {.reason = "MaxFluxCapacitors"};
    slurm_read_reason(&job);
    assert_int_equal(job.cause, WAIT_UNKNOWN);
}

TEST(a_limits_name_is_taken_apart)
{
    static const struct {
        const char *reason;
        struct limit_kind kind;
    } vectors[] = {
        {"QOSMaxGRESPerUser", {HOLDER_QOS, SCOPE_USER, MEASURE_AMOUNT, "gres/"}},
        {"QOSMaxWallDurationPerJobLimit", {HOLDER_QOS, SCOPE_JOB, MEASURE_AMOUNT, "wall"}},
        {"QOSMaxMemoryPerNode", {HOLDER_QOS, SCOPE_NODE, MEASURE_AMOUNT, "mem"}},
        {"QOSMinGRES", {HOLDER_QOS, SCOPE_MINIMUM, MEASURE_AMOUNT, "gres/"}},
        {"MaxCpuRunMinsPerAccount", {HOLDER_QOS, SCOPE_ACCOUNT, MEASURE_RUN_MINUTES, "cpu"}},
        {"AssocGrpCPUMinutesLimit", {HOLDER_ACCOUNT, SCOPE_GROUP, MEASURE_BUDGET, "cpu"}},
        {"AssocMaxJobsLimit", {HOLDER_ACCOUNT, SCOPE_USER, MEASURE_AMOUNT, "jobs"}},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        struct job job = {.reason = vectors[i].reason};
        slurm_read_reason(&job);
        const struct limit_kind *kind = &vectors[i].kind;
        assert_true(job.cause == WAIT_LIMIT && job.limit.holder == kind->holder &&
                    job.limit.scope == kind->scope && job.limit.measure == kind->measure);
        assert_string_equal(job.limit.resource, kind->resource);
    }
}

RUN(T(partitions_of_both_releases), T(limits_and_reservations_of_both_releases),
    T(only_this_users_share_of_a_qos_is_read), T(nodes_are_merged_over_their_partitions),
    T(garbage_is_refused_and_leaves_nothing), T(every_reason_of_25_11_is_recognised),
    T(a_limits_name_is_taken_apart))
