/* signs INDEX < QUESTIONS: for each line, the first answer, whether a listed text decided, the
 * runner-up's odds, and the signs that confidence is judged by. */
#include "kb/kb.h"
#include "kb/search.h"
#include "text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct error error = {0};
    struct kb kb;
    if (argc != 2 || kb_open(&arena, argv[1], &kb, &error) < 0)
        return EXIT_FAILURE;
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        const char *question = str_trim(&arena, unicode_fold(&arena, line));
        const struct matches matches = search_question(&kb.db, question, 2);
        double signs[CONFIDENCE_SIGNS];
        confidence_signs(&matches.evidence, signs);
        printf("%s %d %f", matches.ids.count ? matches.ids.items[0] : "-", matches.is_literal,
               matches.odds[1]);
        for (int i = 0; i < CONFIDENCE_SIGNS; i++)
            printf(" %f", signs[i]);
        putchar('\n');
    }
    free(line);
    kb_close(&kb);
    arena_release(&arena);
    return EXIT_SUCCESS;
}
