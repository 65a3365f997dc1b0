#include "diagnose/diagnosis.h"

#include "text/unicode.h"

enum { MAX_NAME_WIDTH = 32 };

bool diagnosis_need(struct diagnosis *d, enum source source, const char *key)
{
    const struct fetch *fetch = snapshot_fetch(d->snapshot, source, key);
    if (!fetch && !diagnosis_awaits(d, source, key))
        *VEC_ADD(d->arena, &d->needs) = (struct need){source, key};
    return fetch && fetch->status == STATUS_OK;
}

bool diagnosis_awaits(const struct diagnosis *d, enum source source, const char *key)
{
    VEC_EACH (need, &d->needs)
        if (need->source == source && (!key || str_eq(need->key, key)))
            return true;
    const struct fetch *fetch = snapshot_fetch(d->snapshot, source, key);
    return fetch && fetch->status == STATUS_PENDING;
}

bool diagnosis_wants(const struct diagnosis *d, enum finding_kind kind)
{
    const struct finding_type *type = finding_type(kind);
    return d->inquiry.subjects & BIT(type->subject) || str_eq(d->inquiry.answer, type->answer);
}

struct finding *diagnosis_add(struct diagnosis *d, enum finding_kind kind, const struct job *job,
                              const struct phrase *sentence)
{
    struct finding *finding = arena_alloc(d->arena, sizeof *finding);
    *finding = (struct finding){.kind = kind,
                                .severity = finding_type(kind)->severity,
                                .answer = finding_type(kind)->answer,
                                .job = job ? job_shown_id(job) : NULL};
    diagnosis_say(d, finding, sentence);
    *VEC_ADD(d->arena, &d->findings) = finding;
    return finding;
}

void diagnosis_say(struct diagnosis *d, struct finding *finding, const struct phrase *sentence)
{
    *VEC_ADD(d->arena, &finding->sentences) = phrase_keep(d->arena, sentence);
}

void diagnosis_fix(struct diagnosis *d, struct finding *finding, const struct phrase *lead,
                   const char *command)
{
    if (str_eq(unicode_printable(d->arena, command), command))
        *VEC_ADD(d->arena, &finding->fixes) = (struct fix){phrase_keep(d->arena, lead), command};
}

void diagnosis_refer_to_staff(struct diagnosis *d, struct finding *finding)
{
    const char *address = site_support(&d->snapshot->site);
    diagnosis_say(d, finding,
                  address ? SAY("Ask support at {address}.", TEXT("address", address))
                          : SAY("Ask your centre's support."));
}

bool diagnosis_is_pbs(const struct diagnosis *d)
{
    return d->snapshot->scheduler == SCHEDULER_PBS;
}

void diagnosis_summarise(struct diagnosis *d, enum probe probe, const struct phrase *summary)
{
    d->summaries[probe] = phrase_keep(d->arena, summary);
}

struct value diagnosis_job(const struct diagnosis *d, const struct job *job)
{
    if (!job->name)
        return TEXT("job", job_shown_id(job));
    const char *name = unicode_shorten(d->arena, job->name, MAX_NAME_WIDTH);
    return TEXT("job", arena_printf(d->arena, "%s (%s)", job_shown_id(job), name));
}
