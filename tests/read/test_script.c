#include "support/unit.h"

#include "read/r_workers.h"
#include "read/sbatch.h"
#include "read/script.h"

static struct job_script script_of(const char *text)
{
    struct job_script script = {.name = "job.sh"};
    assert_true(
        script_read(arena, text, strlen(text), DIALECT_SLURM, &(struct strings){0}, &script));
    return script;
}

TEST(times_differ_between_the_schedulers)
{
    static const struct {
        const char *text;
        int64_t slurm;
        int64_t pbs;
    } vectors[] = {
        {"48", 48 * MINUTE, 48},
        {"48:00", 48 * MINUTE, 48 * MINUTE},
        {"0:30", MINUTE, 30},
        {"100:00:00", 100 * HOUR, 100 * HOUR},
        {"1-2", DAY + 2 * HOUR, UNKNOWN},
        {"1:0:0:0", UNKNOWN, DAY},
        {"0", UNLIMITED, 0},
        {"2h", UNKNOWN, UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        assert_int_equal(sbatch_time(vectors[i].text), vectors[i].slurm);
        assert_int_equal(qsub_time(vectors[i].text), vectors[i].pbs);
    }
}

TEST(chunks_add_up_across_a_continued_line)
{
    const struct job_request job =
        script_of("#PBS -l select=2:ncpus=8:mpiprocs=4:mem=2gb+\\\n1:ncpus=2:ngpus=1\n").request;
    assert_int_equal(job.nodes, 3);
    assert_int_equal(job.cpus, 18);
    assert_int_equal(job.tasks, 9);
    assert_int_equal(job.memory, 4 * GIB);
    assert_int_equal(job.gpus, 1);
}

TEST(an_ignored_directive_counts_only_as_meant)
{
    const struct job_script script = script_of("#!/bin/bash\n #SBATCH -c 4\nx\n#SBATCH -G 2\n");
    assert_int_equal(script.request.cpus, 1);
    assert_int_equal(script.request.gpus, 0);
    assert_int_equal(script.meant.cpus, 4);
    assert_int_equal(script.meant.gpus, 2);
}

TEST(r_workers_are_counted_only_when_plain)
{
    assert_int_equal(r_workers_read(arena, "plan(multisession, workers = 8L)").count, 8);
    assert_int_equal(r_workers_read(arena, "n = parallel::detectCores() - 1\nmakeCluster(n)").count,
                     UNLIMITED);
    assert_int_equal(r_workers_read(arena, "makeCluster(min(4, detectCores()))").count, 0);
    assert_int_equal(r_workers_read(arena, "n <- 8\nn <- cpus()\nmakeCluster(n)").count, 0);
}

RUN(T(times_differ_between_the_schedulers), T(chunks_add_up_across_a_continued_line),
    T(an_ignored_directive_counts_only_as_meant), T(r_workers_are_counted_only_when_plain))
