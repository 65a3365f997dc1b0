#include "admin/admin.h"

#include "admin/print.h"
#include "base/file.h"
#include "text/catalog.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DOCS_USAGE "        --docs DIR|FILE|URL --docs-lang LANG [--docs-url URL]\n"
#define CLUSTER_USAGE "        [--cluster NAME] [--scheduler slurm|pbs] [--no-probe]\n"

static const struct command {
    const char *name;
    enum admin_status (*run)(const struct admin_call *call);
    const char *usage; /* the command takes the options that this names, and no others */
} commands[] = {
    {"init", admin_init,
     "  init PACK                    draft PACK/site.yaml from the live cluster\n" CLUSTER_USAGE
         DOCS_USAGE "                               and from your documentation\n"},
    {"build", admin_build,
     "  build [PACK] -o INDEX        index the core answers with a site pack\n"
     "  build --from INDEX -o INDEX  keep an index's site pack and renew the rest\n" DOCS_USAGE
     "                               with either, also index your documentation\n"},
    {"export", admin_export,
     "  export [--db INDEX] -o DIR   write the answers as a static web site\n"},
    {"gaps", admin_gaps,
     "  gaps [--db INDEX] [FILE...]  count the logged questions that got no good answer\n"},
    {"lint", admin_lint,
     "  lint PACK                    hold the pack and its pages against the live "
     "cluster\n" CLUSTER_USAGE DOCS_USAGE},
    {"diff", admin_diff, "  diff INDEX INDEX             list the answers and pages that differ\n"},
    {"update", admin_update,
     "  update URL [-o INDEX]        fetch a published index and put it in use\n"
     "        [--require-checksum] [--timeout SECONDS] [--max-size SIZE]\n"},
    {"notices", admin_notices,
     "  notices [FILE]               check the notices, and say which are active\n"},
    {"stamp", admin_stamp,
     "  stamp FILE...                record that texts match their en.md and core answer\n"},
};

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_eq(commands[i].name, name))
            return &commands[i];
    return NULL;
}

/* Of one command, or of all if that is NULL. */
static void print_usage(FILE *stream, const struct command *command)
{
    fputs("usage: hpchelp-admin COMMAND\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!command || command == &commands[i])
            fputs(commands[i].usage, stream);
}

static struct strings usage_words(struct arena *arena, const char *usage)
{
    return str_split(arena, usage, " []\n");
}

/* As `hpchelp --complete`: the last of `words` is partial. */
static void complete(struct arena *arena, struct strings words)
{
    const char *partial = words.count ? words.items[words.count - 1] : "";
    const struct command *command = words.count > 1 ? find_command(words.items[0]) : NULL;
    const char *previous = command ? words.items[words.count - 2] : NULL;
    struct strings offers = {0};
    if (str_eq(previous, "--scheduler")) {
        offers = str_split(arena, "slurm pbs", " ");
    } else if (str_eq(previous, "--docs-lang")) {
        offers = catalog_languages(arena, file_installed(arena, "share/hpchelp/locale"));
    } else if (*partial == '-' && !strchr(partial, '=')) {
        const struct strings named = usage_words(arena, command ? command->usage : "--version");
        VEC_EACH (word, &named)
            strings_add_new(arena, &offers, *word);
        strings_add(arena, &offers, "--help");
    } else if (words.count > 1) {
        puts(":files");
    } else {
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            strings_add(arena, &offers, commands[i].name);
    }
    VEC_EACH (offer, &offers)
        if (str_after(*offer, partial))
            printf("%s\t\n", *offer);
}

enum admin_status admin_fail(const struct error *error)
{
    if (error->kind == ERROR_BAD_VALUE || error->kind == ERROR_UNKNOWN_LANGUAGE) {
        admin_print(stderr, "hpchelp-admin: not a valid value: %s; choose from %s\n", error->detail,
                    error->hint ? error->hint : "others");
        return ADMIN_BAD_INPUT;
    }
    const char *problem = "";
    if (error->kind == ERROR_INDEX_NEWER)
        problem = "a newer hpchelp built this index: ";
    else if (error->kind != ERROR_FILE)
        problem = "cannot use the index ";
    admin_print(stderr, "hpchelp-admin: %s%s\n", problem, error->detail);
    return error->kind == ERROR_FILE ? ADMIN_BAD_INPUT : ADMIN_BAD_INDEX;
}

enum admin_status admin_usage(const char *problem)
{
    if (problem)
        admin_print(stderr, "hpchelp-admin: %s\n", problem);
    print_usage(stderr, NULL);
    return ADMIN_BAD_INPUT;
}

void admin_print_problems(const struct reader *reader)
{
    VEC_EACH (problem, &reader->problems)
        admin_print(stderr, "%s\n", *problem);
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

/* An option that was ignored would do harm: `build --db site.db -o site.db` would drop the pack. */
static enum admin_status dispatch(const char *name, const struct strings *given,
                                  const struct admin_call *call)
{
    const struct command *command = find_command(name);
    if (!command)
        return admin_usage(arena_printf(call->arena, "unknown command '%s'", name));
    const struct strings taken = usage_words(call->arena, command->usage);
    VEC_EACH (option, given) {
        if (!strings_has(&taken, *option)) {
            admin_print(stderr, "hpchelp-admin: %s does not take %s\n", name, *option);
            print_usage(stderr, command);
            return ADMIN_BAD_INPUT;
        }
    }
    return command->run(call);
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
    if (argc > 1 && str_eq(argv[1], "--complete")) {
        complete(arena, strings_of(arena, (const char *const *)argv + 2));
        return ADMIN_OK;
    }
    struct admin_call call = {.arena = arena};
    struct strings given = {0};
    for (int option, row = 0; (option = getopt_long(argc, argv, ":o:h", options, &row)) != -1;) {
        const char **text = text_option(&call, option);
        if (text) {
            *text = optarg;
        } else if (option == 'C') {
            call.requires_checksum = true;
        } else if (option == 'n') {
            call.no_probe = true;
        } else if (option == 'D') {
            docs_option(arena, &call.docs, options[row].name, optarg);
        } else if (option == 'h') {
            print_usage(stdout, find_command(argv[1]));
            return ADMIN_OK;
        } else if (option == 'V') {
            puts("hpchelp-admin " HPCHELP_VERSION);
            return ADMIN_OK;
        } else {
            return admin_usage(arena_printf(
                arena, option == ':' ? "%s needs a value" : "unknown option '%s'",
                optopt && !str_after(argv[optind - 1], "--") ? arena_printf(arena, "-%c", optopt)
                                                             : argv[optind - 1]));
        }
        strings_add(arena, &given,
                    option == 'o' ? "-o" : arena_printf(arena, "--%s", options[row].name));
    }
    if (optind >= argc)
        return admin_usage(NULL);
    for (int i = optind + 1; i < argc; i++)
        strings_add(arena, &call.operands, argv[i]);
    return dispatch(argv[optind], &given, &call);
}

static void stop(int number)
{
    file_discard_draft(); /* NOLINT(bugprone-signal-handler,cert-sig30-c): it only unlinks */
    signal(number, SIG_DFL);
    raise(number);
}

/* Neither Ctrl-C nor a lack of memory may leave half an index beside the whole one. */
static void guard_drafts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], stop) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    atexit(file_discard_draft);
}

int main(int argc, char **argv)
{
    guard_drafts();
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    struct arena arena = {0};
    enum admin_status status = run(&arena, argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        admin_print(stderr, "hpchelp-admin: standard output: %s\n", strerror(errno));
        status = ADMIN_BAD_INPUT;
    }
    arena_release(&arena);
    return (int)status;
}
