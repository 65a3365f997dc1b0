/* A reply is one line for each number and text, then the body. */
#include "web/reply.h"

#include <string.h>

void web_reply_write(struct arena *arena, const struct web_reply *reply, FILE *out)
{
    fprintf(out, "%lld\n%d\n%d\n%zu\n", (long long)reply->status, reply->is_too_large,
            reply->is_modified_now, reply->length);
    const char *const texts[] = {reply->failure, reply->type, reply->location, reply->etag,
                                 reply->modified};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *line = arena_strdup(arena, texts[i] ? texts[i] : "");
        for (char *at = line; *at; at++)
            if ((unsigned char)*at < ' ' || *at == '\x7f')
                *at = ' ';
        fprintf(out, "%s\n", line);
    }
    if (reply->length)
        fwrite(reply->body, 1, reply->length, out);
    fflush(out);
}

bool web_reply_read(struct arena *arena, const char **cursor, const char *end,
                    struct web_reply *reply)
{
    enum { STATUS, TOO_LARGE, MODIFIED_NOW, LENGTH, NUMBER_COUNT };
    int64_t numbers[NUMBER_COUNT];
    const char *at = *cursor;
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        if (!str_scan_number(&at, &numbers[i]) || *at++ != '\n')
            return false;
    struct web_reply read = {.status = numbers[STATUS],
                             .is_too_large = numbers[TOO_LARGE],
                             .is_modified_now = numbers[MODIFIED_NOW],
                             .length = (size_t)numbers[LENGTH]};
    const char **const texts[] = {&read.failure, &read.type, &read.location, &read.etag,
                                  &read.modified};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const size_t length = strcspn(at, "\n");
        if (!at[length])
            return false;
        *texts[i] = length ? arena_copy(arena, at, length) : NULL;
        at += length + 1;
    }
    if (read.length > (size_t)(end - at))
        return false;
    read.body = at;
    *reply = read;
    *cursor = at + read.length;
    return true;
}

const char *web_reply_problem(struct arena *arena, const struct web_reply *reply)
{
    static const struct {
        int status;
        const char *meaning;
    } meanings[] = {
        {401, "a login is needed"},
        {403, "forbidden"},
        {404, "not found"},
        {407, "the proxy wants a login"},
        {410, "gone"},
        {429, "too many requests"},
        {500, "server error"},
        {502, "bad gateway"},
        {503, "service unavailable"},
        {504, "gateway timeout"},
    };
    if (reply->failure || reply->status == WEB_OK)
        return reply->failure;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].status == reply->status)
            return arena_printf(arena, "HTTP %d, %s", meanings[i].status, meanings[i].meaning);
    return arena_printf(arena, "HTTP %lld", (long long)reply->status);
}
