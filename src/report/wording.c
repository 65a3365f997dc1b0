#include "report/wording.h"

#include "text/message.h"
#include "text/unicode.h"

enum { BAD_INPUT = 2, BAD_INDEX = 3, MAX_DETAIL_WIDTH = 120 };

static const struct error_type errors[] = {
    [ERROR_FILE] = {"file", BAD_INPUT, N_("Cannot use {detail}"), NULL},
    [ERROR_UNKNOWN_OPTION] = {"unknown-option", BAD_INPUT, N_("Unknown option `{detail}`."),
                              N_("Did you mean `{hint}`?")},
    [ERROR_MISSING_VALUE] = {"missing-value", BAD_INPUT, N_("Option `{detail}` needs a value."),
                             NULL},
    [ERROR_BAD_VALUE] = {"bad-value", BAD_INPUT, N_("Not a valid value: `{detail}`."),
                         N_("Choose from: {hint}.")},
    [ERROR_USAGE] = {"usage", BAD_INPUT, N_("Usage: `{detail}`"), NULL},
    [ERROR_NOT_IN_RELEASE] = {"not-in-release", BAD_INPUT,
                              N_("`{detail}` is not part of this release of hpchelp."), NULL},
    [ERROR_EMPTY_QUESTION] =
        {"empty-question", BAD_INPUT,
         N_("The question is empty. Try: `hpchelp \"why is my job waiting?\"`"), NULL},
    [ERROR_QUESTION_TOO_LONG] = {"question-too-long", BAD_INPUT,
                                 N_("The question is longer than {detail} bytes. Paste only the "
                                    "lines with the error."),
                                 NULL},
    [ERROR_UNKNOWN_LANGUAGE] = {"unknown-language", BAD_INPUT, N_("Unknown language `{detail}`."),
                                N_("Choose from: {hint}.")},
    [ERROR_UNKNOWN_ANSWER] = {"unknown-answer", BAD_INPUT, N_("There is no answer `{detail}`."),
                              N_("Did you mean `{hint}`?")},
    [ERROR_UNKNOWN_AREA] = {"unknown-area", BAD_INPUT, N_("There is no area `{detail}`."),
                            N_("Choose from: {hint}.")},
    [ERROR_UNKNOWN_JOB] = {"unknown-job", BAD_INPUT,
                           N_("The scheduler knows no job `{detail}` that you may see."), NULL},
    [ERROR_UNKNOWN_PROBE] = {"unknown-probe", BAD_INPUT, N_("There is no check `{detail}`."),
                             N_("Choose from: {hint}.")},
    [ERROR_NOT_A_LOG] =
        {"binary-input", BAD_INPUT,
         N_("`{detail}` is binary data, not a text log. If it is compressed, unpack it first."),
         NULL},
    [ERROR_NOT_A_TICKET] =
        {"binary-input", BAD_INPUT,
         N_("`{detail}` is binary data. Save the ticket as text or as an `.eml` file."), NULL},
    [ERROR_EMPTY_TICKET] = {"empty-ticket", BAD_INPUT, N_("The ticket `{detail}` is empty."), NULL},
    [ERROR_INPUT_HANGS] = {"input-hangs", BAD_INPUT,
                           N_("The file system of `{detail}` did not reply in time."), NULL},
    [ERROR_ENDLESS_INPUT] = {"endless-input", BAD_INPUT,
                             N_("The input did not end, so hpchelp stopped reading. Save the "
                                "output to a file and run `hpchelp explain` on that file."),
                             NULL},
    [ERROR_SNAPSHOT_DAMAGED] = {"snapshot-damaged", BAD_INPUT,
                                N_("Not a usable snapshot ({detail})."), NULL},
    [ERROR_SNAPSHOT_NEWER] =
        {"snapshot-newer", BAD_INPUT,
         N_("The snapshot {detail} was written by a newer hpchelp, in a format version that this "
            "one does not know. Upgrade this one to read it."),
         NULL},
    [ERROR_NO_MAIL] = {"no-mail", BAD_INPUT,
                       N_("Nothing was sent: hpchelp cannot send mail here ({detail}). Paste the "
                          "text into a message to support."),
                       NULL},
    [ERROR_NOT_SENT] = {"not-sent", BAD_INDEX, N_("The ticket could not be sent ({detail})."),
                        N_("Its text is kept in `{hint}`.")},
    [ERROR_INDEX_MISSING] = {"index-missing", BAD_INDEX,
                             N_("Cannot open the index ({detail}). Check `--db` and `HPCHELP_DB`, "
                                "or tell support."),
                             NULL},
    [ERROR_INDEX_DAMAGED] = {"index-damaged", BAD_INDEX,
                             N_("The index is damaged ({detail}). Staff can make a new one with "
                                "`hpchelp-admin build PACK`."),
                             NULL},
    [ERROR_INDEX_NEWER] = {"index-newer", BAD_INDEX,
                           N_("The index {detail} was built by a newer hpchelp. Staff need to "
                              "upgrade this one."),
                           NULL},
};

