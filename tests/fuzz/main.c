/* One fuzzer for all targets: HPCHELP_FUZZ names the one to run. */
#include "fuzz/fuzz.h"

#include "ask/session.h"
#include "kb/documents.h"
#include "report/document.h"
#include "report/html.h"
#include "report/markdown.h"
#include "report/resolve.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct {
    const char *name;
    target_fn *run;
} targets[] = {
    {"slurm", fuzz_slurm},       {"pbs", fuzz_pbs},           {"quota", fuzz_quota},
    {"gpu", fuzz_gpu},           {"ssh", fuzz_ssh},           {"script", fuzz_script},
    {"log", fuzz_log},           {"mail", fuzz_mail},         {"question", fuzz_question},
    {"chat", fuzz_chat},         {"startup", fuzz_startup},   {"secrets", fuzz_secrets},
    {"site", fuzz_site},         {"answer", fuzz_answer},     {"words", fuzz_words},
    {"markdown", fuzz_markdown}, {"rst", fuzz_rst},           {"html", fuzz_html},
    {"text", fuzz_text},         {"doc", fuzz_doc},           {"snapshot", fuzz_snapshot},
    {"notices", fuzz_notices},   {"settings", fuzz_settings}, {"banner", fuzz_banner},
    {"web", fuzz_web},
};

static target_fn *target;
static struct session session;
static struct arena lasting;
static struct patterns patterns;

void fuzz_require(bool holds, const char *what, const char *text)
{
    struct arena arena = {0};
    if (holds)
        return;
    fprintf(stderr, "finding: %s: %s\n", what, unicode_printable(&arena, text));
    abort();
}

void fuzz_require_printable(const char *text)
{
    const int32_t length = text ? (int32_t)strlen(text) : 0;
    for (int32_t i = 0; i < length;) {
        const char *at = text + i;
        UChar32 c = 0;
        U8_NEXT(text, i, length, c);
        const bool is_control = (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c <= 0x9F);
        const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        fuzz_require(!is_control && !reorders, "not printable, from here", at);
    }
}

/* The dictionary and the seeds plant these commands. */
static void require_quoted(const char *command)
{
    bool is_inside = false;
    for (const char *at = command; *at; at++) {
        fuzz_require(is_inside || (!str_after(at, ";evil") && !str_after(at, "$(evil")),
                     "a fix is not quoted", command);
        if (!is_inside && *at == '\\' && at[1])
            at++;
        else if (*at == '\'')
            is_inside = !is_inside;
    }
}

void fuzz_report(const struct session *reported)
{
    const struct report *report = &reported->report;
    const bool is_patch = report->layout == LAYOUT_PATCH; /* it keeps the script's encoding */
    if (report->error.kind == ERROR_NONE && !is_patch)
        fuzz_require_printable(report_terminal(report, (struct terminal){60, false}));
    fuzz_require_printable(report_json(report));
    if (!is_patch)
        fuzz_require_printable(report->text);
    else
        fuzz_require(!strchr(report->text, '\033') && !strstr(report->text, "\xE2\x80\xAE"),
                     "a patch holds a control character", report->text);
    VEC_EACH (finding, &report->diagnosis.findings)
        VEC_EACH (fix, &(*finding)->fixes)
            require_quoted(fix->command);
}

struct session *fuzz_session(const struct input *input, const char *scheduler)
{
    static const char *const languages[] = {"en", "es", "pt", "sk", "fr", "ja"};
    const struct options options = {.lang = languages[input->length % COUNT_OF(languages)],
                                    .scheduler = scheduler,
                                    .is_hurried = true};
    fuzz_require(session_start(&session, input->arena, &options) == 0 &&
                     session_open(&session) == 0,
                 "no session", session.report.error.detail);
    session.settings.logs_gaps = false;
    session.snapshot.now = 1800000000;
    session.snapshot.host = "login1";
    if (!patterns.count) {
        struct kb kb;
        struct library library = {0};
        kb_open(&lasting, session.kb.path, &kb, &(struct error){0});
        documents_read_keys(&kb.db, &library);
        patterns = patterns_of(&lasting, &library);
        kb_close(&kb);
    }
    session.snapshot.patterns = patterns;
    return &session;
}

void fuzz_render(const struct input *input, const struct doc *doc, bool is_page)
{
    struct arena *arena = input->arena;
    const char *stored = doc_encode(arena, doc);
    doc = doc_decode(arena, stored);
    fuzz_require(doc, "a stored tree is refused", stored);
    const struct catalog catalog = {.arena = arena, .lang = "en"};
    struct snapshot snapshot = {.arena = arena, .user = "alice", .host = "login1"};
    site_load(arena, NULL, NULL, NULL, &snapshot.site);
    struct facts facts = facts_of(&catalog, &snapshot);
    facts.is_foreign = is_page;
    struct page page = page_new(arena, 40, false);
    document_print_doc(&page, &facts, doc);
    struct doc *group = doc_add(arena, NULL, DOC_GROUP);
    resolve_block(&facts, doc, group);
    html_blocks(&page.out, group, NULL);
    markdown_blocks(&page.out, group);
    fuzz_require_printable(buf_text(&page.out));
}

const char *fuzz_file(const struct input *input)
{
    static int fd = -1;
    fd = fd < 0 ? memfd_create("input", 0) : fd;
    fuzz_require(ftruncate(fd, 0) == 0 &&
                     pwrite(fd, input->bytes, input->length, 0) == (ssize_t)input->length,
                 "no file", "");
    return arena_printf(input->arena, "/proc/self/fd/%d", fd);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (str_eq(getenv("HPCHELP_FUZZ"), targets[i].name))
            target = targets[i].run;
    for (size_t i = 0; i < COUNT_OF(targets) && !target; i++)
        puts(targets[i].name);
    if (!target)
        exit(0);
    setenv("HOME", "/home/alice", 1);
    setenv("USER", "alice", 1);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const char *bytes = arena_copy(&arena, (const char *)data, size);
    const char *text = encoding_decode(&arena, bytes, size, NULL);
    fuzz_set_replies(NULL);
    target(&(struct input){&arena, bytes, size, text ? text : ""});
    if (session.arena)
        session_close(&session);
    session.arena = NULL;
    arena_release(&arena);
    return 0;
}
