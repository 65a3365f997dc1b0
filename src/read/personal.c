#include "read/personal.h"

#include "base/buf.h"

#include <ctype.h>
#include <string.h>

static const char stand_in[] = "<user>";
static const char *const home_parents[] = {"/home/", "/users/", "/user/", "\\users\\", "/homes/"};

static size_t name_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || (at[length] && strchr("._+-", at[length])))
        length++;
    return length;
}

/* The length of the longest entry that `at` starts with, as a whole word. */
static size_t listed_length(const struct strings *list, const char *at)
{
    size_t longest = 0;
    VEC_EACH (entry, list) {
        const size_t length = *entry ? strlen(*entry) : 0;
        if (length > 1 && length > longest && strncasecmp(at, *entry, length) == 0 &&
            !isalpha((unsigned char)at[length]))
            longest = length;
    }
    return longest;
}

static bool follows_home_parent(const char *text, const char *at)
{
    for (size_t i = 0; i < COUNT_OF(home_parents); i++) {
        const size_t length = strlen(home_parents[i]);
        if ((size_t)(at - text) >= length && strncasecmp(at - length, home_parents[i], length) == 0)
            return true;
    }
    return false;
}

static const char *replace(struct arena *arena, const char *text, const struct person *person,
                           bool hides_anybody)
{
    struct buf clean = {.arena = arena};
    for (const char *at = text; *at;) {
        const bool starts_word = at == text || !isalpha((unsigned char)at[-1]);
        const size_t home = listed_length(&person->homes, at);
        size_t name = starts_word && hides_anybody ? name_length(at) : 0;
        if (!name || (at[name] != '@' && !follows_home_parent(text, at)))
            name = starts_word ? listed_length(&person->names, at) : 0;
        if (home || name)
            buf_puts(&clean, home ? "~" : stand_in);
        else
            buf_putc(&clean, *at);
        at += home ? home : name ? name : 1;
    }
    return buf_text(&clean);
}

const char *personal_rename(struct arena *arena, const char *text, const struct person *person)
{
    return replace(arena, text, person, false);
}

const char *personal_remove(struct arena *arena, const char *text, const struct person *person)
{
    return replace(arena, text, person, true);
}