/* What is said of a probe that gave nothing. Probes with the same words share one line. */
static const struct {
    const char *unavailable;
    const char *timeout;
    const char *failed;
} troubles[PROBE_COUNT] = {
#define SCHEDULER_TROUBLES                                                                     \
    {                                                                                          \
        N_("Nothing live was checked: this machine has no scheduler to ask."),                 \
            N_("The scheduler did not reply in time, so what depends on it was not checked."), \
            N_("The scheduler gave no usable reply, so what depends on it was not checked.")   \
    }
    [PROBE_JOBS] = SCHEDULER_TROUBLES,
    [PROBE_PARTITIONS] = SCHEDULER_TROUBLES,
    [PROBE_ACCOUNTING] =
        {N_("Job accounting is not available here, so older jobs were not checked."),
         N_("The accounting database did not reply in time."),
         N_("The accounting database gave no usable reply.")},

    [PROBE_GPU] = {N_("GPUs were not checked: this machine has no scheduler and no GPU tool."),
                   N_("The GPU tool did not reply in time, so the GPUs here were not checked."),
                   N_("The GPU tool gave no usable reply, so the GPUs here were not checked.")},

    [PROBE_QUOTA] = {N_("Quotas were not checked: the home directory was not found."),
                     N_("A file system or its quota tool did not reply in time, so not every "
                        "quota is known."),
                     N_("A file system or its quota tool gave no usable reply, so not every "
                        "quota is known.")},

    [PROBE_ENVIRONMENT] = {NULL, N_("Part of the environment was not checked in time."),
                           N_("Part of the environment could not be checked.")},
    [PROBE_HTTP] = {N_("Nothing was contacted: your centre lists no address under `http_check`."),
                    N_("Not every address replied in time."),
                    N_("The addresses could not be checked.")},

#define SSH_TROUBLES                                                           \
    {                                                                          \
        N_("Nothing was tested: this machine has no `ssh`."),                  \
            N_("A host did not reply in time, so the test was not finished."), \
            N_("The test could not be made.")                                  \
    }
    [PROBE_SSH] = SSH_TROUBLES,
    [PROBE_COPY_BACK] = SSH_TROUBLES,
};

const struct error_type *wording_error_type(enum error_kind kind)
{
    return &errors[kind];
}

struct line wording_error(const struct catalog *catalog, const struct error *error)
{
    const struct error_type *type = &errors[error->kind];
    struct line line =
        message_line(catalog, STYLE_PLAIN, SAY(type->source, TEXT("detail", error->detail)));
    if (error->hint && type->hint_source) {
        const struct line hint =
            message_line(catalog, STYLE_PLAIN, SAY(type->hint_source, TEXT("hint", error->hint)));
        line_continue(&line, &hint);
    }
    return line;
}

