/* Home and the pack's file systems: which quotas hold there, and what is not known. */
#include "diagnose/quota.h"

#include "text/unicode.h"

enum { MAX_DETAIL_WIDTH = 160 };

/* A volume that replied, and what has been found on it. */
struct visit {
    const struct spot *spot;
    const struct volume *volume;
    bool is_repeated;      /* its quotas are those of an earlier one */
    struct finding *first; /* of its quotas; NULL if it has none with a limit */
    struct shortage worst; /* the one that gets the advice */
};

struct judged {
    const struct quota *quota;
    const char *device;
};

struct survey {
    struct diagnosis *d;
    VEC(struct visit) visits;
    VEC(struct judged) judged;
    struct strings unreached;
    struct strings figures; /* "/home/alice 18%" */
};

static bool has_limit(const struct quota *quota)
{
    return gauge_limit(&quota->gauges[METRIC_SPACE]) != UNLIMITED ||
           gauge_limit(&quota->gauges[METRIC_FILES]) != UNLIMITED;
}

static void quote(struct diagnosis *d, struct finding *finding, const struct fetch *fetch)
{
    if (!fetch || !fetch->detail)
        return;
    finding->evidence = fetch->detail;
    diagnosis_say(d, finding,
                  SAY("The reply was: `{reply}`",
                      TEXT("reply", unicode_shorten(d->arena, fetch->detail, MAX_DETAIL_WIDTH))));
}

static void report_unreached(struct survey *s, const struct spot *spot, const struct volume *volume)
{
    struct diagnosis *d = s->d;
    const struct fetch *fetch = snapshot_fetch(d->snapshot, SOURCE_VOLUME, spot->pattern);
    const struct value path = TEXT("path", volume->path);
    /* Where home is missing, the probe's status says so. */
    if (strings_has(&s->unreached, volume->path) ||
        (spot->is_home && fetch->status == STATUS_UNAVAILABLE))
        return;
    strings_add(d->arena, &s->unreached, volume->path);
    struct finding *finding = NULL;
    if (fetch->status == STATUS_UNAVAILABLE)
        finding = diagnosis_add(d, FINDING_QUOTA_UNKNOWN, NULL,
                                SAY("The quota on {path} is not known.", path));
    else if (fetch->status == STATUS_TIMEOUT)
        finding = diagnosis_add(d, FINDING_FILESYSTEM_UNREACHABLE, NULL,
                                SAY("{path} did not reply in time, so its quota is not known. Its "
                                    "file system may be slow or down.",
                                    path));
    else
        finding = diagnosis_add(d, FINDING_FILESYSTEM_UNREACHABLE, NULL,
                                SAY("{path} cannot be reached, so its quota is not known.", path));
    quote(d, finding, fetch);
}

static bool have_same_quotas(const struct volume *a, const struct volume *b)
{
    const bool is_by_folder =
        a->tool == TOOL_LUSTRE || a->tool == TOOL_GPFS || a->tool == TOOL_CEPH;
    return str_eq(a->real_path, b->real_path) ||
           (a->tool == b->tool && !is_by_folder && str_eq(a->mount, b->mount));
}

static void visit_spot(struct survey *s, const struct spot *spot)
{
    const bool is_reached = diagnosis_need(s->d, SOURCE_VOLUME, spot->pattern);
    const struct volume *volume = storage_volume(&s->d->snapshot->storage, spot->pattern);
    if (volume && !is_reached && !diagnosis_awaits(s->d, SOURCE_VOLUME, spot->pattern))
        report_unreached(s, spot, volume);
    if (!volume || !is_reached)
        return;
    struct visit visit = {.spot = spot, .volume = volume};
    VEC_EACH (earlier, &s->visits) {
        if (str_eq(earlier->volume->real_path, volume->real_path))
            return;
        visit.is_repeated |= have_same_quotas(earlier->volume, volume);
    }
    if (!visit.is_repeated)
        diagnosis_need(s->d, SOURCE_QUOTA, spot->pattern);
    *VEC_ADD(s->d->arena, &s->visits) = visit;
}

static bool is_new(struct survey *s, const struct quota *quota, const char *device)
{
    VEC_EACH (it, &s->judged) {
        const struct quota *old = it->quota;
        if (old->owner == quota->owner && str_eq(old->name, quota->name) &&
            str_eq(old->where, quota->where) && str_eq(old->pool, quota->pool) &&
            (quota->where || str_eq(it->device, device)) &&
            old->gauges[METRIC_SPACE].hard == quota->gauges[METRIC_SPACE].hard)
            return false;
    }
    *VEC_ADD(s->d->arena, &s->judged) = (struct judged){quota, device};
    return true;
}

