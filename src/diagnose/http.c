/* Whether the addresses that the site lists for checking answer. */
#include "diagnose/checks.h"

enum { MAX_ADDRESSES = 16, FORBIDDEN = 403, NOT_FOUND = 404, SERVER_ERROR = 500 };

static const struct {
    enum finding_kind kind;
    const char *source;
} failures[HTTP_OUTCOME_COUNT] = {
    [HTTP_UNRESOLVED] = {FINDING_HTTP_UNRESOLVED,
                         N_("This machine cannot find the host name in {url}.")},
    [HTTP_REFUSED] = {FINDING_HTTP_REFUSED, N_("{url} refuses connections from this machine.")},
    [HTTP_TIMED_OUT] = {FINDING_HTTP_TIMEOUT,
                        N_("{url} did not answer in time. It may be slow, down, or blocked from "
                           "this machine.")},
    [HTTP_BAD_CERTIFICATE] = {FINDING_HTTP_CERTIFICATE,
                              N_("This machine does not trust the certificate of {url} "
                                 "(`{detail}`).")},
    [HTTP_PROXY_FAILED] = {FINDING_HTTP_PROXY,
                           N_("The proxy did not pass on the request for {url} (`{detail}`).")},
    [HTTP_FAILED] = {FINDING_HTTP_FAILED, N_("{url} gave no usable reply (`{detail}`).")},
};

static struct finding *report_failure(struct diagnosis *d, const struct http_reply *reply)
{
    struct finding *finding =
        diagnosis_add(d, failures[reply->outcome].kind, NULL,
                      SAY(failures[reply->outcome].source, TEXT("url", reply->url),
                          TEXT("detail", reply->detail ? reply->detail : "?")));
    finding->evidence = reply->detail;
    if (reply->outcome == HTTP_PROXY_FAILED)
        diagnosis_say(d, finding, SAY("Check `http_proxy`, `https_proxy` and `no_proxy`."));
    else if (reply->outcome == HTTP_BAD_CERTIFICATE)
        diagnosis_say(d, finding, SAY("Do not switch certificate checks off."));
    return finding;
}

static struct finding *report_status(struct diagnosis *d, const struct http_reply *reply)
{
    const struct value url = TEXT("url", reply->url);
    const struct value status = NUMBER("status", reply->status);
    if (reply->status >= SERVER_ERROR)
        return diagnosis_add(d, FINDING_HTTP_SERVER_ERROR, NULL,
                             SAY("{url} reports a server error (HTTP {status}).", url, status));
    return diagnosis_add(
        d, FINDING_HTTP_ANSWERS, NULL,
        reply->status == NOT_FOUND
            ? SAY("{url} answers, but has no page at that address (HTTP 404).", url)
            : SAY("{url} answers from this machine (HTTP {status}).", url, status));
}

/* True if it answers. */
static bool judge(struct diagnosis *d, const struct http_reply *reply, const char *answer)
{
    const bool has_status = reply->outcome == HTTP_ANSWERED;
    struct finding *finding = has_status ? report_status(d, reply) : report_failure(d, reply);
    const bool answers = finding->kind == FINDING_HTTP_ANSWERS;
    /* Inside TLS, a status can only be the server's. */
    const bool is_open_to_proxy =
        !has_status || (reply->status >= FORBIDDEN && str_after(reply->url, "http://"));
    finding->answer = answer;
    if (reply->is_proxied && reply->outcome != HTTP_PROXY_FAILED && is_open_to_proxy)
        diagnosis_say(d, finding, SAY("The request went through a proxy, which may be the cause."));
    if (!answers)
        diagnosis_refer_to_staff(d, finding);
    return answers;
}

struct tally {
    struct strings asked;
    int64_t known;
    int64_t answering;
};

static void check_addresses(struct diagnosis *d, const struct strings *urls, const char *answer,
                            struct tally *tally)
{
    if (!(d->inquiry.subjects & BIT(SUBJECT_HTTP)) && !str_eq(d->inquiry.answer, answer))
        return;
    VEC_EACH (url, urls) {
        if (strings_has(&tally->asked, *url))
            continue;
        strings_add(d->arena, &tally->asked, *url);
        if (tally->asked.count <= MAX_ADDRESSES)
            diagnosis_need(d, SOURCE_HTTP, *url);
        VEC_EACH (reply, &d->snapshot->http_replies) {
            if (str_eq(reply->url, *url)) {
                tally->known++;
                tally->answering += judge(d, reply, answer);
            }
        }
    }
}

void check_http(struct diagnosis *d)
{
    const struct site *site = &d->snapshot->site;
    struct tally tally = {0};
    check_addresses(d, &site->checked_portals, "open-ondemand", &tally);
    check_addresses(d, &site->checked_mirrors, "no-internet", &tally);
    if (tally.known)
        diagnosis_summarise(d, PROBE_HTTP,
                            SAY("Addresses that answer: {answering} of {checked} checked.",
                                NUMBER("answering", tally.answering),
                                NUMBER("checked", tally.known)));
    /* Only someone who names this check is told that it has nothing to do. */
    if (!tally.asked.count && !d->inquiry.answer && d->inquiry.probes != ALL_BITS)
        diagnosis_need(d, SOURCE_HTTP, NULL);
}