struct line wording_sentences(const struct catalog *catalog, const struct finding *finding,
                              size_t first, size_t end)
{
    struct line line = line_new(catalog->arena);
    for (size_t i = first; i < end && i < finding->sentences.count; i++) {
        const struct line sentence =
            message_line(catalog, STYLE_PLAIN, finding->sentences.items[i]);
        line_continue(&line, &sentence);
    }
    return line;
}

static const char *trouble_of(const struct snapshot *snapshot, const struct fetch *fetch)
{
    const bool is_scheduler = fetch->probe <= PROBE_PARTITIONS;
    const bool is_pbs_history =
        fetch->probe == PROBE_ACCOUNTING && snapshot->scheduler == SCHEDULER_PBS;
    const char *source = NULL;
    if (fetch->status == STATUS_OFF)
        source = N_("Your centre has switched off the `{name}` check.");
    else if (fetch->status == STATUS_UNRECORDED && fetch->source == SOURCE_LOG)
        source = N_("A job's log was not recorded in the snapshot, so it was not checked.");
    else if (fetch->status == STATUS_UNRECORDED)
        source = N_("What the `{name}` check needs here was not recorded in the snapshot.");
    else if (fetch->status == STATUS_UNAVAILABLE && is_scheduler && snapshot->unsupported)
        source = N_("The scheduler was not asked, so what depends on it was not checked.");
    else if (is_pbs_history && fetch->status == STATUS_UNAVAILABLE)
        source = N_("PBS's history is not available here, so ended jobs were not checked.");
    else if (is_pbs_history && fetch->status > STATUS_OK)
        source = N_("PBS gave no usable reply in time about ended jobs.");
    else if (fetch->status > STATUS_OK && fetch->source == SOURCE_LOG)
        source = N_("A job's log could not be read in time, so it was not checked.");
    else if (fetch->status == STATUS_UNAVAILABLE)
        source = troubles[fetch->probe].unavailable;
    else if (fetch->status == STATUS_TIMEOUT)
        source = troubles[fetch->probe].timeout;
    else if (fetch->status == STATUS_FAILED)
        source = troubles[fetch->probe].failed;
    return source;
}

struct line wording_probe(const struct catalog *catalog, const struct snapshot *snapshot,
                          enum probe probe)
{
    const struct fetch *fetch = snapshot_probe(snapshot, probe);
    const char *source = fetch ? trouble_of(snapshot, fetch) : NULL;
    if (!source)
        return line_new(catalog->arena);
    struct line line =
        message_line(catalog, STYLE_PLAIN, SAY(source, TEXT("name", probe_names[probe])));
    if (fetch->status == STATUS_FAILED && fetch->detail)
        line_add(&line, STYLE_FAINT,
                 arena_printf(catalog->arena, " (%s)",
                              unicode_shorten(catalog->arena, fetch->detail, MAX_DETAIL_WIDTH)));
    return line;
}

struct lines wording_unchecked(const struct catalog *catalog, const struct snapshot *snapshot)
{
    struct lines lines = {0};
    struct strings said = {0};
    bool has_scheduler = true;
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        const struct fetch *fetch = snapshot_probe(snapshot, probe);
        const char *source = fetch ? trouble_of(snapshot, fetch) : NULL;
        /* That there is no accounting goes without saying where there is no scheduler. */
        const bool is_missing = fetch && fetch->status == STATUS_UNAVAILABLE;
        if (!source || (is_missing && probe == PROBE_ACCOUNTING && !has_scheduler) ||
            (strings_has(&said, source) && fetch->status != STATUS_OFF &&
             fetch->status != STATUS_UNRECORDED))
            continue;
        has_scheduler &= !(is_missing && probe == PROBE_JOBS);
        strings_add(catalog->arena, &said, source);
        *VEC_ADD(catalog->arena, &lines) = wording_probe(catalog, snapshot, probe);
    }
    return lines;
}
