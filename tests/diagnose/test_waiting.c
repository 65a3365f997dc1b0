#include "probe/slurm.h"
#include "support/unit.h"

/* Partitions short (1 h), long (2 days) and gpu (7 days), each with one idle node. */
static struct snapshot *cluster(void)
{
    struct snapshot *snapshot = unit_snapshot();
    slurm_parse_partitions(snapshot, NULL,
                           "PartitionName=short State=UP MaxTime=01:00:00\n"
                           "PartitionName=long State=UP MaxTime=2-00:00:00\n"
                           "PartitionName=gpu State=UP MaxTime=7-00:00:00\n",
                           NULL);
    slurm_parse_nodes(snapshot, NULL,
                      "s1|short|idle|0/8/0/8|8192||||none|\nl1|long|idle|0/8/0/8|8192|||avx|none|\n"
                      "g1|gpu|idle|0/8/0/8|8192|gpu:a100:2|||none|\n",
                      "|");
    unit_fetched(snapshot, SOURCE_JOBS, NULL);
    unit_fetched(snapshot, SOURCE_PARTITIONS, NULL);
    unit_fetched(snapshot, SOURCE_NODES, NULL);
    unit_fetched(snapshot, SOURCE_LIMITS, "alice");
    return snapshot;
}

static struct job *add_job(struct snapshot *snapshot, const char *reason, int64_t time_limit)
{
    struct job *job = VEC_ADD(arena, &snapshot->jobs);
    *job = job_named(arena_printf(arena, "%zu", 100 + snapshot->jobs.count));
    job->state = JOB_WAITING;
    job->state_name = "PENDING";
    job->user = "alice";
    job->account = "physics";
    job->qos = "normal";
    job->partition = "short";
    job->reason = reason;
    job->time_limit = time_limit;
    job->is_batch = true;
    slurm_read_resources(arena, "cpu=2,mem=1G,node=1", job);
    slurm_read_reason(job);
    return job;
}

static struct findings findings_of(const struct snapshot *snapshot)
{
    const struct inquiry inquiry = {.probes = BIT(PROBE_JOBS), .subjects = BIT(SUBJECT_WAITING)};
    return diagnose(arena, snapshot, &inquiry).findings;
}

static const struct finding *only(const struct snapshot *snapshot, enum finding_kind kind)
{
    const struct findings findings = findings_of(snapshot);
    assert_int_equal(findings.count, 1);
    assert_string_equal(finding_type(findings.items[0]->kind)->code, finding_type(kind)->code);
    return findings.items[0];
}

static const char *best_fix(const struct snapshot *snapshot)
{
    const struct finding *finding = only(snapshot, FINDING_PARTITION_TIME_LIMIT);
    assert_true(finding->fixes.count > 0);
    return finding->fixes.items[0].command;
}

TEST(another_partition_is_offered_only_if_it_certainly_suits)
{
    for (int obstacle = 0; obstacle <= 11; obstacle++) {
        struct snapshot *snapshot = cluster();
        struct job *job = add_job(snapshot, "PartitionTimeLimit", 2 * HOUR);
        struct partition *other = &snapshot->partitions.items[1];
        struct node *node = &snapshot->nodes.items[1];
        other->is_up = obstacle != 1;
        other->is_hidden = obstacle == 2;
        other->is_restricted = obstacle == 3;
        other->accounts.allowed = str_split(arena, obstacle == 4 ? "chemistry" : "physics", ",");
        other->qoses.denied = str_split(arena, obstacle == 5 ? "normal" : "low", ",");
        other->groups.allowed = str_split(arena, obstacle == 6 ? "staff" : "", ",");
        unit_fetched(snapshot, SOURCE_GROUPS, "alice");
        node->in_service = obstacle != 7;
        node->cpus = obstacle == 8 ? 1 : 8;
        other->min_nodes = obstacle == 9 ? 2 : 0;
        other->qos = obstacle == 10 ? "brief" : NULL;
        *VEC_ADD(arena, &snapshot->limits) =
            (struct limit){{HOLDER_QOS, SCOPE_JOB, MEASURE_AMOUNT, "wall"}, "brief", .max = 90};
        job->required_nodes = obstacle == 11 ? "s1" : NULL;
        assert_string_equal(best_fix(snapshot), obstacle
                                                    ? "scontrol update JobId=101 TimeLimit=01:00:00"
                                                    : "scontrol update JobId=101 Partition=long");
    }
}

TEST(a_gpu_job_moves_only_to_its_gpus)
{
    struct snapshot *snapshot = cluster();
    struct job *job = add_job(snapshot, "PartitionTimeLimit", 2 * HOUR);
    slurm_read_resources(arena, "cpu=2,mem=1G,node=1,gres/gpu=2,gres/gpu:a100=2", job);
    assert_string_equal(best_fix(snapshot), "scontrol update JobId=101 Partition=gpu");
    job->resources.gpu_type = "h100";
    assert_string_equal(best_fix(snapshot), "scancel 101");
}

