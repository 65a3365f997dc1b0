/* The facts that are tables: partitions, file systems and nodes. */
#ifndef HPCHELP_REPORT_TABLES_H
#define HPCHELP_REPORT_TABLES_H

#include "report/facts.h"
#include "report/page.h"

/* Prints the table for the fact `name`, without its empty columns. False if it is no table. */
bool tables_print(struct page *page, const struct facts *facts, const char *name);

#endif
