#include "ask/evidence.h"

#include "ask/ask.h"
#include "ask/collect.h"
#include "read/personal.h"
#include "read/secrets.h"
#include "text/unicode.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

enum { MAX_JOBS = 5, MAX_LOGS = 8, MAX_NAMING_WIDTH = 32768 };

static const char *operator_name(struct arena *arena)
{
    const struct passwd *account = getpwuid(getuid());
    return account ? arena_strdup(arena, account->pw_name) : NULL;
}

static bool is_mentioned(const struct mentions *mentions, const char *id)
{
    VEC_EACH (mention, mentions)
        if (str_eq(mention->id, id))
            return true;
    return false;
}

/* Those of the sender's own lines; failing any, those of the mail that is quoted or attached. */
static struct mentions find_jobs(struct session *session, const struct letter *letter)
{
    struct arena *arena = session->arena;
    struct buf attached = {.arena = arena};
    VEC_EACH (attachment, &letter->attachments)
        buf_join(&attached, "\n", attachment->name);
    const char *const texts[] = {
        arena_printf(arena, "%s,\n%s,\n%s", letter->subject, buf_text(&attached), letter->written),
        letter->history};
    struct mentions distinct = {0};
    for (size_t i = 0; i < COUNT_OF(texts) && !distinct.count; i++) {
        const struct mentions all =
            ask_mentions(session, unicode_shorten(arena, texts[i], MAX_NAMING_WIDTH));
        VEC_EACH (mention, &all)
            if (distinct.count < MAX_JOBS && (i == 0 || mention->is_certain) &&
                !is_mentioned(&distinct, mention->id))
                *VEC_ADD(arena, &distinct) = *mention;
    }
    return distinct;
}

static void fetch_missing(struct prober *prober, enum source source,
                          const struct mentions *mentions)
{
    VEC_EACH (mention, mentions)
        if (!snapshot_job(prober->snapshot, mention->id))
            probe_start(prober, source, mention->id);
    while (runner_wait(&prober->runner))
        continue;
}

/* A bare number may be anybody's job by chance, so its owner must be named in the letter. */
static const char *find_owner(struct session *session, const struct snapshot *seen,
                              const struct letter *letter, const struct mentions *mentions)
{
    struct arena *arena = session->arena;
    VEC_EACH (mention, mentions) {
        const struct job *job = snapshot_job(seen, mention->id);
        if (job && job->user &&
            (mention->is_certain || strstr(letter->from, arena_printf(arena, "<%s@", job->user)) ||
             str_after(letter->from, arena_printf(arena, "%s@", job->user))))
            return job->user;
    }
    return NULL;
}

static void tell_of_left_out(struct session *session, const struct snapshot *seen,
                             const struct mention *mention)
{
    const struct fetch *fetch = snapshot_fetch(seen, SOURCE_JOB, mention->id);
    const struct fetch *past = snapshot_fetch(seen, SOURCE_PAST_JOB, mention->id);
    const struct value id = TEXT("detail", mention->id);
    if (snapshot_job(seen, mention->id))
        session_note(session, SAY("Job `{detail}` may be somebody else's, so it is left out. "
                                  "`--user` says who is being helped.",
                                  id));
    else if (mention->is_certain && fetch && fetch->status == STATUS_OK && past &&
             past->status == STATUS_OK)
        session_note(session, SAY("The scheduler knows no job `{detail}` that you may see.", id));
    else if (mention->is_certain)
        session_note(session, SAY("Job `{detail}` was not checked.", id));
}

void evidence_of_jobs(struct session *session, const struct letter *letter,
                      struct findings *findings)
{
    const struct mentions mentions = find_jobs(session, letter);
    if (!mentions.count)
        return;
    /* Whose the jobs are is learnt apart, so that they are then judged as their owner's. */
    struct snapshot seen = session->snapshot;
    struct prober look = prober_new(&seen, &session->settings);
    if (!session->options.no_probe && !session->replay) {
        fetch_missing(&look, SOURCE_JOB, &mentions);
        fetch_missing(&look, SOURCE_PAST_JOB, &mentions);
    }
    const char *named = session->options.user;
    const char *owner = named ? named : find_owner(session, &seen, letter, &mentions);
    session->snapshot.user = owner;
    session->prober = prober_new(&session->snapshot, &session->settings);
    session->prober.runner.deadline = look.runner.deadline;
    bool has_judged = false;
    VEC_EACH (mention, &mentions) {
        const struct job *job = snapshot_job(&seen, mention->id);
        if (!job || !owner || !str_eq(job->user, owner)) {
            tell_of_left_out(session, &seen, mention);
            continue;
        }
        collect(session, &(struct inquiry){.probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING),
                                           .subjects = ALL_BITS,
                                           .job = mention->id});
        VEC_EACH (finding, &session->report.diagnosis.findings)
            if ((*finding)->job)
                *VEC_ADD(session->arena, findings) = *finding;
        has_judged = true;
    }
    session->snapshot.user = named;
    VEC_EACH (fetch, &seen.fetches)
        if (!has_judged)
            *VEC_ADD(session->arena, &session->snapshot.fetches) = *fetch;
}

