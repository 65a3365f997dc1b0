/* A job script, as its scheduler and its shell will read it. */
#ifndef HPCHELP_MODEL_SCRIPT_H
#define HPCHELP_MODEL_SCRIPT_H

#include "base/str.h"
#include "base/units.h"

enum dialect { DIALECT_NONE, DIALECT_SLURM, DIALECT_PBS };

/* Bytes of one line's `text`. Lines count from 1, and 0 is no line. */
struct span {
    int64_t line;
    size_t start;
    size_t end;
};

/* Why the scheduler passes over a line that was meant for it. */
enum neglect { NEGLECT_NONE, NEGLECT_LATE, NEGLECT_INDENTED, NEGLECT_MISSPELT };

struct script_line {
    const char *raw; /* as in the file, with its line end; only a patch may show it */
    size_t raw_length;
    const char *text; /* without byte order mark and line end, and with stars for secrets */
    bool has_secret;
    bool is_data;         /* inside a here-document or a quotation */
    enum dialect dialect; /* of the directives on it */
    enum neglect neglect;
    size_t marker_end;  /* what follows #SBATCH or #PBS */
    size_t options_end; /* where a comment on it starts */
};

enum directive_fault {
    FAULT_NONE,
    FAULT_UNKNOWN,
    FAULT_AMBIGUOUS,
    FAULT_ONE_DASH,
    FAULT_EQUALS, /* spaces around it, or one after a short option */
    FAULT_NO_VALUE,
    FAULT_EXTRA_VALUE,
    FAULT_BAD_VALUE,
    FAULT_STRAY,
    FAULT_OPEN_QUOTE,
};

/* One option, or one resource of qsub's -l. Where its meaning is plain in spite of a fault, `name`
 * and `value` are what was meant. */
struct directive {
    enum dialect dialect;
    /* sbatch's long name, also for qsub's counterpart; "select.mem" within a chunk. May be NULL. */
    const char *name;
    const char *value;    /* NULL if it has none */
    const char *written;  /* the option as it stands, without its value */
    const char *variable; /* set if it comes from the environment, and not from a line */
    struct span span;
    struct span value_span;
    enum directive_fault fault;
    bool is_refused;
    bool is_ignored;
    int component; /* of a heterogeneous job */
};

struct script_word {
    const char *text;  /* as written */
    const char *plain; /* without quotes, and with the script's own simple variables filled in */
    struct span span;  /* as far as it is on its first line */
};

struct script_command {
    VEC(struct script_word) words; /* without keywords and redirections */
    size_t program;                /* the first word that is no assignment; may be `count` */
    bool is_background;
    bool is_guarded; /* inside an `if` or a `case`, or chained with || or a test */
};

struct secret {
    struct span span;
    bool is_argument; /* on a command line, and not in a variable or a comment */
};

/* What a job asks for. Texts are NULL and amounts UNKNOWN where nothing says. */
struct job_request {
    const char *partition;
    const char *account;
    const char *qos;
    const char *features;
    const char *node_list;
    const char *array;
    const char *gpu_type;
    int64_t nodes;
    int64_t max_nodes; /* UNKNOWN if the scheduler may spread the tasks */
    int64_t tasks;
    int64_t cpus_per_task;
    int64_t cpus_per_node; /* the least */
    int64_t cpus;
    int64_t memory; /* in all; UNLIMITED for all of each node's */
    int64_t memory_per_node;
    int64_t memory_per_cpu;
    int64_t gpus; /* in all; 0 if none */
    int64_t time;
    bool has_gpus_per_node;
    bool is_exclusive;
};

enum script_encoding { SCRIPT_PLAIN, SCRIPT_BOM, SCRIPT_UTF16 };

struct job_script {
    const char *name;
    bool is_piped;
    enum script_encoding encoding;
    int64_t first_cr; /* these four are lines, or 0 */
    int64_t first_nul;
    int64_t first_command;
    int64_t shebang;
    const char *interpreter; /* "bash"; NULL without a #! line */
    bool is_shell;           /* of the Bourne family, so that `commands` are read */
    VEC(struct script_line) lines;
    enum dialect dialect;
    VEC(struct directive) directives;
    bool is_heterogeneous;
    VEC(struct script_command) commands;
    struct span unclosed; /* where the shell's reading breaks off */
    VEC(struct secret) secrets;
    struct job_request request; /* as the scheduler reads it */
    struct job_request meant;   /* with the directives that it ignores */
};

/* What a script's author needs to be there. */
struct script_path {
    const char *path;
    bool is_missing; /* for certain */
    bool is_folder;
    const char *content; /* of a small regular file that was asked for; else NULL */
};

/* Where scripts would be submitted from. */
struct submitter {
    bool knows_scheduler;     /* the snapshot's scheduler is no mere default */
    const char *folder;       /* may be NULL */
    struct strings variables; /* SBATCH_NAME=value */
    int64_t release;          /* 2205 for Slurm 22.05, once SOURCE_RELEASE has told */
    VEC(struct script_path) paths;
};

/* Replaces a span; the text may hold newlines. */
struct script_edit {
    struct span span;
    const char *text; /* NULL removes the whole line */
};

struct script_edits {
    struct script_edit *items;
    size_t count;
};

/* What a finding adds when it is about a script. */
struct script_mark {
    const struct job_script *script;
    const char *code; /* the finding's, or that of the site's rule */
    struct span span;
    const char *replacement;   /* the corrected line; may be NULL */
    struct script_edits edits; /* for a patch; none unless the correction is mechanical */
};

/* One of the site's own rules. From `commands` to `folders` it holds shell patterns. */
struct script_rule {
    const char *code;
    const char *severity;
    const char *answer;
    struct strings commands;
    struct strings arguments;
    struct strings except;
    struct strings unless;
    struct strings folders;
    struct strings languages;
    struct strings messages; /* one for each language */
    const char *message;     /* the one to show */
};

/* "" for a line that it does not have. */
const char *script_text(const struct job_script *script, int64_t line);
/* The line after those of `edits` that are for it; NULL if one removes it. Of two that overlap,
 * the one that starts first is made. */
const char *script_edit(struct arena *arena, const struct job_script *script, int64_t line,
                        const struct script_edits *edits);
/* Whether the directive has a say in the job, or would have if it were not ignored. */
bool script_heeds(const struct job_script *script, const struct directive *directive);
/* The last such directive with that name, or NULL. */
const struct directive *script_find(const struct job_script *script, const char *name);
/* The name of the command's program without its folder; "" if it has none. */
const char *script_program(const struct script_command *command);
/* Whether one of the space-separated shell `patterns` matches all of `text`, which may be NULL. */
bool script_matches(const char *patterns, const char *text);

#endif
