/* What the lab's few nodes cannot show: other names for GPUs, MIG, and thousands of jobs. */
#include "support/unit.h"

#include "diagnose/gpu.h"

static void add_node(struct snapshot *snapshot, const char *name, const char *type, int64_t gpus,
                     const char *features)
{
    struct node *node = VEC_ADD(arena, &snapshot->nodes);
    *node = (struct node){.name = name, .features = str_split(arena, features, ",")};
    strings_add(arena, &node->partitions, gpus ? "gpu" : "cpu");
    if (gpus)
        *VEC_ADD(arena, &node->gpus) = (struct gpu_set){type, gpus, 0};
}

static struct job *add_job(struct snapshot *snapshot, int id, const char *nodes)
{
    struct job *job = VEC_ADD(arena, &snapshot->jobs);
    *job = job_named(arena_printf(arena, "%d", id));
    job->state = JOB_RUNNING;
    job->partition = "gpu";
    job->nodes = nodes;
    return job;
}

static struct diagnosis diagnose_gpu(struct snapshot *snapshot)
{
    unit_fetched(snapshot, SOURCE_JOBS, NULL);
    unit_fetched(snapshot, SOURCE_NODES, NULL);
    unit_fetched(snapshot, SOURCE_GPU_SHELL, NULL);
    return diagnose(arena, snapshot,
                    &(struct inquiry){.probes = BIT(PROBE_GPU), .subjects = ALL_BITS});
}

TEST(vendor_comes_from_type_then_features)
{
    static const struct {
        const char *type;
        const char *features;
        const char *cpu_node_features;
        enum gpu_vendor vendor;
    } cases[] = {
        {"a100", "amd", "", VENDOR_NVIDIA},
        {"nvidia_h200_1g.18gb", "", "", VENDOR_NVIDIA},
        {"MI250X", "", "", VENDOR_AMD},
        {"amd_big", "", "", VENDOR_AMD},
        {NULL, "amd,milan,v100", "", VENDOR_NVIDIA},
        {NULL, "gfx90a", "", VENDOR_AMD},
        {NULL, "amd", "", VENDOR_AMD},
        {NULL, "amd", "amd", VENDOR_UNKNOWN},
        {"mig", "milan", "", VENDOR_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct snapshot *snapshot = unit_snapshot();
        add_node(snapshot, "g1", cases[i].type, 1, cases[i].features);
        add_node(snapshot, "g2", NULL, 1, "nvidia");
        add_node(snapshot, "c1", NULL, 0, cases[i].cpu_node_features);
        const struct diagnosis d = {.arena = arena, .snapshot = snapshot};
        assert_int_equal(gpu_vendor_of(&d, "g1", NULL), cases[i].vendor);
    }
}

TEST(a_slice_is_known_by_its_type)
{
    struct snapshot *snapshot = unit_snapshot();
    add_node(snapshot, "g1", "a100_3g.20gb", 2, "");
    struct job *job = add_job(snapshot, 7, "g1");
    job->resources.gpus = 1;
    job->resources.gpu_type = "a100_3g.20gb";
    const struct finding *finding = diagnose_gpu(snapshot).findings.items[0];
    assert_int_equal(finding->kind, FINDING_GPU_MIG);
    assert_holds(unit_message(finding), "a100_3g.20gb");
    assert_false(gpu_type_is_slice("a100_80gb"));
}

TEST(thousands_of_jobs_make_one_finding)
{
    struct snapshot *snapshot = unit_snapshot();
    add_node(snapshot, "g1", "l40s", 2, "");
    add_node(snapshot, "c1", NULL, 0, "");
    for (int id = 1; id <= 5000; id++)
        add_job(snapshot, id, "g1")->claims_no_gpu = true;
    const struct findings findings = diagnose_gpu(snapshot).findings;
    assert_int_equal(findings.count, 2);
    assert_int_equal(findings.items[0]->severity, SEVERITY_WARNING);
    assert_holds(unit_message(findings.items[0]), "4999 more jobs");
    assert_int_equal(findings.items[1]->kind, FINDING_GPU_LOGIN_NODE);
}

TEST(a_cpu_job_is_not_blamed_where_every_node_has_gpus)
{
    struct snapshot *snapshot = unit_snapshot();
    add_node(snapshot, "g1", "l40s", 2, "");
    add_job(snapshot, 7, "g1")->claims_no_gpu = true;
    const struct finding *finding = diagnose_gpu(snapshot).findings.items[0];
    assert_int_equal(finding->kind, FINDING_GPU_NOT_REQUESTED);
    assert_int_equal(finding->severity, SEVERITY_INFO);
}

RUN(T(vendor_comes_from_type_then_features), T(a_slice_is_known_by_its_type),
    T(thousands_of_jobs_make_one_finding), T(a_cpu_job_is_not_blamed_where_every_node_has_gpus))
