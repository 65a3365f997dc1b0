/* Tables that say how each struct of a snapshot is stored, and what a reader accepts.
 *
 * The macros name a key after its member, and a value after its enumerator. Both are permanent:
 * if the C name changes, spell the stored one out. tests/program/test_snapshot_shapes.py fails on
 * a member or enumerator that a table lacks, and on a name that a release had and this one lacks.
 */
#ifndef HPCHELP_RECORD_SHAPE_H
#define HPCHELP_RECORD_SHAPE_H

#include "record/record.h"

enum member_kind {
    MEMBER_END,
    MEMBER_FLAG,
    MEMBER_NUMBER,
    MEMBER_CHOICE,
    MEMBER_TEXT,
    MEMBER_STRUCT,
    MEMBER_POINTER, /* to a struct; only as the item of a list */
    MEMBER_LIST,    /* a VEC */
    MEMBER_ARRAY,   /* indexed by an enum, and stored as an object */
};

struct range {
    int64_t least;
    int64_t most;
    int64_t usual; /* for a missing key, and in place of a number outside the range */
    bool may_be_unlimited;
};

struct choices {
    const char *const *names; /* by value; NULL for one that is never stored */
    size_t count;
};

struct member {
    const char *key;
    size_t offset;
    size_t size;
    enum member_kind kind;
    bool is_needed;                /* a text that is never NULL */
    bool (*fits)(const char *);    /* the form of a text that commands hold unquoted */
    const struct range *range;     /* of a number */
    const struct choices *choices; /* the values of a choice, or the indexes of an array */
    const struct member *inner;    /* a struct's members; or the one item of a list or array */
};

/* The layout of every VEC. */
struct any_list {
    char *items;
    size_t count;
};

extern const struct range shape_count, shape_bound, shape_size, shape_time, shape_tally, shape_code;
bool shape_is_word(const char *text);
bool shape_is_job_id(const char *text);
bool shape_is_site_path(const char *text);
bool shape_is_url(const char *text);
/* What record_clean_text does, but for secrets. */
const char *shape_printable(struct arena *arena, const char *text);

extern const struct member record_shape[], site_shape[], job_shape[], job_log_shape[],
    log_lines_item[], partition_shape[], node_shape[], reservation_shape[], association_shape[],
    limit_shape[], limit_kind_shape[], pbs_server_shape[], storage_shape[], gpu_shell_shape[],
    gpu_listing_shape[], environment_shape[], http_reply_shape[];
extern const struct choices gpu_tool_choices;

/* For the tables. Each defines OF as its struct; a member of the wrong type does not compile. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define OF_(name) (((OF *)0)->name)
#define AT_(name) .key = #name, .offset = offsetof(OF, name), .size = sizeof OF_(name)
#define TYPED_(name, type, it) AT_(name), .kind = _Generic(OF_(name), type : (it))
#define ITEM_(...)                   \
    .inner = (const struct member[]) \
    {                                \
        {                            \
            __VA_ARGS__              \
        }                            \
    }
// clang-format off
#define A_FLAG(name) {TYPED_(name, bool, MEMBER_FLAG)}
#define A_NUMBER(name, sort) {TYPED_(name, int64_t, MEMBER_NUMBER), .range = &shape_##sort}
#define A_MODE(name) {TYPED_(name, unsigned, MEMBER_NUMBER), .range = &shape_tally}
#define A_CHOICE(name, sort) {TYPED_(name, enum sort, MEMBER_CHOICE), .choices = &sort##_choices}
#define A_TEXT(name, form) {TYPED_(name, const char *, MEMBER_TEXT), .fits = (form)}
#define NEEDED(name, form) {TYPED_(name, const char *, MEMBER_TEXT), .fits = (form), .is_needed = true}
#define A_STRUCT(name, sort) {TYPED_(name, struct sort, MEMBER_STRUCT), .inner = sort##_shape}
#define TEXTS(name, form) {TYPED_(name, struct strings, MEMBER_LIST), \
    ITEM_(.size = sizeof(char *), .kind = MEMBER_TEXT, .fits = (form), .is_needed = true)}
#define STRUCT_ITEM(it, sort) \
    .size = sizeof(struct sort), .kind = _Generic(it, struct sort: MEMBER_STRUCT), .inner = sort##_shape
#define A_LIST(name, sort) {AT_(name), .kind = MEMBER_LIST, ITEM_(STRUCT_ITEM(*OF_(name).items, sort))}
#define POINTERS(name, sort) {AT_(name), .kind = MEMBER_LIST, \
    ITEM_(.size = sizeof(void *), .kind = MEMBER_POINTER, ITEM_(STRUCT_ITEM(**OF_(name).items, sort)))}
#define AN_ARRAY(name, index, ...) {AT_(name), .kind = MEMBER_ARRAY, .choices = &index##_choices, ITEM_(__VA_ARGS__)}
#define NAMED(value) [value] = #value
#define CHOICES(...) {(const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__}))}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#endif
