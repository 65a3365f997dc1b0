#include "support/unit.h"

TEST(host_lists)
{
    const char *list = "cpu[01-04,07],gpu1,r[1-2]n[8-11]";
    static const char *const inside[] = {"cpu01", "cpu04", "cpu07", "gpu1", "r2n9", "r1n10"};
    static const char *const outside[] = {"cpu05", "cpu1", "cpu001", "gpu",
                                          "gpu10", "r3n9", "07",     ""};
    for (size_t i = 0; i < COUNT_OF(inside); i++)
        assert_true(host_list_has(list, inside[i]));
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        assert_false(host_list_has(list, outside[i]));
    assert_false(host_list_has(NULL, "cpu01"));
    assert_false(host_list_has("cpu[01", "cpu01"));
}

TEST(waiting_array_tasks)
{
    struct job job = job_named("7_[1,4-10:3,20-5000%2]");
    job.family = job.number = "7";
    assert_int_equal(job_task_count(&job), 1 + 3 + 4981);
    assert_true(job_has_id(&job, "7") && job_has_id(&job, "7_7") && job_has_id(&job, "7_5000"));
    assert_false(job_has_id(&job, "7_5") || job_has_id(&job, "77") || job_has_id(&job, "7_5001"));
}

TEST(the_form_of_an_id)
{
    assert_true(job_id_is_valid("7") && job_id_is_valid("7_3") && job_id_is_valid("7+1"));
    assert_false(job_id_is_valid("") || job_id_is_valid("7_") || job_id_is_valid("7,8") ||
                 job_id_is_valid("-7") || job_id_is_valid("12345678901"));
}

RUN(T(host_lists), T(waiting_array_tasks), T(the_form_of_an_id))