static void note_shortage(struct visit *visit, struct shortage shortage)
{
    const struct finding *worst = visit->worst.finding;
    if (shortage.finding && shortage.finding->severity < (worst ? worst->severity : SEVERITY_INFO))
        visit->worst = shortage;
}

/* `visit` is NULL for a quota that holds on none of the volumes. */
static void judge(struct survey *s, struct visit *visit, const struct quota *quota,
                  const char *where, const char *device)
{
    if (!has_limit(quota))
        return;
    if (!is_new(s, quota, device)) {
        if (visit && !visit->first)
            visit->is_repeated = true;
        return;
    }
    const struct shortage shortage = quota_judge(s->d, quota, where);
    const int64_t space = gauge_percent(&quota->gauges[METRIC_SPACE]);
    const int64_t files = gauge_percent(&quota->gauges[METRIC_FILES]);
    const long long percent = space > files ? space : files;
    if (quota->owner != OWNER_USER && quota->owner != OWNER_FOLDER)
        where = arena_printf(s->d->arena, "%s (%s)", where, quota->name);
    strings_add(s->d->arena, &s->figures,
                shortage.finding->kind == FINDING_QUOTA_UNKNOWN
                    ? arena_printf(s->d->arena, "%s ?", where)
                    : arena_printf(s->d->arena, "%s %lld%%", where, percent));
    if (visit) {
        visit->first = visit->first ? visit->first : shortage.finding;
        note_shortage(visit, shortage);
    }
}

/* Judges the quotas that a volume's tool gave: either those that hold on it, or the others. */
static void judge_live(struct survey *s, struct visit *visit, bool others)
{
    const struct volume *volume = visit->volume;
    VEC_EACH (quota, &s->d->snapshot->storage.quotas) {
        if (!str_eq(quota->pattern, volume->pattern))
            continue;
        const bool is_placed = quota->fileset && volume->fileset;
        const bool is_other =
            is_placed ? !str_eq(quota->fileset, volume->fileset) : quota->is_elsewhere;
        const bool is_own_name = quota->where && (is_other || !is_placed);
        if (is_other == others)
            judge(s, others ? NULL : visit, quota, is_own_name ? quota->where : volume->path,
                  volume->device);
    }
}

static bool has_live_limit(const struct survey *s, const struct visit *visit, bool of_user)
{
    VEC_EACH (quota, &s->d->snapshot->storage.quotas)
        if (str_eq(quota->pattern, visit->volume->pattern) && has_limit(quota) &&
            !quota->is_elsewhere && (quota->owner == OWNER_USER) == of_user)
            return true;
    return false;
}

/* A quota from a file gives way to a live one on the same volume. */
static void judge_recorded(struct survey *s, const struct quota *quota)
{
    struct visit *home = NULL;
    VEC_EACH (visit, &s->visits)
        if (!home && (storage_is_under(visit->volume->real_path, quota->where) ||
                      str_eq(visit->volume->path, quota->where)))
            home = visit;
    if (!home || !has_live_limit(s, home, quota->owner == OWNER_USER))
        judge(s, home, quota, quota->where, NULL);
}

/* Lustre, CephFS and ZFS show a folder's quota as the size of the file system. */
static bool is_capacity_told(const struct survey *s, const struct visit *visit)
{
    const struct volume *volume = visit->volume;
    const int64_t size = volume->capacity[METRIC_SPACE].hard;
    for (const struct visit *earlier = s->visits.items; earlier < visit; earlier++) {
        const int64_t gap = earlier->volume->capacity[METRIC_SPACE].hard - size;
        if (str_eq(earlier->volume->mount, volume->mount) && gap <= size / 100 &&
            -gap <= size / 100)
            return true;
    }
    VEC_EACH (quota, &s->d->snapshot->storage.quotas) {
        const struct gauge *space = &quota->gauges[METRIC_SPACE];
        if (str_eq(quota->pattern, volume->pattern) && quota->owner > OWNER_GROUP &&
            size != UNLIMITED && size >= gauge_limit(space) &&
            size <= (space->used > gauge_limit(space) ? space->used : gauge_limit(space)))
            return true;
    }
    return false;
}

