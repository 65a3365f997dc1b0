#include "import/tree.h"

#include "base/str.h"
#include "text/unicode.h"

#include <string.h>

enum { DEEPEST_HEADING = 9, LANGUAGES = 6 };

static const char *const languages[LANGUAGES] = {"en", "es", "pt", "fr", "sk", "ja"};

/* The label is part of the page's text, so it is in the page's language and not the reader's. */
static const struct {
    const char *kinds; /* each between spaces */
    const char *names[LANGUAGES];
} admonitions[] = {
    {" note notice admonition secondary primary ",
     {"Note", "Nota", "Nota", "Note", "Poznámka", "注記"}},
    {" info information todo ",
     {"Info", "Información", "Informação", "Info", "Informácia", "情報"}},
    {" tip hint ", {"Tip", "Consejo", "Dica", "Astuce", "Tip", "ヒント"}},
    {" important ", {"Important", "Importante", "Importante", "Important", "Dôležité", "重要"}},
    {" warning warn caution attention ",
     {"Warning", "Atención", "Atenção", "Attention", "Upozornenie", "注意"}},
    {" danger ", {"Danger", "Peligro", "Perigo", "Danger", "Nebezpečenstvo", "危険"}},
    {" error failure fail missing bug ", {"Error", "Error", "Erro", "Erreur", "Chyba", "エラー"}},
    {" success check done ", {"Success", "Correcto", "Sucesso", "Réussite", "Úspech", "成功"}},
    {" example ", {"Example", "Ejemplo", "Exemplo", "Exemple", "Príklad", "例"}},
    {" question help faq ", {"Question", "Pregunta", "Pergunta", "Question", "Otázka", "質問"}},
    {" abstract summary tldr ", {"Summary", "Resumen", "Resumo", "Résumé", "Zhrnutie", "概要"}},
    {" seealso ",
     {"See also", "Véase también", "Veja também", "Voir aussi", "Pozri aj", "関連項目"}},
    {" exercise ", {"Exercise", "Ejercicio", "Exercício", "Exercice", "Cvičenie", "演習"}},
    {" solution ", {"Solution", "Solución", "Solução", "Solution", "Riešenie", "解答"}},
};

static const char *const *names_of(const char *kind)
{
    const size_t length = kind ? strlen(kind) : 0;
    for (size_t i = 0; length && !strchr(kind, ' ') && i < COUNT_OF(admonitions); i++)
        for (const char *at = admonitions[i].kinds; (at = strstr(at + 1, kind));)
            if (at[-1] == ' ' && at[length] == ' ')
                return admonitions[i].names;
    return NULL;
}

bool tree_is_admonition(const char *kind)
{
    return names_of(kind) != NULL;
}

struct doc *tree_admonition(struct arena *arena, struct doc *parent, const char *kind,
                            const char *title, const char *lang)
{
    struct doc *quote = doc_add(arena, parent, DOC_QUOTE);
    const char *const *names = names_of(kind);
    for (size_t i = LANGUAGES; names && str_empty(title) && i-- > 0;)
        if (i == 0 || str_eq(languages[i], lang))
            title = names[i];
    tree_label(arena, quote, title);
    return quote;
}

/* Until the page is cut, a heading's `info` is its level, then "#" and its anchor if it has one. */
struct doc *tree_heading(struct arena *arena, struct doc *parent, int level, const char *anchor)
{
    struct doc *heading = doc_add(arena, parent, DOC_HEADING);
    heading->info = arena_printf(arena, "%d%s%s", level < DEEPEST_HEADING ? level : DEEPEST_HEADING,
                                 anchor ? "#" : "", anchor ? anchor : "");
    return heading;
}

int tree_heading_level(const struct doc *heading)
{
    return *heading->info ? *heading->info - '0' : DEEPEST_HEADING;
}

const char *tree_heading_anchor(const struct doc *heading)
{
    return *heading->info ? str_after(heading->info + 1, "#") : "";
}

struct doc *tree_entry(struct arena *arena, struct doc *parent, const char *anchor,
                       struct doc **title)
{
    struct doc *entry = doc_add(arena, parent, DOC_GROUP);
    *title = tree_heading(arena, entry, 0, anchor ? anchor : "");
    return entry;
}

bool tree_suits_entry(struct arena *arena, const char *path, const char *kind, const char *title)
{
    enum { ENTRY_WORDS = 3, ENTRY_WIDTH = 16 };
    static const char *const asking[] = {"question", "faq", "help", NULL};
    static const char *const showing[] = {"example", "quote", "solution", NULL};
    static const char *const openers[] = {"click",   "show",    "see",      "view",    "expand",
                                          "example", "output",  "solution", "clic",    "haz",
                                          "ver",     "ejemplo", "clique",   "exemplo", "cliquez",
                                          "voir",    "exemple", "príklad",  NULL};
    const char *folded = unicode_fold(arena, title);
    const struct strings words = str_split(arena, folded, " :");
    if (!words.count)
        return false;
    if (strchr(folded, '?') || str_listed(asking, kind) || strcasestr(path, "faq"))
        return true;
    if (str_listed(showing, kind) || str_listed(openers, words.items[0]))
        return false;
    return words.count >= ENTRY_WORDS ||
           (unicode_char_width(unicode_last(title)) == 2 && unicode_width(title) >= ENTRY_WIDTH);
}

bool tree_is_entry(const struct doc *doc)
{
    return doc->kind == DOC_GROUP && doc->children.count &&
           doc->children.items[0]->kind == DOC_HEADING &&
           tree_heading_level(doc->children.items[0]) == 0;
}

void tree_leaf(struct arena *arena, struct doc *parent, enum doc_kind kind, const char *text)
{
    if (!str_empty(text))
        doc_add(arena, parent, kind)->text = arena_strdup(arena, text);
}

void tree_label(struct arena *arena, struct doc *parent, const char *text)
{
    if (!str_empty(text))
        tree_leaf(arena, doc_add(arena, doc_add(arena, parent, DOC_PARAGRAPH), DOC_STRONG),
                  DOC_TEXT, text);
}

void tree_code(struct arena *arena, struct doc *parent, const char *language, const char *text)
{
    const char *start = text + strspn(text, " \t\n");
    const char *end = start + strlen(start);
    if (start == end)
        return;
    while (start > text && start[-1] != '\n')
        start--;
    while (strchr(" \t\n", end[-1]))
        end--;
    struct doc *block = doc_add(arena, parent, DOC_BLOCK);
    char *code = arena_copy(arena, start, (size_t)(end - start) + 1);
    code[end - start] = '\n';
    block->text = code;
    block->info = language ? arena_strdup(arena, language) : "";
}

static void add_text(struct buf *line, const struct doc *doc)
{
    for (const char *at = doc->text; *at; at++) {
        if (!strchr(" \t\n", *at))
            buf_putc(line, *at);
        else if (line->length && line->bytes[line->length - 1] != ' ')
            buf_putc(line, ' ');
    }
    VEC_EACH (child, &doc->children)
        add_text(line, *child);
    if (doc->kind < DOC_TEXT && line->length && line->bytes[line->length - 1] != ' ')
        buf_putc(line, ' ');
}

char *tree_text(struct arena *arena, const struct doc *doc)
{
    struct buf line = {.arena = arena};
    add_text(&line, doc);
    return str_trim(arena, buf_text(&line));
}
