/* Text cut into words, and words into the terms that are searched. */
#ifndef HPCHELP_TEXT_TERMS_H
#define HPCHELP_TEXT_TERMS_H

#include "base/str.h"

enum script { SCRIPT_NONE, SCRIPT_ALPHABET, SCRIPT_HIRAGANA, SCRIPT_KATAKANA, SCRIPT_KANJI };

/* A run of letters and digits in one script, case-folded. */
struct word {
    const char *text; /* without accents */
    const char *accented;
    enum script script;
    bool joined; /* nothing stands between it and the word before */
};

struct words {
    struct word *items;
    size_t count;
};

struct term {
    const char *text;
    double share; /* of a word: a long one has many terms, and each counts for less */
    bool is_pair; /* or a concept: no piece of a word */
};

struct terms {
    struct term *items;
    size_t count;
};

struct words terms_words(struct arena *arena, const char *text);
/* The words, each between spaces, so that strstr finds one text in another whatever their case,
 * accents and punctuation. */
const char *terms_skeleton(struct arena *arena, const struct words *words);
/* Appends the terms of word `index`: the word and its pieces of four characters, which absorb
 * inflection and typing errors; for Japanese, pairs of characters and single kanji. */
void terms_of_word(struct arena *arena, const struct words *words, size_t index,
                   struct strings *terms);
/* The terms of every word of `text`. */
struct strings terms_of_text(struct arena *arena, const char *text);
/* Each term of the words once, and each pair of neighbouring words, cut to their beginnings. */
struct terms terms_distinct(struct arena *arena, const struct words *words);
/* The root of the sum of their squared shares. */
double terms_length(const struct terms *terms);
bool terms_is_number(const char *text);

#endif
