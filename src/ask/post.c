#include "ask/post.h"

#include "base/file.h"
#include "web/client.h"

#include <pwd.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* GRACE_SECONDS lets hpchelp-net report its own timeout before it is killed. */
enum { PATIENCE_SECONDS = 30, GRACE_SECONDS = 5, OUTPUT_LIMIT = 64 * 1024 };

/* The operator's, even where --user names someone else. */
static const char *own_address(const struct session *session)
{
    const struct passwd *account = getpwuid(getuid());
    const char *domain = session->settings.mail_domain;
    return arena_printf(session->arena, "%s@%s", account ? account->pw_name : "",
                        domain ? domain : session->snapshot.host);
}

static const char *find_sendmail(struct arena *arena, const char *name)
{
    const char *path = getenv("PATH");
    return file_find_program(arena, name,
                             arena_printf(arena, "%s:/usr/sbin:/usr/lib", path ? path : ""));
}

const char *post_prepare(const struct session *session, struct post *post)
{
    struct arena *arena = session->arena;
    const char *way = session->settings.mail ? session->settings.mail : "sendmail";
    const bool is_relay = post->is_relay = str_after(way, "smtp") != NULL;
    struct outgoing_mail *mail = &post->mail;
    *mail = (struct outgoing_mail){
        .from = is_relay || session->settings.mail_domain ? own_address(session) : NULL,
        .reply_to = mail_address_is_valid(getenv("EMAIL")) ? getenv("EMAIL") : NULL,
        .to = session->snapshot.site.support_email,
        .time = time(NULL)};
    if (str_eq(way, "off"))
        return "mail = off in the settings";
    if (!mail_address_is_valid(mail->to))
        return "the site pack has no valid support email";
    if (mail->from && !mail_address_is_valid(mail->from))
        return arena_printf(arena, "%s is not a valid sender", mail->from);
    const char *const relay[] = {file_installed(arena, "libexec/hpchelp-net"),
                                 "mail",
                                 arena_printf(arena, "%d", PATIENCE_SECONDS),
                                 way,
                                 mail->from,
                                 mail->to,
                                 NULL};
    const char *const sendmail[] = {is_relay ? NULL : find_sendmail(arena, way), "-i", mail->to,
                                    NULL};
    post->argv = strings_of(arena, is_relay ? relay : sendmail);
    strings_add(arena, &post->argv, NULL);
    return post->argv.items[0] ? NULL : arena_printf(arena, "%s was not found", way);
}

static void done(struct task *task)
{
    const char **failure = task->context;
    struct fetch result = {0};
    probe_settle(&result, task);
    if (result.detail)
        *failure = result.detail;
    else if (result.status == STATUS_TIMEOUT)
        *failure = "no reply in time";
    else if (result.status == STATUS_UNAVAILABLE)
        *failure = "libexec/hpchelp-net is missing";
    else if (result.status != STATUS_OK)
        *failure = arena_printf(task->err.arena, "the mail program ended with status %d",
                                task->exit_status);
}

const char *post_send(const struct session *session, const struct post *post)
{
    struct arena *arena = session->arena;
    const char *failure = NULL;
    struct runner runner = {.arena = arena,
                            .search_path = probe_search_path(arena, &session->settings),
                            .deadline = run_clock_ms() +
                                        (PATIENCE_SECONDS + GRACE_SECONDS) * INT64_C(1000)};
    runner_start(&runner, &(struct task){.argv = post->argv.items,
                                         .variables = post->is_relay ? web_variables(arena) : NULL,
                                         .input = mail_compose(arena, &post->mail),
                                         .output_limit = OUTPUT_LIMIT,
                                         .done = done,
                                         .context = (void *)&failure});
    while (runner_wait(&runner))
        continue;
    return failure;
}
