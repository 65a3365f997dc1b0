#include "support/unit.h"

#include "base/units.h"
#include "read/shell_token.h"
#include "read/startup.h"

static const char *script;

static enum startup_entry look(const char *path)
{
    return str_eq(path, "/home/a/.bashrc") ? ENTRY_FILE : ENTRY_ABSENT;
}

static const char *read_script(struct arena *storage, const char *path)
{
    (void)storage, (void)path;
    return script;
}

static struct startup_lines lines_of(const char *text)
{
    struct startup_reader reader = {
        .arena = arena, .home = "/home/a", .is_bash = true, .look = look, .read = read_script};
    script = text;
    startup_read(&reader, "/home/a/.bashrc", true);
    return reader.lines;
}

TEST(words_lose_their_quotes)
{
    assert_string_equal(shell_literal(arena, "~/'a $b'\\ \"c\"", "/h"), "/h/a $b c");
    assert_string_equal(shell_literal(arena, "\"${HOME}\"/~", "/h"), "/h/~");
    assert_null(shell_literal(arena, "$HOMER", "/h"));
}

TEST(a_prefix_is_offered_only_where_it_governs_one_command)
{
    assert_int_equal(lines_of("true && echo a").items[0].column, 8);
    assert_true(lines_of("echo a && cd /").items[0].column == UNKNOWN);
    assert_true(lines_of("false || echo a").items[0].column == UNKNOWN);
    assert_true(lines_of(": é; echo a").items[0].column == UNKNOWN);
}

TEST(a_guarded_file_cut_anywhere_prints_nothing)
{
    static const char whole[] = "[ -z \"$PS1\" ] && return\nf() { cat <<-'E' >&2\n\tE\n}\n"
                                "case $a in (b|c) x=(`d` $'\\'') ;; esac\nfunction g { f; }\n"
                                "if ! [[ $(e \"${f}\") ]]; then g |& h <(i); fi\necho a\n";
    for (size_t length = 0; length < sizeof whole; length++)
        assert_int_equal(lines_of(arena_copy(arena, whole, length)).count, 0);
    assert_int_equal(lines_of(strchr(whole, '\n')).count, 1);
}

RUN(T(words_lose_their_quotes), T(a_prefix_is_offered_only_where_it_governs_one_command),
    T(a_guarded_file_cut_anywhere_prints_nothing))
