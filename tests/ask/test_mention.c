#include "ask/mention.h"
#include "base/buf.h"
#include "support/unit.h"

TEST(job_ids_are_told_from_other_numbers)
{
    /* "!" marks a certain one. */
    static const char *const vectors[][2] = {
        {"why is job 1234 pending?", "1234!"},
        {"why is 1234 pending", "1234"},
        {"JobID=1234, job #77_3", "1234! 77_3"},
        {"prečo úloha č. 4711 čaká", "4711!"},
        {"ジョブ１２３４が始まらない", "1234!"},
        {"ジョブID 1234_5は？", "1234_5!"},
        {"see slurm-991.out", "991!"},
        {"my job 48 hours later", "48"},
        {"my job asks --mem=4000 and 2000 MB on gpu1234", ""},
        {"job died at 12:3045 with python 3.1234 on 2026-12-25", ""},
        {"ジョブ1000本を投入", ""},
        {"job exit code 137", ""},
        {"my job, 500 of them", ""},
    };
    const struct strings words = str_split(arena, "job jobid uloha ジョブ", " ");
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const struct mentions mentions = mention_find(arena, vectors[i][0], &words);
        struct buf found = {.arena = arena};
        VEC_EACH (mention, &mentions)
            buf_join(&found, " ",
                     arena_printf(arena, "%s%s", mention->id, mention->is_certain ? "!" : ""));
        if (!str_eq(buf_text(&found), vectors[i][1]))
            fail_msg("'%s' gave '%s'", vectors[i][0], buf_text(&found));
    }
}

RUN(T(job_ids_are_told_from_other_numbers))