static void say_own_use(struct diagnosis *d, struct finding *finding, const struct volume *volume)
{
    VEC_EACH (quota, &d->snapshot->storage.quotas) {
        const struct gauge *space = &quota->gauges[METRIC_SPACE];
        if (str_eq(quota->pattern, volume->pattern) && quota->owner == OWNER_USER &&
            !quota->fileset && !quota->pool && !quota->is_elsewhere && space->used != UNKNOWN &&
            !space->is_partial) {
            diagnosis_say(d, finding,
                          SAY("Space: {used}, with no limit.", SIZE("used", space->used)));
            return;
        }
    }
}

static struct finding *report_no_quota(struct survey *s, const struct visit *visit,
                                       const struct fetch *fetch)
{
    struct diagnosis *d = s->d;
    const struct volume *volume = visit->volume;
    const struct value path = TEXT("path", volume->path);
    struct finding *finding = fetch->status == STATUS_OK
                                  ? diagnosis_add(d, FINDING_QUOTA_NONE, NULL,
                                                  SAY("No quota is reported on {path}.", path))
                                  : diagnosis_add(d, FINDING_QUOTA_UNKNOWN, NULL,
                                                  SAY("The quota on {path} is not known.", path));
    say_own_use(d, finding, volume);
    if (visit->spot->stated_quota != UNKNOWN)
        diagnosis_say(
            d, finding,
            SAY("Your centre states a quota of {size}.", SIZE("size", visit->spot->stated_quota)));
    quota_say_free(d, finding, volume);
    finding->evidence = fetch->detail;
    if (s->figures.count && fetch->status != STATUS_OK)
        strings_add(d->arena, &s->figures, arena_printf(d->arena, "%s ?", volume->path));
    return finding;
}

static void conclude(struct survey *s, struct visit *visit)
{
    struct diagnosis *d = s->d;
    const struct fetch *fetch = snapshot_fetch(d->snapshot, SOURCE_QUOTA, visit->spot->pattern);
    if (!visit->first && !visit->is_repeated && fetch)
        visit->first = report_no_quota(s, visit, fetch);
    if (visit->first && visit->volume->has_unread_quota)
        diagnosis_say(d, visit->first, SAY("A group or project quota there could not be read."));
    if (!is_capacity_told(s, visit))
        note_shortage(visit, quota_judge_capacity(d, visit->volume));
    if (visit->worst.finding)
        quota_advise(d, visit->worst, visit->volume, visit->spot->is_home);
}

static void summarise(const struct survey *s)
{
    struct diagnosis *d = s->d;
    if (s->figures.count) {
        /* TRANSLATORS: {list} is like "/home/alice 18%, /scratch/alice 40%". */
        diagnosis_summarise(
            d, PROBE_QUOTA,
            SAY("Quota in use: {list}.", TEXT("list", strings_join(d->arena, &s->figures, ", "))));
    } else if (s->visits.count) {
        diagnosis_summarise(d, PROBE_QUOTA,
                            SAY("No quota was found, so only free space was checked."));
    }
}

/* Above an answer that is not about room on disk, only trouble is worth a line. */
static void drop_calm_findings(struct diagnosis *d, size_t first)
{
    static const char *const about_room[] = {"disk-quota", "free-disk-space", NULL};
    if (!d->inquiry.answer || str_listed(about_room, d->inquiry.answer))
        return;
    size_t kept = first;
    for (size_t i = first; i < d->findings.count; i++)
        if (d->findings.items[i]->severity != SEVERITY_INFO)
            d->findings.items[kept++] = d->findings.items[i];
    d->findings.count = kept;
}

void check_quota(struct diagnosis *d)
{
    const size_t first = d->findings.count;
    const struct spots spots = storage_spots(d->arena, &d->snapshot->site);
    struct survey s = {.d = d};
    VEC_EACH (file, &d->snapshot->site.quota_files)
        diagnosis_need(d, SOURCE_QUOTA_FILE, *file);
    VEC_EACH (spot, &spots)
        visit_spot(&s, spot);
    VEC_EACH (visit, &s.visits)
        judge_live(&s, visit, false);
    VEC_EACH (visit, &s.visits)
        judge_live(&s, visit, true);
    VEC_EACH (quota, &d->snapshot->storage.quotas)
        if (!quota->pattern)
            judge_recorded(&s, quota);
    VEC_EACH (visit, &s.visits)
        conclude(&s, visit);
    summarise(&s);
    drop_calm_findings(d, first);
}