TEST(without_the_partitions_no_limit_is_invented)
{
    struct snapshot *snapshot = unit_snapshot();
    unit_fetched(snapshot, SOURCE_JOBS, NULL);
    unit_fetched(snapshot, SOURCE_PARTITIONS, NULL)->status = STATUS_TIMEOUT;
    add_job(snapshot, "PartitionTimeLimit", 2 * HOUR);
    assert_holds(unit_message(only(snapshot, FINDING_PARTITION_TIME_LIMIT)),
                 "2 h, more than partition short allows");
}

TEST(the_facts_correct_the_schedulers_reason)
{
    struct snapshot *snapshot = cluster();
    struct job *job = add_job(snapshot, "PartitionTimeLimit", 2 * HOUR);
    job->partition = "long,short";
    only(snapshot, FINDING_WAITING_RESOURCES);
    snapshot->partitions.items[1].starts_jobs = false;
    assert_holds(unit_message(only(snapshot, FINDING_PARTITION_DOWN)), "partition long,");

    snapshot = cluster();
    add_job(snapshot, "Nodes required for job are DOWN, DRAINED or reserved", HOUR);
    only(snapshot, FINDING_WAITING_RESOURCES);

    snapshot = cluster();
    add_job(snapshot, "Priority", HOUR);
    snapshot->nodes.items[0].in_service = false;
    snapshot->nodes.items[0].reason = "fan";
    assert_holds(unit_message(only(snapshot, FINDING_NODES_DOWN)), "fan");
}

TEST(a_limit_is_for_now_or_for_ever_by_the_numbers)
{
    struct snapshot *snapshot = cluster();
    add_job(snapshot, "QOSMaxCpuPerUserLimit", HOUR);
    assert_holds(unit_message(only(snapshot, FINDING_LIMIT_REACHED)), "could not read");
    struct limit *limit = VEC_ADD(arena, &snapshot->limits);
    *limit = (struct limit){
        {HOLDER_QOS, SCOPE_USER, MEASURE_AMOUNT, "cpu"}, "normal", .max = 4, .used = 3};
    const struct finding *finding = only(snapshot, FINDING_LIMIT_REACHED);
    assert_holds(unit_message(finding),
                 "allows 4 CPUs per user. In use now: 3 CPUs. It asks for 2 CPUs.");
    assert_int_equal(finding->fixes.count, 0);
    limit->max = 1;
    assert_holds(unit_message(only(snapshot, FINDING_LIMIT_EXCEEDED)), "will never start");
}

TEST(an_unknown_reason_is_shown_as_unknown)
{
    struct snapshot *snapshot = cluster();
    add_job(snapshot, "SolarFlare", HOUR);
    assert_holds(unit_message(only(snapshot, FINDING_WAITING_UNKNOWN)),
                 "does not know, SolarFlare");
}

TEST(every_cause_has_words)
{
    for (enum wait_cause cause = WAIT_UNKNOWN; cause <= WAIT_SYSTEM_FAILURE; cause++) {
        struct snapshot *snapshot = cluster();
        add_job(snapshot, "QOSGrpCpuLimit", HOUR)->cause = cause;
        const struct findings findings = findings_of(snapshot);
        assert_int_equal(findings.count, 1);
        assert_holds(unit_message(findings.items[0]), " 101");
        assert_lacks(unit_message(findings.items[0]), "{");
    }
}

TEST(only_the_failed_dependency_is_dropped)
{
    struct snapshot *snapshot = cluster();
    add_job(snapshot, "DependencyNeverSatisfied", HOUR)->dependency =
        "afterok:7(failed),afterany:8_*(unfulfilled)";
    assert_string_equal(only(snapshot, FINDING_DEPENDENCY_NEVER)->fixes.items[0].command,
                        "scontrol update JobId=101 Dependency=afterany:8");
}

TEST(a_chain_behind_a_stuck_job_is_not_said_to_start)
{
    struct snapshot *snapshot = cluster();
    add_job(snapshot, "JobHeldUser", HOUR);
    for (int parent = 101; parent < 5101; parent++)
        add_job(snapshot, "Dependency", HOUR)->dependency =
            arena_printf(arena, "afterok:%d(unfulfilled)", parent);
    const struct findings findings = findings_of(snapshot);
    assert_int_equal(findings.count, 2);
    assert_int_equal(findings.items[1]->kind, FINDING_DEPENDENCY_BLOCKED);
    assert_holds(unit_message(findings.items[1]), "5000 jobs");
}

TEST(many_jobs_make_one_finding_and_one_short_fix)
{
    struct snapshot *snapshot = cluster();
    for (int i = 0; i < 5000; i++)
        add_job(snapshot, "PartitionTimeLimit", i == 9 ? 5 * DAY : 2 * HOUR);
    assert_string_equal(best_fix(snapshot), "bash -c 'for j in {101..109} {111..5100}; do "
                                            "scontrol update JobId=\"$j\" Partition=long; done'");
    assert_holds(unit_message(findings_of(snapshot).items[0]),
                 "only for those with the same request");
}

