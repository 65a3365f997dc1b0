/* Durations and sizes as schedulers and people write them. */
#ifndef HPCHELP_BASE_UNITS_H
#define HPCHELP_BASE_UNITS_H

#include "base/arena.h"

#include <stdint.h>

/* Every amount is an int64_t that may be one of these. */
#define UNKNOWN INT64_C(-1)
#define UNLIMITED INT64_MAX

#define MINUTE INT64_C(60)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define KIB INT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define TIB (1024 * GIB)

/* Digits, or UNLIMITED for that word. Anything else, and NULL, is UNKNOWN: so too below. */
int64_t units_parse_count(const char *text);
/* Seconds, from M, M:S, H:M:S, D-H, D-H:M or D-H:M:S. A fraction of a second is dropped. */
int64_t units_parse_clock(const char *text);
/* Seconds, from "90 min", "24h", "2 days", "1d 12h", H:M:S or D-H:M:S. Forms whose meaning
 * depends on the scheduler, a bare number and 48:00, are UNKNOWN. */
int64_t units_parse_duration(const char *text);
/* Bytes, from "16G", "1.5 TB" or "512MiB", in powers of 1024. A bare number counts `unit` bytes
 * each, and is UNKNOWN if `unit` is 0. */
int64_t units_parse_size(const char *text, int64_t unit);
/* a * b, stopping at UNLIMITED; UNKNOWN if either is. */
int64_t units_multiply(int64_t a, int64_t b);

/* [D-]HH:MM:SS, for a command line. */
const char *units_clock(struct arena *arena, int64_t seconds);
/* "4G" or "1500M", rounded up, for a command line. */
const char *units_size_option(struct arena *arena, int64_t bytes);

#endif
