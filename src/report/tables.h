/* The facts that are tables: partitions, file systems and nodes. */
#ifndef HPCHELP_REPORT_TABLES_H
#define HPCHELP_REPORT_TABLES_H

#include "report/facts.h"
#include "report/page.h"

struct fact_table {
    struct table table;
    struct line caption; /* may be empty */
};

/* The table for the fact `name`, without its empty columns. Both are false if it is no table. */
bool tables_make(const struct facts *facts, const char *name, struct fact_table *made);
bool tables_print(struct page *page, const struct facts *facts, const char *name);

#endif
