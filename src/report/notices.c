#include "report/notices.h"

#include "base/units.h"
#include "report/findings.h"
#include "text/message.h"
#include "text/unicode.h"

struct line notices_line(const struct catalog *catalog, const struct shown_notice *shown,
                         size_t width)
{
    return message_line(
        catalog, STYLE_PLAIN,
        /* TRANSLATORS: an announcement by the centre's staff. */
        SAY("Notice: {text}", TEXT("text", unicode_shorten(catalog->arena, shown->text, width))));
}

void notices_print(struct page *page, const struct catalog *catalog,
                   const struct shown_notices *notices)
{
    VEC_EACH (shown, notices) {
        const struct mark mark = findings_mark(shown->notice->severity);
        const struct line line = notices_line(catalog, shown, SIZE_MAX);
        const size_t indent = page_hang(page, mark.style, mark.sign);
        page_paragraph(page, &line);
        if (shown->notice->more)
            page_verbatim(page, page->indent, STYLE_CODE, shown->notice->more);
        page->indent = indent;
        page_gap(page);
    }
}

json_t *notices_json(struct arena *arena, const struct shown_notices *notices)
{
    json_t *list = json_array();
    VEC_EACH (shown, notices) {
        const struct notice *notice = shown->notice;
        json_array_append_new(
            list,
            json_pack("{ss ss so so so}", "severity", severity_names[notice->severity], "text",
                      unicode_printable(arena, shown->text), "more",
                      notice->more ? json_string(unicode_printable(arena, notice->more))
                                   : json_null(),
                      "start", notice->start ? json_integer(notice->start) : json_null(), "end",
                      notice->end != UNLIMITED ? json_integer(notice->end) : json_null()));
    }
    return list;
}
