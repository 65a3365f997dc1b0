#include "import/markdown.h"

#include "import/tree.h"

#include <cmark.h>
#include <string.h>

static void convert(struct arena *arena, cmark_node *node, struct doc *parent, int depth)
{
    static const enum doc_kind kinds[] = {
        [CMARK_NODE_BLOCK_QUOTE] = DOC_QUOTE,   [CMARK_NODE_LIST] = DOC_BULLETS,
        [CMARK_NODE_PARAGRAPH] = DOC_PARAGRAPH, [CMARK_NODE_EMPH] = DOC_EMPHASIS,
        [CMARK_NODE_STRONG] = DOC_STRONG,       [CMARK_NODE_LINK] = DOC_LINK,
        [CMARK_NODE_IMAGE] = DOC_EMPHASIS};
    const cmark_node_type type = cmark_node_get_type(node);
    const char *literal = cmark_node_get_literal(node);
    if (type == CMARK_NODE_CODE_BLOCK) {
        tree_code(arena, parent, str_until(arena, cmark_node_get_fence_info(node), " "), literal);
    } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
        tree_leaf(arena, parent, type == CMARK_NODE_TEXT ? DOC_TEXT : DOC_CODE, literal);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
        tree_leaf(arena, parent, DOC_TEXT, " ");
    } else if (cmark_node_first_child(node) && depth < DOC_MAX_DEPTH) {
        struct doc *doc =
            type == CMARK_NODE_HEADING
                ? tree_heading(arena, parent, cmark_node_get_heading_level(node), NULL)
                : doc_add(arena, parent, kinds[type]);
        for (node = cmark_node_first_child(node); node; node = cmark_node_next(node))
            convert(arena, node, doc, depth + 1);
    }
}

void markdown_import(struct draft *draft, const char *text)
{
    cmark_node *root = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
    convert(draft->arena, root, draft->body, 0);
    cmark_node_free(root);
}