static bool repeats(const struct findings *findings, const struct finding *finding)
{
    VEC_EACH (other, findings)
        if (str_eq((*other)->answer, finding->answer))
            return true;
    return false;
}

static void judge_log(struct session *session, const char *name, const char *text,
                      struct findings *findings)
{
    if (!*text)
        return;
    /* Before the log is read, since a line that is cut short may no longer show its secret's form.
     */
    text = secrets_strip(session->arena, text);
    const struct given_log log = {name ? name : "log", {.head = text, .head_length = strlen(text)}};
    session->snapshot.given_log = &log;
    collect(session, &(struct inquiry){.subjects = ALL_BITS});
    session->snapshot.given_log = NULL;
    VEC_EACH (found, &session->report.diagnosis.findings) {
        struct finding *finding = *found;
        finding->line = name ? finding->line : 0;
        if (finding->file && finding->answer && finding->kind != FINDING_LOG_UNKNOWN &&
            !repeats(findings, finding))
            *VEC_ADD(session->arena, findings) = finding;
    }
}

void evidence_of_logs(struct session *session, const struct letter *letter,
                      struct findings *findings)
{
    judge_log(session, NULL, letter->written, findings);
    for (size_t i = 0; i < letter->attachments.count && i < MAX_LOGS; i++)
        judge_log(session, letter->attachments.items[i].name, letter->attachments.items[i].text,
                  findings);
}

struct censor {
    struct arena *arena;
    struct person staff;
};

static const char *censored(const struct censor *censor, const char *text)
{
    return text ? personal_rename(censor->arena, secrets_strip(censor->arena, text), &censor->staff)
                : NULL;
}

static const struct phrase *censored_phrase(const struct censor *censor,
                                            const struct phrase *phrase)
{
    if (!phrase)
        return NULL;
    struct phrase *copy = arena_alloc(censor->arena, sizeof *copy);
    VEC(struct value) values = {0};
    for (const struct value *value = phrase->values; value && value->name; value++) {
        struct value kept = *value;
        kept.text = censored(censor, value->text);
        kept.phrase = censored_phrase(censor, value->phrase);
        *VEC_ADD(censor->arena, &values) = kept;
    }
    *VEC_ADD(censor->arena, &values) = (struct value){0};
    *copy = *phrase;
    copy->values = values.items;
    return copy;
}

/* The name matters only in findings on the operator's own job, if a letter names one. */
static struct person operator_in(struct session *session, const struct finding *finding)
{
    struct person person = {0};
    const char *name = operator_name(session->arena);
    const struct job *job = finding->job ? snapshot_job(&session->snapshot, finding->job) : NULL;
    if (job && name && str_eq(job->user, name) && !str_eq(session->options.user, name)) {
        const struct passwd *account = getpwuid(getuid());
        strings_add(session->arena, &person.names, name);
        strings_add(session->arena, &person.homes,
                    account ? arena_strdup(session->arena, account->pw_dir) : NULL);
    }
    return person;
}

void evidence_make_sendable(struct session *session, struct findings *findings)
{
    VEC_EACH (found, findings) {
        struct finding *finding = *found;
        const struct censor censor = {session->arena, operator_in(session, finding)};
        finding->file = censored(&censor, finding->file);
        finding->evidence = censored(&censor, finding->evidence);
        VEC_EACH (sentence, &finding->sentences)
            *sentence = censored_phrase(&censor, *sentence);
        /* A command with a part missing would not work. */
        size_t kept = 0;
        VEC_EACH (fix, &finding->fixes)
            if (str_eq(censored(&censor, fix->command), fix->command))
                finding->fixes.items[kept++] =
                    (struct fix){censored_phrase(&censor, fix->lead), fix->command};
        finding->fixes.count = kept;
    }
}
