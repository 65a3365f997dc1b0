#include "report/bar.h"

#include "text/message.h"

enum { CELLS = 20 };

/* In ASCII, because Japanese terminals draw block characters at double width. */
void bar_print(struct page *page, const struct catalog *catalog, const struct bar *bar)
{
    const int64_t percent = gauge_percent(&bar->gauge);
    const size_t filled = percent >= 100 ? CELLS : (size_t)percent * CELLS / 100;
    struct buf drawn = {.arena = catalog->arena};
    buf_putc(&drawn, '[');
    buf_repeat(&drawn, "#", filled);
    buf_repeat(&drawn, ".", CELLS - filled);
    /* TRANSLATORS: these two stand after a bar that shows how much of a quota is used. */
    const char *labels[METRIC_KINDS] = {N_("{percent} of space"), N_("{percent} of files")};
    buf_printf(&drawn, "] %s%s", bar->gauge.is_partial ? ">= " : "",
               message_text(catalog, SAY(labels[bar->metric], PERCENT("percent", percent))));
    page_verbatim(page, page->indent, STYLE_PLAIN, buf_text(&drawn));
}

static json_t *amount_json(int64_t amount)
{
    return amount == UNKNOWN || amount == UNLIMITED ? json_null() : json_integer(amount);
}

json_t *bar_json(const struct finding *finding)
{
    static const char *const units[METRIC_KINDS] = {"bytes", "files"};
    json_t *bars = json_array();
    VEC_EACH (bar, &finding->bars) {
        const struct gauge *gauge = &bar->gauge;
        json_array_append_new(bars,
                              json_pack("{sssososososb}", "unit", units[bar->metric], "used",
                                        amount_json(gauge->used), "soft", amount_json(gauge->soft),
                                        "hard", amount_json(gauge->hard), "grace",
                                        amount_json(gauge->grace), "partial", gauge->is_partial));
    }
    return bars;
}
