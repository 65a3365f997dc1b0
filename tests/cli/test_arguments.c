#include "cli/arguments.h"
#include "support/unit.h"

/* Arguments are separated by commas. */
static struct arguments parse(const char *line)
{
    struct strings argv = str_split(arena, arena_printf(arena, "hpchelp,%s", line), ",");
    strings_add(arena, &argv, NULL);
    return arguments_parse(arena, (int)argv.count - 1, argv.items);
}

TEST(a_command_word_is_a_command_when_its_operands_fit)
{
    static const struct {
        const char *line;
        command_fn *command;
        const char *operands;
    } vectors[] = {
        {"job", cli_job, ""},
        {"--json,job,1234,--lang,es", cli_job, "1234"},
        {"job,killed,after,a,day", cli_question, "job killed after a day"},
        {"job,pending", cli_question, "job pending"},
        {"job,1234,is,stuck", cli_question, "job 1234 is stuck"},
        {"job 1234", cli_question, "job 1234"},
        {"--,job", cli_question, "job"},
        {"--,--json", cli_question, "--json"},
        {"check,my,quota", cli_question, "check my quota"},
        {"show,my,jobs", cli_question, "show my jobs"},
        {"show,--,job-pending", cli_show, "job-pending"},
        {"what,does,--mem,do", cli_question, "what does --mem do"},
        {"what,does,--node,do", cli_question, "what does --node do"},
        {"--node,n1,doctor,ssh", cli_doctor, "ssh"},
        {"du,-h", cli_question, "du -h"},
        {"doctor,quota,gpu", cli_doctor, "quota gpu"},
        {"help,me,please", cli_question, "help me please"},
        {"-h", cli_help, ""},
        {"help,ticket", cli_help, "ticket"},
        {"help,quota", cli_question, "help quota"},
        {"check,job.sh,--help", cli_help, "check"},
        {"job,-h", cli_help, "job"},
        {"why,--help", cli_help, ""},
        {"--complete,show,--help", cli_complete, "show --help"},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const struct arguments arguments = parse(vectors[i].line);
        if (arguments.command != vectors[i].command || arguments.error.kind != ERROR_NONE)
            fail_msg("'%s' was misread", vectors[i].line);
        assert_string_equal(strings_join(arena, &arguments.operands, " "), vectors[i].operands);
    }
}

TEST(a_mistake_is_noted_and_the_rest_is_still_read)
{
    struct arguments arguments = parse("topics,--jsno,--json");
    assert_true(arguments.json && arguments.error.kind == ERROR_UNKNOWN_OPTION);
    assert_string_equal(arguments.error.hint, "--json");
    arguments = parse("why,--lang,--json");
    assert_true(arguments.json && arguments.error.kind == ERROR_MISSING_VALUE);
    assert_int_equal(parse("--color=pink,why").error.kind, ERROR_BAD_VALUE);
    assert_string_equal(parse("why,--db=a=b").options.index, "a=b");
}

TEST(an_option_of_one_command_is_text_in_a_question_and_an_error_in_another)
{
    assert_string_equal(parse("doctor,ssh,--node=n1").options.node, "n1");
    assert_string_equal(parse("--format,html,link,x").options.format, "html");
    assert_true(parse("link,x,--full").options.is_full);
    assert_string_equal(parse("ticket,--message,--user=x is refused").options.message,
                        "--user=x is refused");
    const struct arguments question = parse("what,does,--format,do,--diff");
    assert_true(!question.options.format && !question.options.wants_patch);
    assert_string_equal(strings_join(arena, &question.operands, " "),
                        "what does --format do --diff");
    assert_int_equal(parse("show,x,--format,html").error.kind, ERROR_UNKNOWN_OPTION);
    assert_int_equal(parse("doctor,ssh,--node,--json").error.kind, ERROR_MISSING_VALUE);
    assert_string_equal(parse("check,--dif,a.sh").error.hint, "--diff");
}

RUN(T(an_option_of_one_command_is_text_in_a_question_and_an_error_in_another),
    T(a_command_word_is_a_command_when_its_operands_fit),
    T(a_mistake_is_noted_and_the_rest_is_still_read))
