#include "export/variants.h"

#include "report/html.h"
#include "report/resolve.h"

static const char *html_for(const struct edition *edition, size_t audience, const struct doc *block)
{
    struct buf out = {.arena = edition->web->arena};
    struct doc *group = doc_add(out.arena, NULL, DOC_GROUP);
    resolve_block(&edition->facts.items[audience], block, group);
    html_blocks(&out, group, &edition->links);
    return buf_text(&out);
}

/* The shortest name for those whose text is `text`: a scheduler's or clusters', if it is theirs
 * alone and all of theirs. */
static const char *label_of(const struct website *web, struct buf *texts, const char *text)
{
    const struct audience *audiences = web->audiences.items;
    struct strings names = {0};
    for (size_t i = 0; i < web->audiences.count; i++) {
        if (!str_eq(buf_text(&texts[i]), text))
            continue;
        const struct snapshot *own = &audiences[i].snapshot;
        bool is_scheduler = true;
        bool is_cluster = own->site.cluster != NULL;
        for (size_t j = 0; j < web->audiences.count; j++) {
            const bool shares = str_eq(buf_text(&texts[j]), text);
            is_scheduler &= shares == (audiences[j].snapshot.scheduler == own->scheduler);
            is_cluster &= shares || !str_eq(audiences[j].snapshot.site.cluster, own->site.cluster);
        }
        if (is_scheduler && !own->site.scheduler)
            return own->scheduler == SCHEDULER_PBS ? "PBS" : "Slurm";
        strings_add_new(web->arena, &names, is_cluster ? own->site.cluster : audiences[i].name);
    }
    return strings_join(web->arena, &names, " · ");
}

/* Writes each distinct one of the audiences' texts once, and empties them. */
static void flush(struct buf *out, const struct website *web, struct buf *texts)
{
    struct strings written = {0};
    for (size_t i = 0; i < web->audiences.count; i++) {
        const char *text = buf_text(&texts[i]);
        if (!*text || strings_has(&written, text))
            continue;
        strings_add(web->arena, &written, text);
        struct buf numbers = {.arena = web->arena};
        for (size_t j = i; j < web->audiences.count; j++)
            if (str_eq(buf_text(&texts[j]), text))
                buf_join(&numbers, " ", arena_printf(web->arena, "%zu", j));
        buf_printf(out,
                   "<section class=\"variant\" data-for=\"%s\"><h2 class=\"for\">%s</h2>\n"
                   "%s</section>\n",
                   buf_text(&numbers), html_escape(web->arena, label_of(web, texts, text)), text);
    }
    for (size_t i = 0; i < web->audiences.count; i++)
        texts[i] = (struct buf){.arena = web->arena};
}

bool variants_write(struct buf *out, const struct edition *edition, const struct doc *body)
{
    const struct website *web = edition->web;
    const size_t count = web->audiences.count;
    struct buf *pending = arena_array(web->arena, count, sizeof *pending);
    const char **texts = arena_array(web->arena, count, sizeof *texts);
    for (size_t i = 0; i < count; i++)
        pending[i].arena = web->arena;
    bool differs = false;
    VEC_EACH (block, &body->children) {
        bool is_shared = true;
        for (size_t i = 0; i < count; i++) {
            texts[i] = html_for(edition, i, *block);
            is_shared &= str_eq(texts[i], texts[0]);
        }
        differs |= !is_shared;
        for (size_t i = 0; !is_shared && i < count; i++)
            buf_puts(&pending[i], texts[i]);
        if (is_shared && !str_empty(texts[0])) {
            flush(out, web, pending);
            buf_puts(out, texts[0]);
        }
    }
    flush(out, web, pending);
    return differs;
}
