#include "web/address.h"

#include "base/buf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The byte that the %XX at `at` stands for, or 0. */
static unsigned char escaped_at(const char *at)
{
    if (at[0] != '%' || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
        return 0;
    return (unsigned char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
}

char *address_unescape(struct arena *arena, const char *text)
{
    struct buf plain = {.arena = arena};
    for (; *text; text += escaped_at(text) ? 3 : 1)
        buf_putc(&plain, (char)(escaped_at(text) ? escaped_at(text) : *text));
    return buf_text(&plain);
}

const char *address_escape(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};
    while (*text) {
        const unsigned char escaped = escaped_at(text);
        const unsigned char byte = escaped ? escaped : (unsigned char)*text;
        if (isalnum(byte) || strchr(escaped ? "-._~" : "-._~!$&'()*+,;=:@/?#", byte))
            buf_putc(&out, (char)byte);
        else
            buf_printf(&out, "%%%02X", byte);
        text += escaped ? 3 : 1;
    }
    return buf_text(&out);
}

static const char *without_dots(struct arena *arena, const char *path)
{
    struct buf out = {.arena = arena};
    while (*path) {
        const size_t length = 1 + strcspn(path + 1, "/");
        const bool is_up = length == 3 && str_after(path, "/..");
        const bool is_dots = is_up || (length == 2 && path[1] == '.');
        const char *parent = strrchr(buf_text(&out), '/');
        if (is_up && parent)
            buf_truncate(&out, (size_t)(parent - out.bytes));
        if (!is_dots)
            buf_add(&out, path, length);
        path += length;
        if (is_dots && !*path)
            buf_putc(&out, '/');
    }
    return out.length ? buf_text(&out) : "/";
}

static bool read_authority(struct arena *arena, char *authority, struct address *address)
{
    char *at = strrchr(authority, '@');
    char *host = at ? at + 1 : authority;
    address->login = arena_copy(arena, authority, (size_t)(host - authority));
    const char *usual_port = address->is_secure ? ":443" : ":80";
    if (str_ends(host, usual_port))
        host[strlen(host) - strlen(usual_port)] = '\0';
    for (char *letter = host; *letter; letter++) {
        const unsigned char byte = (unsigned char)*letter;
        if (isascii(byte) && !isalnum(byte) && !strchr("-._:[]", byte))
            return false;
        *letter = (char)tolower(byte);
    }
    address->host = host;
    return *host && *host != ':' && !strpbrk(address->login, "\\ \t\r\n");
}

/* Cuts `text` at `sign`, and gives what was cut off. */
static const char *cut(struct arena *arena, char *text, char sign)
{
    char *at = strchrnul(text, sign);
    const char *tail = address_escape(arena, at);
    *at = '\0';
    return tail;
}

bool address_read(struct arena *arena, const struct address *base, const char *text,
                  struct address *address)
{
    char *rest = str_trim(arena, text);
    struct address read = base ? *base : (struct address){0};
    read.fragment = cut(arena, rest, '#');
    read.query = cut(arena, rest, '?');
    const size_t scheme = strcspn(rest, ":/");
    if (rest[scheme] == ':') {
        read.is_secure = strncasecmp(rest, "https://", strlen("https://")) == 0;
        if (!read.is_secure && strncasecmp(rest, "http://", strlen("http://")) != 0)
            return false;
        rest += scheme + 1;
    } else if (!base) {
        return false;
    }
    const char *path = rest;
    if (str_after(rest, "//")) {
        if (!read_authority(arena, str_until(arena, rest + 2, "/"), &read))
            return false;
        path = strchrnul(rest + 2, '/');
    } else if (base && !*rest) {
        path = base->path;
        read.query = *read.query ? read.query : base->query;
    } else if (base && *rest != '/') {
        const int folder = (int)(strrchr(base->path, '/') + 1 - base->path);
        path = arena_printf(arena, "%.*s%s", folder, base->path, rest);
    }
    read.path = without_dots(arena, address_escape(arena, path));
    *address = read;
    return true;
}

const char *address_text(struct arena *arena, const struct address *address)
{
    return arena_printf(arena, "http%s://%s%s%s%s", address->is_secure ? "s" : "", address->login,
                        address->host, address->path, address->query);
}

const char *address_shown(struct arena *arena, const struct address *address)
{
    struct address shown = *address;
    shown.login = "";
    return address_text(arena, &shown);
}

bool address_is_loopback(const struct address *address)
{
    const char *rest = str_after(address->host, "localhost");
    rest = rest ? rest : str_after(address->host, "[::1]");
    if (!rest && str_after(address->host, "127."))
        rest = address->host + strspn(address->host, "0123456789.");
    return rest && (!*rest || *rest == ':');
}
