/* The line that the system log keeps of a question without a good answer. */
#ifndef HPCHELP_READ_GAP_LINE_H
#define HPCHELP_READ_GAP_LINE_H

#include "base/arena.h"

enum gap_kind {
    GAP_NONE,     /* no answer was found */
    GAP_UNSURE,   /* candidates were offered */
    GAP_REJECTED, /* the user said that the answer did not help */
    GAP_KIND_COUNT,
};
extern const char *const gap_kind_names[];

struct gap {
    enum gap_kind kind;
    const char *lang;
    const char *answer; /* the one rejected, or the first candidate; may be NULL */
    const char *question;
};

enum gap_reading { GAP_LINE_READ, GAP_LINE_FOREIGN, GAP_LINE_NEWER, GAP_LINE_DAMAGED };

/* One printable line, without a newline, that fits a classic syslog packet. */
const char *gap_line_write(struct arena *arena, const struct gap *gap);
/* Reads it from a line of syslog or of journalctl, as text or JSON. Anyone can write such a line,
 * so the texts come back printable and bounded. */
enum gap_reading gap_line_read(struct arena *arena, const char *line, struct gap *gap);

#endif