static struct job *add_member(struct snapshot *snapshot, const char *id, const char *reason)
{
    struct job *job = add_job(snapshot, reason, HOUR);
    job->id = id;
    job->family = str_until(arena, id, "_+");
    return job;
}

static const char *last_message(const struct snapshot *snapshot)
{
    const struct findings findings = findings_of(snapshot);
    return unit_message(findings.items[findings.count - 1]);
}

TEST(a_dependency_is_blocked_only_by_what_it_needs)
{
    static const struct {
        const char *id;
        const char *dependency;
        const char *words;
    } cases[] = {
        {"20", "singleton(unfulfilled)", "waits for job 7_2, which cannot"},
        {"20", "afterok:7_*(unfulfilled)", "waits for job 7_2, which cannot"},
        {"20", "afterok:8_3(unfulfilled)", "waits for job 8, which cannot"},
        {"20", "afterok:8_9(unfulfilled)", "will start by itself"},
        {"20_2", "aftercorr:7_*(unfulfilled)", "waits for job 7_2, which cannot"},
        {"20_1", "aftercorr:7_*(unfulfilled)", "will start by itself"},
        {"20", "afterok:5(failed)?afterok:7_2(unfulfilled)", "which cannot"},
        {"20", "afterok:7_2(unfulfilled)?after:5_*+10(unfulfilled)", "afterok:7_2?after:5+10 is"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct snapshot *snapshot = cluster();
        add_member(snapshot, "7_2", "JobHeldUser")->name = "chain";
        add_member(snapshot, "8_[1-4]", "JobHeldUser");
        struct job *job = add_member(snapshot, cases[i].id, "Dependency");
        job->name = "chain";
        job->dependency = cases[i].dependency;
        assert_holds(last_message(snapshot), cases[i].words);
    }
}

TEST(the_task_that_broke_a_dependency_is_named)
{
    struct snapshot *snapshot = cluster();
    slurm_read_state("COMPLETED", add_member(snapshot, "7_1", NULL));
    slurm_read_state("TIMEOUT", add_member(snapshot, "7_2", NULL));
    add_job(snapshot, "DependencyNeverSatisfied", HOUR)->dependency = "afterok:7_*(failed)";
    assert_holds(last_message(snapshot), "Job 7_2 is in state TIMEOUT");
}

TEST(the_joined_reasons_of_an_array_are_read)
{
    struct snapshot *snapshot = cluster();
    add_member(snapshot, "7_[2-4]", "JobArrayTaskLimit,BeginTime");
    assert_holds(unit_message(only(snapshot, FINDING_ARRAY_TASK_LIMIT)), "run at once. The");
    snapshot = cluster();
    add_member(snapshot, "7_[2-4]", "QOSMaxJobsPerUserLimit,JobHeldUser");
    assert_holds(unit_message(only(snapshot, FINDING_HELD_USER)), "Some tasks");
}

TEST(a_time_limit_behind_another_reason_is_foreseen)
{
    struct snapshot *snapshot = cluster();
    struct job *job = add_job(snapshot, "BeginTime", HOUR);
    assert_lacks(last_message(snapshot), "also asks");
    job->time_limit = 2 * HOUR;
    assert_holds(last_message(snapshot), "also asks for 2 h, and partition short allows 1 h");
}

TEST(interleaved_jobs_get_a_short_fix_too)
{
    struct snapshot *snapshot = cluster();
    for (int i = 0; i < 3000; i++)
        add_job(snapshot, i % 3 ? "Priority" : "JobHeldUser", HOUR);
    assert_string_equal(findings_of(snapshot).items[0]->fixes.items[0].command,
                        "bash -c 'for j in {101..3098..3}; do scontrol release \"$j\"; done'");
}

TEST(a_part_is_not_moved_to_the_node_that_another_needs)
{
    struct snapshot *snapshot = cluster();
    add_member(snapshot, "7+0", "Resources")->partition = "long";
    add_member(snapshot, "7+1", "PartitionTimeLimit")->time_limit = 2 * HOUR;
    assert_string_equal(findings_of(snapshot).items[0]->fixes.items[0].command,
                        "scontrol update JobId=7+1 TimeLimit=01:00:00");
}

RUN(T(a_part_is_not_moved_to_the_node_that_another_needs), T(interleaved_jobs_get_a_short_fix_too),
    T(a_dependency_is_blocked_only_by_what_it_needs), T(the_task_that_broke_a_dependency_is_named),
    T(the_joined_reasons_of_an_array_are_read), T(a_time_limit_behind_another_reason_is_foreseen),
    T(another_partition_is_offered_only_if_it_certainly_suits), T(a_gpu_job_moves_only_to_its_gpus),
    T(without_the_partitions_no_limit_is_invented), T(the_facts_correct_the_schedulers_reason),
    T(a_limit_is_for_now_or_for_ever_by_the_numbers), T(an_unknown_reason_is_shown_as_unknown),
    T(every_cause_has_words), T(only_the_failed_dependency_is_dropped),
    T(a_chain_behind_a_stuck_job_is_not_said_to_start),
    T(many_jobs_make_one_finding_and_one_short_fix))
