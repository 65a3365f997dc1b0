/* What the fuzz targets share. docs/security.md says how they are run. */
#ifndef HPCHELP_TESTS_FUZZ_H
#define HPCHELP_TESTS_FUZZ_H

#include "model/doc.h"

#include <stdbool.h>

struct session;

/* One run. All of it is released afterwards. */
struct input {
    struct arena *arena;
    const char *bytes; /* followed by a NUL */
    size_t length;
    const char *text; /* decoded as a file would be; "" for binary data */
};

typedef void target_fn(const struct input *input);
/* tools.c */
target_fn fuzz_slurm, fuzz_pbs, fuzz_quota, fuzz_gpu, fuzz_ssh;
/* writings.c */
target_fn fuzz_script, fuzz_log, fuzz_mail, fuzz_question, fuzz_chat, fuzz_startup, fuzz_secrets;
/* packs.c */
target_fn fuzz_site, fuzz_answer, fuzz_words;
/* pages.c */
target_fn fuzz_markdown, fuzz_rst, fuzz_html, fuzz_text, fuzz_doc;
/* stored.c */
target_fn fuzz_snapshot, fuzz_notices, fuzz_settings, fuzz_banner, fuzz_web;

/* Ends the run as a finding unless `holds`. */
void fuzz_require(bool holds, const char *what, const char *text);
/* Valid UTF-8 with no control character but tab and newline, and none that reorders a line. */
void fuzz_require_printable(const char *text);

/* Alice's, on the core index, in a language that the input's length picks. */
struct session *fuzz_session(const struct input *input, const char *scheduler);
/* Prints the report in each form, which must be printable and have its fixes quoted. */
void fuzz_report(const struct session *session);
/* Stores the tree, reads it back and writes it in each form. */
void fuzz_render(const struct input *input, const struct doc *doc, bool is_page);
/* The path of a file in memory that holds the input. */
const char *fuzz_file(const struct input *input);

/* No process is started in a fuzzer. A command gets as its output the part of `text` under the
 * first line "=== WORDS" whose words are all in its command line; after "=!= WORDS" it fails with
 * that part as its complaint. "^" separates fields. With NULL, no command exists. */
void fuzz_set_replies(const char *text);

#endif
