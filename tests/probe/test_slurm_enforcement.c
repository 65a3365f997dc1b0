#include "support/unit.h"

#include "probe/environment.h"

static struct environment parsed(const char *output)
{
    struct snapshot *snapshot = unit_snapshot();
    assert_true(slurm_parse_enforcement(snapshot, NULL, output, NULL));
    return snapshot->environment;
}

TEST(both_releases_parse)
{
    assert_true(parsed(unit_capture("slurm-22.05/scontrol-config.txt")).requires_association);
    assert_true(parsed(unit_capture("slurm-25.11/scontrol-config.txt")).requires_association);
    assert_false(parsed(unit_capture("slurm-25.11/scontrol-config.txt")).hides_associations);
}

TEST(garbage_is_not_taken_for_a_lenient_cluster)
{
    assert_false(parsed("AccountingStorageEnforce = none\n").requires_association);
    assert_false(slurm_parse_enforcement(unit_snapshot(), NULL, "=\nassociations\n", NULL));
}

RUN(T(both_releases_parse), T(garbage_is_not_taken_for_a_lenient_cluster))
