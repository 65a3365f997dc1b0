#include "ask/address.h"

#include "model/code.h"
#include "text/unicode.h"

#include <string.h>

/* Without the brackets and punctuation that a sentence or a mail program leaves around it. */
static const char *bare(struct arena *arena, const char *text)
{
    text = unicode_fold(arena, text);
    char *name = arena_strdup(arena, text + strspn(text, " \t\r\n<([\"'`"));
    for (size_t end = strlen(name); end && strchr(" \t\r\n>)]\"'`.,;", name[end - 1]); end--)
        name[end - 1] = '\0';
    return name;
}

static const char *pop(struct strings *segments)
{
    return segments->count ? segments->items[--segments->count] : "";
}

/* Only the end is read, so the address of a moved site or of a copy on disk works too. */
static const char *name_in(struct session *session, const char *address)
{
    struct strings segments =
        str_split(session->arena, str_until(session->arena, address, "?#"), "/");
    const char *name = pop(&segments);
    const char *anchor = str_after(strchr(address, '#'), "#");
    if (str_eq(name, "index.html"))
        name = pop(&segments);
    else if (str_eq(name, "findings.html") && anchor)
        name = anchor;
    const char *lang = pop(&segments);
    if (!session->lang_is_fixed && strings_has(&session->languages, lang))
        session_speak(session, lang);
    return name;
}

static const struct code *find_code(struct session *session, const char *name)
{
    struct codes codes = {0};
    codes_add(session->arena, &session->snapshot.site, &codes);
    return codes_find(&codes, name);
}

const char *address_resolve(struct session *session, const char *text)
{
    const char *name = name_in(session, bare(session->arena, text));
    const struct code *code = kb_is_visible(&session->kb, name) ? NULL : find_code(session, name);
    if (!code || !kb_is_visible(&session->kb, code->answer))
        return name;
    const char *message = code_message(code, session->report.catalog.lang);
    session_note(session,
                 message ? SAY("`{code}`: {message}", TEXT("code", name), TEXT("message", message))
                         : SAY("This answer explains the finding `{code}`.", TEXT("code", name)));
    return code->answer;
}

bool address_is_name(struct session *session, const char *text)
{
    const char *name = bare(session->arena, text);
    if (strpbrk(name, " \t\n"))
        return false;
    const bool is_like_id = *name != '-' && strchr(name, '-') &&
                            !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")];
    return is_like_id || strstr(name, "://") || kb_is_visible(&session->kb, name) ||
           find_code(session, name);
}
