/* The files of a pack. */
#include "fuzz/fuzz.h"

#include "ask/ask.h"
#include "pack/chat_file.h"
#include "pack/pattern_file.h"
#include "pack/site_file.h"
#include "pack/text_file.h"
#include "read/regex_keys.h"

static void require_printable_problems(const struct reader *reader)
{
    VEC_EACH (problem, &reader->problems)
        fuzz_require_printable(*problem);
}

void fuzz_site(const struct input *input)
{
    static const char *const shown[] = {"time-limit", "scratch", "disk-quota"};
    struct reader reader = {.arena = input->arena};
    const char *json = site_file_read(&reader, fuzz_file(input));
    require_printable_problems(&reader);
    if (!json || reader.problems.count)
        return;
    struct session *session = fuzz_session(input, "slurm");
    fuzz_require(site_load(input->arena, json, NULL, "login1", &session->snapshot.site),
                 "stored facts are refused", json);
    ask_show(session, shown[input->length % COUNT_OF(shown)]);
    fuzz_report(session);
}

void fuzz_answer(const struct input *input)
{
    struct reader reader = {.arena = input->arena};
    struct text text = {0};
    if (text_file_read(&reader, fuzz_file(input), "en", &text) && !reader.problems.count &&
        text.body)
        fuzz_render(input, text.body, false);
    require_printable_problems(&reader);
    text_file_stamped(input->arena, input->text, "source", "0");
}

/* chat.yaml, walk.yaml and patterns.txt */
void fuzz_words(const struct input *input)
{
    struct reader reader = {.arena = input->arena};
    struct library library = {0};
    const char *path = fuzz_file(input);
    chat_file_read(&reader, path, NULL, LAYER_SITE, &library);
    chat_file_read(&reader, path, "job-failed", LAYER_SITE, &library);
    const struct strings patterns = pattern_file_read(&reader, path);
    VEC_EACH (pattern, &patterns)
        regex_keys(input->arena, *pattern);
    require_printable_problems(&reader);
}
