/* A finding cut down to one line of the login banner. */
#ifndef HPCHELP_MODEL_HINT_H
#define HPCHELP_MODEL_HINT_H

#include "model/finding.h"

/* Within one severity, hints are shown in this order. */
enum hint_topic { HINT_QUOTA, HINT_STUCK, HINT_FAILED, HINT_GPU, HINT_MAINTENANCE, HINT_TOPICS };

struct hint {
    enum hint_topic topic;
    struct finding finding; /* only its kind, severity, answer, job, end and sentences */
    const char *command;    /* that tells more */
    int64_t checked;        /* when it was last seen to be true */
    int64_t expires;
};

struct hints {
    struct hint *items;
    size_t count;
};

#endif
