#include "kb/question.h"

#include "kb/literal.h"
#include "kb/weights.h"

#include <string.h>

/* What may stand just before a job's name, without accents. */
static const char *const job_words[] = {
    "job",    "jobu",  "jobid", "trabajo", "trabalho", "tarefa", "tache",
    "calcul", "uloha", "ulohu", "ulohy",   "ジョブ",   NULL,
};

/* Japanese politeness. The phrasings are terse, so it would look rare and telling. Longest first.
 */
static const char *const courtesies[] = {
    "を教えてください", "教えてください", "が知りたい", "を知りたい", "を教えて",
    "教えて",           "てください",     "どうすれば", "どうしたら", "どうやって",
    "どのように",       "いいですか",     "よいですか", "でしょうか", "ようです",
    "のですが",         "んですが",       "ですか",     "です",       "方法",
};

static const char *without_courtesies(struct arena *arena, const char *question)
{
    char *plain = arena_strdup(arena, question);
    for (size_t i = 0; i < COUNT_OF(courtesies); i++)
        for (char *at = plain; (at = strstr(at, courtesies[i]));)
            memset(at, ' ', strlen(courtesies[i]));
    return plain;
}

static bool is_known(struct db *db, const struct word *word)
{
    return word->script != SCRIPT_ALPHABET ||
           weights_add(db, arena_printf(db->arena, "_%s_", word->text), 0, NULL, 0).answers;
}

bool question_is_path(const char *chunk)
{
    const char *dot = strchr(chunk, '.');
    return strpbrk(chunk, "/_") || (dot && dot[1] >= 'a' && dot[1] <= 'z');
}

/* Such as train_v2, run3, /data/x or "final". */
static bool looks_like_name(const char *chunk)
{
    return question_is_path(chunk) || strpbrk(chunk, "0123456789@\"`");
}

/* Whether what follows "job" is a name as a whole, unlike OUT_OF_MEMORY, an option or a path. */
static bool is_job_name(struct db *db, const char *chunk, const struct words *words)
{
    VEC_EACH (word, words)
        if (word->script != SCRIPT_ALPHABET)
            return false;
    return looks_like_name(chunk) && *chunk != '-' && !strpbrk(chunk, "/=:") &&
           !literal_is_listed(db, terms_skeleton(db->arena, words));
}

struct words question_words(struct db *db, const char *question)
{
    struct words kept = {0};
    const struct strings chunks =
        str_split(db->arena, without_courtesies(db->arena, question), " \t\n");
    bool follows_job = false;
    VEC_EACH (chunk, &chunks) {
        const struct words words = terms_words(db->arena, *chunk);
        if (follows_job && is_job_name(db, *chunk, &words)) {
            follows_job = false;
            continue;
        }
        const bool is_name = follows_job || looks_like_name(*chunk);
        bool dropped = false;
        VEC_EACH (word, &words) {
            const bool drop = (is_name || follows_job) && !is_known(db, word);
            word->joined &= !dropped;
            if (!drop)
                *VEC_ADD(db->arena, &kept) = *word;
            dropped = drop;
            follows_job = str_listed(job_words, word->text);
        }
    }
    return kept;
}
