/* What packs say for the chat: the words of conversation, and guided walks. */
#ifndef HPCHELP_MODEL_CHAT_H
#define HPCHELP_MODEL_CHAT_H

#include "base/str.h"

enum { WALK_MAX_STEPS = 32 };

/* What a word or phrase does in a conversation. */
enum cue {
    CUE_GREETING,
    CUE_THANKS,
    CUE_GOODBYE,
    CUE_HELP,
    CUE_STAFF,
    CUE_YES,
    CUE_NO,
    CUE_UNSURE,
    CUE_STOP,
    CUE_WRONG,
    CUE_UNSOLVED,
    CUE_MORE,
    CUE_FIRST,
    CUE_SECOND,
    CUE_THIRD,
    CUE_FOURTH,
    CUE_AND,
    CUE_MEANT,
    CUE_IT,
    CUE_THAT_JOB,
    CUE_JOB,
    CUE_OTHER,
    CUE_PARTITION,
    CUE_ASKING,
    CUE_FILLER,
    CUE_COUNT,
};
extern const char *const cue_names[]; /* the keys of chat.yaml, by enum cue; NULL-terminated */

/* A chat.yaml or a walk.yaml, as JSON with the same keys. A walk's texts are encoded documents. */
struct chat_file {
    const char *answer; /* whose walk it is; "" for the words */
    bool is_site;
    const char *json;
    /* Only when read from a pack: */
    const char *path;
    struct strings languages; /* those in which it has every text */
};

struct chat_files {
    struct chat_file *items;
    size_t count;
};

#endif
