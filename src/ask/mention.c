#include "ask/mention.h"

#include "model/job.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { MIN_BARE_DIGITS = 4, MIN_DIGITS_BEFORE_WORD = 3, CONTEXT_BYTES = 48 };

/* What may stand between the word for "job" and its id. */
static const char *const fillers[] = {"id", "n", "no",    "nº",   "num", "numero", "number",
                                      "nr", "c", "cislo", "番号", "の",  NULL};
static const char *const units[] = {"k",   "m",   "g",    "t",   "kb",   "mb", "gb",
                                    "tb",  "mib", "gib",  "mo",  "go",   "h",  "s",
                                    "min", "gpu", "gpus", "cpu", "cpus", NULL};
/* Japanese counters: 時間, 分, 秒, 日, 個, 本, 件, 回, 台, コア, ノード. */
static const char *const counters[] = {"時", "分", "秒", "日",   "個",    "本",
                                       "件", "回", "台", "コア", "ノード"};

static bool follows_job_word(struct arena *arena, const char *text, const char *number,
                             const struct strings *job_words)
{
    const char *from = number - text > CONTEXT_BYTES ? number - CONTEXT_BYTES : text;
    const char *end = number;
    while (end > from && strchr(" #=:", end[-1]))
        end--;
    if (end > from && strchr(",;", end[-1]))
        return false;
    const struct words words = terms_words(arena, arena_copy(arena, from, (size_t)(end - from)));
    size_t at = words.count;
    while (at > 0 && str_listed(fillers, words.items[at - 1].text))
        at--;
    return at > 0 && strings_has(job_words, words.items[at - 1].text);
}

static bool is_quantity(struct arena *arena, const char *after)
{
    after += strspn(after, " ");
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        if (str_after(after, counters[i]))
            return true;
    return *after == '%' || str_listed(units, str_until(arena, after, " ,.;?!)"));
}

/* Whether the number is a word of its own: not part of 3.11, 12:00, gpu01, --mem=4000 or a path. */
static bool stands_alone(const char *text, const char *start, const char *end, bool is_named)
{
    const bool after_digit_and_mark =
        start - text >= 2 && isdigit((unsigned char)start[-2]) && strchr(".,:", start[-1]);
    const bool is_attached =
        start > text && (isalnum((unsigned char)start[-1]) || strchr("-=/_.", start[-1]));
    if (after_digit_and_mark || (is_attached && !is_named) || isalnum((unsigned char)*end))
        return false;
    return !*end || !strchr(".,:-/", *end) || !isdigit((unsigned char)end[1]);
}

struct mentions mention_find(struct arena *arena, const char *question,
                             const struct strings *job_words)
{
    struct mentions certain = {0};
    struct mentions possible = {0};
    const char *text = unicode_fold(arena, question);
    for (const char *start = text, *end = NULL; (start = strpbrk(start, "0123456789"));
         start = end) {
        const size_t digits = strspn(start, "0123456789");
        end = start + digits;
        if ((*end == '_' || *end == '+') && isdigit((unsigned char)end[1]))
            end += 1 + strspn(end + 1, "0123456789");
        const char *id = arena_copy(arena, start, (size_t)(end - start));
        const bool is_named = follows_job_word(arena, text, start, job_words);
        const bool is_log_name = start - text >= 6 && str_after(start - 6, "slurm-");
        if (!job_id_is_valid(id) || *id == '0' || is_quantity(arena, end) ||
            !stands_alone(text, start, end, is_named || is_log_name))
            continue;
        /* "job 48 hours" and "úloha 2 dni" name no job, so a short number must exist to count. */
        if (is_log_name || (is_named && digits >= MIN_DIGITS_BEFORE_WORD))
            *VEC_ADD(arena, &certain) = (struct mention){id, true};
        else if (is_named || digits >= MIN_BARE_DIGITS)
            *VEC_ADD(arena, &possible) = (struct mention){id, false};
    }
    VEC_EACH (mention, &possible)
        *VEC_ADD(arena, &certain) = *mention;
    return certain;
}

/* Not the end of a file's name, and not the next sentence's first word after "job 48.". */
static bool is_server(struct arena *arena, const char *text)
{
    static const char *const extensions[] = {"txt",   "log",   "out", "err", "dat",
                                             "csv",   "pbs",   "tar", "zip", "json",
                                             "fastq", "fasta", "bam", "png", NULL};
    const char *label =
        arena_copy(arena, text, strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-"));
    return isalpha((unsigned char)*label) && strlen(label) > 2 && !str_listed(extensions, label);
}

const char *mention_find_pbs(struct arena *arena, const char *question)
{
    const char *text = unicode_fold(arena, question);
    for (const char *start = text, *end = NULL; (start = strpbrk(start, "0123456789"));
         start = end) {
        end = start + strspn(start, "0123456789");
        const char *close = *end == '[' ? end + 1 + strspn(end + 1, "0123456789") : NULL;
        const bool is_array = close && *close == ']';
        const bool is_attached =
            start > text && (isalnum((unsigned char)start[-1]) || strchr("-_.", start[-1]));
        end = is_array ? close + 1 : end;
        if (!is_attached && (is_array || (*end == '.' && is_server(arena, end + 1))))
            return arena_copy(arena, start, (size_t)(end - start));
    }
    return NULL;
}
