#include "support/unit.h"

/* Alice's home, on a file system with `free` bytes left of `size`. */
static struct snapshot *home_with(int64_t size, int64_t free)
{
    struct snapshot *snapshot = unit_snapshot();
    struct volume *volume = arena_alloc(arena, sizeof *volume);
    *volume = (struct volume){.pattern = "~",
                              .path = "/home/alice",
                              .real_path = "/home/alice",
                              .mount = "/home",
                              .device = "fs",
                              .capacity = {gauge_of(size - free), gauge_of(UNKNOWN)}};
    volume->capacity[METRIC_SPACE].hard = size;
    *VEC_ADD(arena, &snapshot->storage.volumes) = volume;
    unit_fetched(snapshot, SOURCE_VOLUME, "~");
    unit_fetched(snapshot, SOURCE_QUOTA, "~");
    return snapshot;
}

static struct diagnosis judge(const struct snapshot *snapshot)
{
    return diagnose(arena, snapshot,
                    &(struct inquiry){.probes = BIT(PROBE_QUOTA), .subjects = ALL_BITS});
}

TEST(each_limit_has_its_edge)
{
    static const struct {
        struct gauge gauge;
        enum finding_kind kind;
    } vectors[] = {
        {{89, 100, 120, UNKNOWN}, FINDING_QUOTA_OK},
        {{90, 100, 120, UNKNOWN}, FINDING_QUOTA_NEARLY_FULL},
        {{100, 100, 120, 0}, FINDING_QUOTA_NEARLY_FULL},
        {{101, 100, 120, UNKNOWN}, FINDING_QUOTA_OVER_SOFT},
        {{101, 100, UNLIMITED, 0}, FINDING_QUOTA_GRACE_EXPIRED},
        {{120, 100, 120, HOUR}, FINDING_QUOTA_FULL},
        {{120, 200, 120, UNKNOWN}, FINDING_QUOTA_FULL},
        {{UNKNOWN, 100, 120, UNKNOWN}, FINDING_QUOTA_UNKNOWN},
        {{10, 100, 120, UNKNOWN, .is_partial = true}, FINDING_QUOTA_UNKNOWN},
        {{120, 100, 120, UNKNOWN, .is_partial = true}, FINDING_QUOTA_FULL},
        {{500, UNLIMITED, UNLIMITED, UNKNOWN}, FINDING_QUOTA_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        struct snapshot *snapshot = home_with(TIB, TIB);
        *VEC_ADD(arena, &snapshot->storage.quotas) =
            (struct quota){.pattern = "~", .gauges = {gauge_of(0), vectors[i].gauge}};
        const struct diagnosis d = judge(snapshot);
        assert_int_equal(d.findings.count, 1);
        assert_int_equal(d.findings.items[0]->kind, vectors[i].kind);
        /* Caches are walked only when room is short. */
        assert_int_equal(d.needs.count, d.findings.items[0]->severity != SEVERITY_INFO);
    }
}

TEST(a_large_file_system_with_terabytes_free_is_no_worry)
{
    assert_int_equal(judge(home_with(1000 * TIB, 50 * TIB)).findings.items[0]->kind,
                     FINDING_QUOTA_NONE);
    const struct finding *finding = judge(home_with(1000 * TIB, TIB)).findings.items[0];
    assert_int_equal(finding->kind, FINDING_FILESYSTEM_NEARLY_FULL);
    assert_holds(unit_message(finding), "not your quota");
}

TEST(a_projects_soft_limit_is_not_a_full_disk)
{
    struct snapshot *snapshot = home_with(10 * GIB, 0);
    *VEC_ADD(arena, &snapshot->storage.quotas) =
        (struct quota){.pattern = "~",
                       .owner = OWNER_PROJECT,
                       .name = "7",
                       .gauges = {{11 * GIB, 10 * GIB, 12 * GIB, DAY}, gauge_of(1)}};
    const struct diagnosis d = judge(snapshot);
    assert_int_equal(d.findings.count, 1);
    assert_int_equal(d.findings.items[0]->kind, FINDING_QUOTA_OVER_SOFT);
}

RUN(T(each_limit_has_its_edge), T(a_large_file_system_with_terabytes_free_is_no_worry),
    T(a_projects_soft_limit_is_not_a_full_disk))
