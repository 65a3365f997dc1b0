/* What a short message does in a conversation, told from the words of the packs' chat.yaml. */
#ifndef HPCHELP_CHAT_UTTERANCE_H
#define HPCHELP_CHAT_UTTERANCE_H

#include "base/map.h"
#include "model/chat.h"

/* Words that lead to an answer when they are said of the job in question: "kill it". */
struct job_action {
    const char *answer;
    const char *lang;
    const char *words;
};

struct vocabulary {
    VEC(struct job_action) actions;
    struct map phrases;       /* from a phrase's units to its meanings */
    struct strings wildcards; /* the keys of `phrases` that start or end with a star */
    struct map examples;      /* from a language to its questions, one a line */
    struct map job_words;     /* from a language to its usual word for "job" */
};

struct utterance {
    const char *lang;
    bool is_short;  /* one short line; if not, nothing below is filled */
    unsigned cues;  /* BITs of enum cue */
    unsigned firm;  /* those of them that are a whole phrase, or set off by punctuation */
    bool continues; /* it opens with "and", or in Japanese closes with the like */
    bool corrects;  /* it says "I meant", or opens with a rejection; it then continues too */
    enum cue reply; /* the CUE_YES or CUE_NO that opens it, else CUE_COUNT */
    struct strings content; /* the words that are no cue */
    const char *units;      /* all of it, as utterance_units gives it */
    const char *rest;       /* folded, without the greeting, rejection or "and" that opens it */
};

struct vocabulary vocabulary_load(struct arena *arena, const struct chat_files *files);

/* Reads `text` as a message in `lang`. */
struct utterance utterance_read(struct arena *arena, const struct vocabulary *vocabulary,
                                const char *text, const char *lang);
/* The cue that the whole message is, such as CUE_THANKS or CUE_MORE; CUE_COUNT if it is none. */
enum cue utterance_act(const struct utterance *utterance);
/* Words without case and accents, and Japanese characters, each between spaces. */
const char *utterance_units(struct arena *arena, const char *text);
/* Whether `text` holds one of a list of phrases in the form of chat.yaml. */
bool utterance_holds(struct arena *arena, const char *text, const char *phrases);

#endif
