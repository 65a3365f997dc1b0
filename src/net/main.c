#include "net/net.h"

#include <curl/curl.h>
#include <stdio.h>

static const struct {
    const char *name;
    const char *operands;
    int (*run)(struct arena *arena, const struct strings *operands);
} commands[] = {
    {"mail", "SECONDS URL FROM TO", net_mail},
    {"reach", "MILLISECONDS URL", net_reach},
    {"get", "SECONDS BYTES ETAG DATE URL...", net_get},
};

int main(int argc, char **argv)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        fputs("hpchelp-net: libcurl cannot start\n", stderr);
        return NET_BROKEN;
    }
    struct arena arena = {0};
    int status = NET_USAGE;
    for (size_t i = 0; i < COUNT_OF(commands) && argc > 1; i++) {
        if (str_eq(commands[i].name, argv[1])) {
            const struct strings operands = strings_of(&arena, (const char *const *)argv + 2);
            status = commands[i].run(&arena, &operands);
        }
    }
    for (size_t i = 0; i < COUNT_OF(commands) && status == NET_USAGE; i++)
        fprintf(stderr, "usage: hpchelp-net %s %s\n", commands[i].name, commands[i].operands);
    arena_release(&arena);
    curl_global_cleanup();
    return status;
}
