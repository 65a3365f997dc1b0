#include "kb/tokenizer.h"

#include "text/terms.h"

#include <string.h>

typedef int emit_fn(void *context, int flags, const char *term, int length, int start, int end);

static int create(void *context, const char **arguments, int count, Fts5Tokenizer **tokenizer)
{
    (void)arguments;
    (void)count;
    *tokenizer = context; /* it has no state, but must not be NULL */
    return SQLITE_OK;
}

static void destroy(Fts5Tokenizer *tokenizer)
{
    (void)tokenizer;
}

static int tokenize(Fts5Tokenizer *tokenizer, void *context, int flags, const char *text,
                    int length, emit_fn *emit)
{
    (void)tokenizer;
    if (length <= 0)
        return SQLITE_OK;
    if (flags & FTS5_TOKENIZE_QUERY)
        return emit(context, 0, text, length, 0, length);
    struct arena arena = {0};
    const struct strings terms = terms_of_text(&arena, arena_copy(&arena, text, (size_t)length));
    int code = SQLITE_OK;
    for (size_t i = 0; i < terms.count && code == SQLITE_OK; i++)
        code = emit(context, 0, terms.items[i], (int)strlen(terms.items[i]), 0, 0);
    arena_release(&arena);
    return code;
}

int tokenizer_register(sqlite3 *handle)
{
    fts5_api *api = NULL;
    sqlite3_stmt *statement = NULL;
    const int code = sqlite3_prepare_v2(handle, "SELECT fts5(?1)", -1, &statement, NULL);
    if (code != SQLITE_OK)
        return code;
    sqlite3_bind_pointer(statement, 1, &api, "fts5_api_ptr", NULL);
    sqlite3_step(statement);
    sqlite3_finalize(statement);
    fts5_tokenizer methods = {create, destroy, tokenize};
    return api ? api->xCreateTokenizer(api, "hpchelp", handle, &methods, NULL) : SQLITE_ERROR;
}
