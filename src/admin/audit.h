/* Holding a site's pack and pages against the cluster. Each part adds to the reader's problems. */
#ifndef HPCHELP_ADMIN_AUDIT_H
#define HPCHELP_ADMIN_AUDIT_H

#include "ask/session.h"
#include "pack/source.h"

struct audit {
    struct reader *reader;
    struct session *session; /* on an index of `library` */
    const struct library *library;
    const char *pack;
    bool is_live; /* the snapshot holds the cluster's partitions and nodes */
};

/* What site.yaml says of partitions, limits and nodes. */
void audit_facts(const struct audit *audit);
/* The example scripts, commands, tables and `hpchelp show` ids of the site's texts and pages. */
void audit_texts(const struct audit *audit);
/* The pack's questions.tsv, if it has one. */
void audit_questions(const struct audit *audit);

/* For audit_texts. `where` names the text. */
void audit_example(const struct audit *audit, const char *where, const char *code);
/* Whether the pack gives that partition or type of GPU to another of its clusters. */
bool audit_is_elsewhere(const struct audit *audit, const char *name);
/* Whether `words`, such as a path and a title, name another of its clusters and not this one. */
bool audit_names_another(const struct audit *audit, const char *words);

#endif
