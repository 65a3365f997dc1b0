#include "cli/typed.h"

#include "ask/collect.h"
#include "kb/documents.h"
#include "read/shell_token.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { JOBS_FRESH_MS = 10 * 1000 };

enum operand {
    OPERAND_ANY,
    OPERAND_ID,
    OPERAND_AREA,
    OPERAND_JOB,
    OPERAND_FILE,
    OPERAND_PROBE,
    OPERAND_LANG,
    OPERAND_SWITCH
};

/* A command that is not listed gets job ids, files and answer ids by the look of the word. */
static const struct {
    const char *command;
    enum operand operand;
} operands[] = {
    {"show", OPERAND_ID},        {"topics", OPERAND_AREA}, {"job", OPERAND_JOB},
    {"ticket", OPERAND_JOB},     {"check", OPERAND_FILE},  {"explain", OPERAND_FILE},
    {"reply", OPERAND_FILE},     {"lang", OPERAND_LANG},   {"doctor", OPERAND_PROBE},
    {"history", OPERAND_SWITCH},
};

static void add_word(struct arena *arena, struct strings *words, const char *written)
{
    const char *word = shell_literal(arena, written, getenv("HOME"));
    glob_t found = {0};
    if (strchr(written, '*') && !strpbrk(written, "'\"\\") &&
        glob(written, GLOB_TILDE, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            strings_add(arena, words, arena_strdup(arena, found.gl_pathv[i]));
    } else {
        strings_add(arena, words, word ? word : written);
    }
    globfree(&found);
}

struct strings typed_words(struct arena *arena, const char *line)
{
    const struct strings commands = arguments_commands(arena);
    const char *first = str_until(arena, line, " \t");
    const bool is_named = str_eq(first, "hpchelp");
    struct strings words = {0};
    if (strchr(line, '\n') || !(is_named || str_after(first, "--") || str_eq(first, "-h") ||
                                str_eq(first, "history") || strings_has(&commands, first)))
        return words;
    struct shell_scanner scanner = {.arena = arena, .at = line + (is_named ? strlen(first) : 0)};
    const char *start = scanner.at;
    for (struct shell_token token; (token = shell_scan(&scanner)).kind != SHELL_END;) {
        if (token.kind != SHELL_WORD) /* an apostrophe or a bracket in plain words */
            return str_split(arena, start, " \t");
        add_word(arena, &words, token.text);
    }
    return words.count ? words : strings_of(arena, (const char *const[]){"help", NULL});
}

static enum operand operand_of(const char *command, const char *word)
{
    if (strpbrk(word, "/~") || *word == '.')
        return OPERAND_FILE;
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (str_eq(operands[i].command, command))
            return operands[i].operand;
    return isdigit((unsigned char)*word) ? OPERAND_JOB : *word ? OPERAND_ID : OPERAND_ANY;
}

static void refresh_jobs(struct typed_memory *memory, struct session *session)
{
    collect(session, &(struct inquiry){.probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING)});
    arena_release(&memory->arena);
    memory->jobs = (struct strings){0};
    memory->jobs_asked_at = run_clock_ms();
    const struct jobs *const lists[] = {&session->snapshot.jobs, &session->snapshot.accounted};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        VEC_EACH (job, lists[i]) {
            const char *id = job_shown_id(job);
            if (job_id_is_valid(id) || pbs_id_is_valid(id))
                strings_add(&memory->arena, &memory->jobs, arena_strdup(&memory->arena, id));
        }
    }
}

static struct strings from_session(struct typed_memory *memory, struct session *session,
                                   enum operand operand)
{
    struct strings words = {0};
    if (operand == OPERAND_LANG)
        return session->languages;
    if (operand == OPERAND_JOB) {
        if (!memory->jobs_asked_at || run_clock_ms() - memory->jobs_asked_at > JOBS_FRESH_MS)
            refresh_jobs(memory, session);
        return memory->jobs;
    }
    const struct strings ids = documents_ids(&session->kb.db);
    VEC_EACH (id, &ids) {
        struct answer answer;
        if (operand == OPERAND_ID && kb_is_visible(&session->kb, *id))
            strings_add(session->arena, &words, *id);
        else if (operand == OPERAND_AREA && kb_answer(&session->kb, *id, "en", NULL, &answer))
            strings_add_new(session->arena, &words, answer.area);
    }
    return words;
}

struct completions typed_complete(void *context, struct arena *arena, const char *before,
                                  const char *word)
{
    struct typed_memory *memory = context;
    const struct strings words = str_split(arena, before, " \t\"");
    const size_t at = words.count && str_eq(words.items[0], "hpchelp");
    const enum operand operand = operand_of(at < words.count ? words.items[at] : NULL, word);
    struct completions found = {.wants_files = operand == OPERAND_FILE};
    if (at == words.count && operand != OPERAND_JOB) {
        found.words = arguments_commands(arena);
        strings_add(arena, &found.words, "history");
        strings_add(arena, &found.words, "quit");
        VEC_EACH (name, &found.words)
            if (str_after(*name, word))
                return found;
    }
    if (operand == OPERAND_PROBE) {
        found.words = strings_of(arena, probe_names);
    } else if (operand == OPERAND_SWITCH) {
        found.words = strings_of(arena, (const char *const[]){"on", "off", "clear", NULL});
    } else if (operand != OPERAND_ANY && operand != OPERAND_FILE) {
        struct session session;
        if (session_start(&session, arena, &memory->options) == 0 && session_open(&session) == 0)
            found.words = from_session(memory, &session, operand);
        session_close(&session);
    }
    return found;
}
