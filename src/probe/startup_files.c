/* What a user's start-up files do. Their text stays in the child, since it often holds secrets. */
#include "probe/environment.h"
#include "probe/home.h"

#include "read/startup.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const char *const unread_shells[] = {"csh", "tcsh", "fish", "ksh", "dash", "sh", NULL};

static enum startup_entry look_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return errno == ENOENT || errno == ENOTDIR ? ENTRY_ABSENT : ENTRY_UNKNOWN;
    if (S_ISREG(status.st_mode))
        return status.st_size ? ENTRY_FILE : ENTRY_EMPTY;
    return S_ISDIR(status.st_mode) ? ENTRY_FOLDER : ENTRY_UNKNOWN;
}

static const char *in_home(const struct startup_reader *reader, const char *name)
{
    return arena_printf(reader->arena, "%s/%s", reader->home, name);
}

/* For scp and rsync a shell reads only the first of its files, so only that one must be silent. */
static void read_files(struct startup_reader *reader)
{
    static const char *const profiles[] = {".bash_profile", ".bash_login", ".profile"};
    if (!reader->is_bash) {
        startup_read(reader, in_home(reader, ".zshenv"), true);
        startup_read(reader, in_home(reader, ".zprofile"), false);
        const size_t before = reader->lines.count;
        startup_read(reader, in_home(reader, ".zshrc"), false);
        for (size_t i = before; i < reader->lines.count; i++)
            reader->lines.items[i].is_certain = false; /* only interactive shells read it */
        return;
    }
    startup_read(reader, in_home(reader, ".bashrc"), true);
    size_t i = 0;
    while (i + 1 < COUNT_OF(profiles) && look_at(in_home(reader, profiles[i])) == ENTRY_ABSENT)
        i++;
    startup_read(reader, in_home(reader, profiles[i]), false);
}

static void read_conda_file(struct arena *arena, const char *path, struct startup *startup)
{
    static const char *const off[] = {"false", "False", "FALSE", "no", "off", NULL};
    const char *text = home_read(arena, path);
    const struct strings lines = str_lines(arena, text ? text : "");
    for (size_t i = 0; i < lines.count; i++) {
        const struct strings words = str_split(arena, lines.items[i], ": \t\r\"'");
        if (words.count < 2 || !str_after(lines.items[i], "auto_activate"))
            continue;
        startup->conda_stays_inactive = str_listed(off, words.items[1]);
        startup->conda_line = str_eq(path, startup->conda_file) ? (int64_t)i + 1 : 0;
    }
}

/* A later file wins. */
static void read_conda_settings(const struct startup_reader *reader, struct startup *startup)
{
    static const char *const personal[] = {".config/conda/.condarc", ".config/conda/condarc",
                                           ".conda/.condarc", ".conda/condarc", ".condarc"};
    struct arena *arena = reader->arena;
    startup->conda_file = in_home(reader, ".condarc");
    read_conda_file(arena, "/etc/conda/.condarc", startup);
    read_conda_file(arena, "/etc/conda/condarc", startup);
    const char *slash = strrchr(reader->conda, '/');
    if (slash)
        read_conda_file(
            arena,
            arena_printf(arena, "%.*s/../.condarc", (int)(slash - reader->conda), reader->conda),
            startup);
    for (size_t i = 0; i < COUNT_OF(personal); i++)
        read_conda_file(arena, in_home(reader, personal[i]), startup);
}

static void look(const struct resident *resident)
{
    const char *shell = str_empty(resident->shell) ? "bash" : resident->shell;
    shell = strrchr(shell, '/') ? strrchr(shell, '/') + 1 : shell;
    struct startup startup = {0};
    struct startup_reader reader = {.arena = resident->arena,
                                    .home = resident->home,
                                    .is_bash = !str_eq(shell, "zsh"),
                                    .look = look_at,
                                    .read = home_read,
                                    .is_partly_unread = str_listed(unread_shells, shell)};
    if (!reader.is_partly_unread)
        read_files(&reader);
    if (reader.conda)
        read_conda_settings(&reader, &startup);
    home_put(shell);
    home_put(startup.conda_file);
    home_put_number(startup.conda_line);
    home_put_number(startup.conda_stays_inactive);
    home_put_number(reader.is_partly_unread);
    VEC_EACH (line, &reader.lines) {
        home_put(line->file);
        home_put(line->name);
        home_put(line->quote);
        home_put_number(line->act);
        home_put_number(line->line);
        home_put_number(line->column);
        home_put_number(line->is_certain);
    }
}

static void take(struct home_report *report, struct environment *environment)
{
    struct startup *startup = &environment->startup;
    startup->shell = home_get(report);
    startup->conda_file = home_get(report);
    startup->conda_line = home_get_number(report);
    startup->conda_stays_inactive = home_get_number(report);
    startup->is_partly_unread = home_get_number(report);
    while (home_has_more(report)) {
        struct startup_line *line = VEC_ADD(report->arena, &startup->lines);
        line->file = home_get(report);
        line->name = home_get(report);
        line->quote = home_get(report);
        line->act = (enum startup_act)home_get_number(report);
        line->line = home_get_number(report);
        line->column = home_get_number(report);
        line->is_certain = home_get_number(report);
    }
}

void startup_files_start(struct prober *prober, struct fetch *fetch)
{
    home_visit(prober, fetch, look, take);
}
