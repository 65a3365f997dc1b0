#include "admin/admin.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: hpchelp-admin COMMAND\n"
    "\n"
    "  init PACK [--docs ...]       draft PACK/site.yaml from the live cluster\n"
    "  build [PACK] -o INDEX        index the core answers with a site pack\n"
    "  build --from INDEX -o INDEX  keep an index's site pack and renew the rest\n"
    "        --docs DIR|FILE|URL --docs-lang LANG [--docs-url URL]\n"
    "                               with either, also index your documentation\n"
    "  export [--db INDEX] -o DIR   write the answers as a static web site\n"
    "  gaps [--db INDEX] [FILE...]  count the logged questions that got no good answer\n"
    "  lint PACK [--cluster NAME]   hold the pack and its pages against the live cluster\n"
    "        [--no-probe] [--scheduler slurm|pbs], also for init\n"
    "  diff INDEX INDEX             list the answers and pages that differ\n"
    "  update URL [-o INDEX]        fetch a published index and put it in use\n"
    "        [--require-checksum] [--timeout SECONDS] [--max-size SIZE]\n"
    "  notices [FILE]               check the notices, and say which are active\n"
    "  stamp FILE...                record that texts match their en.md and core answer\n";

static const struct {
    const char *name;
    enum admin_status (*run)(const struct admin_call *call);
} commands[] = {
    {"build", admin_build},   {"export", admin_export},   {"gaps", admin_gaps},
    {"lint", admin_lint},     {"notices", admin_notices}, {"stamp", admin_stamp},
    {"update", admin_update}, {"init", admin_init},       {"diff", admin_diff},
};

enum admin_status admin_fail(const struct error *error)
{
    if (error->kind == ERROR_BAD_VALUE || error->kind == ERROR_UNKNOWN_LANGUAGE) {
        fprintf(stderr, "hpchelp-admin: not a valid value: %s; choose from %s\n", error->detail,
                error->hint ? error->hint : "others");
        return ADMIN_BAD_INPUT;
    }
    const char *problem = "";
    if (error->kind == ERROR_INDEX_NEWER)
        problem = "a newer hpchelp built this index: ";
    else if (error->kind != ERROR_FILE)
        problem = "cannot use the index ";
    fprintf(stderr, "hpchelp-admin: %s%s\n", problem, error->detail);
    return error->kind == ERROR_FILE ? ADMIN_BAD_INPUT : ADMIN_BAD_INDEX;
}

enum admin_status admin_usage(const char *problem)
{
    if (problem)
        fprintf(stderr, "hpchelp-admin: %s\n", problem);
    fputs(usage, stderr);
    return ADMIN_BAD_INPUT;
}

void admin_print_problems(const struct reader *reader)
{
    VEC_EACH (problem, &reader->problems)
        fprintf(stderr, "%s\n", *problem);
}

/* Where the option's value goes, or NULL. */
static const char **text_option(struct admin_call *call, int option)
{
    static const char letters[] = "oIfTScs";
    const char **const texts[] = {&call->output,   &call->index,   &call->from,     &call->timeout,
                                  &call->max_size, &call->cluster, &call->scheduler};
    const char *letter = strchr(letters, option);
    return letter ? texts[letter - letters] : NULL;
}

static enum admin_status run(struct arena *arena, int argc, char **argv)
{
    static const struct option options[] = {
        {"require-checksum", no_argument, NULL, 'C'},
        {"timeout", required_argument, NULL, 'T'},
        {"max-size", required_argument, NULL, 'S'},
        {"output", required_argument, NULL, 'o'},
        {"db", required_argument, NULL, 'I'},
        {"from", required_argument, NULL, 'f'},
        {"docs", required_argument, NULL, 'D'},
        {"docs-lang", required_argument, NULL, 'D'},
        {"docs-url", required_argument, NULL, 'D'},
        {"help", no_argument, NULL, 'h'},
        {"cluster", required_argument, NULL, 'c'},
        {"scheduler", required_argument, NULL, 's'},
        {"no-probe", no_argument, NULL, 'n'},
        {"version", no_argument, NULL, 'V'},
        {0},
    };
    struct admin_call call = {.arena = arena};
    for (int option, row = 0; (option = getopt_long(argc, argv, "o:h", options, &row)) != -1;) {
        const char **text = text_option(&call, option);
        if (text) {
            *text = optarg;
        } else if (option == 'C') {
            call.requires_checksum = true;
        } else if (option == 'n') {
            call.no_probe = true;
        } else if (option == 'D') {
            docs_option(arena, &call.docs, options[row].name, optarg);
        } else if (option == 'h' || option == 'V') {
            fputs(option == 'h' ? usage : "hpchelp-admin " HPCHELP_VERSION "\n", stdout);
            return ADMIN_OK;
        } else {
            return admin_usage(NULL);
        }
    }
    if (optind >= argc)
        return admin_usage(NULL);
    for (int i = optind + 1; i < argc; i++)
        strings_add(arena, &call.operands, argv[i]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_eq(commands[i].name, argv[optind]))
            return commands[i].run(&call);
    return admin_usage(arena_printf(arena, "unknown command '%s'", argv[optind]));
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    const enum admin_status status = run(&arena, argc, argv);
    arena_release(&arena);
    return (int)status;
}
