/* Memory that is released all at once. One arena serves one request. */
#ifndef HPCHELP_BASE_ARENA_H
#define HPCHELP_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zero-initialise before use. */
struct arena {
    struct arena_chunk *chunks;
};

/* Zeroed memory, never NULL: when memory runs out the program ends with status 3. */
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
/* An open file, read-only, of which only the pages that are used are read. NULL on failure. */
const char *arena_map(struct arena *arena, int fd, size_t length);
void *arena_array(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_strdup(struct arena *arena, const char *text);
/* Copies exactly `length` bytes and adds a NUL. */
char *arena_copy(struct arena *arena, const char *bytes, size_t length);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(struct arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);
/* Frees everything; the arena can be used again. */
void arena_release(struct arena *arena);

/* A growing array. VEC_ADD gives a zeroed new element, and may move the earlier ones. */
#define VEC(...)            \
    struct {                \
        __VA_ARGS__ *items; \
        size_t count;       \
    }
#define VEC_ADD(arena, vec)                                                                \
    ((vec)->items = arena_extend(arena, (vec)->items, (vec)->count, sizeof *(vec)->items), \
     &(vec)->items[(vec)->count++])
/* Loops with `name` pointing at each element. */
#define VEC_EACH(name, vec)                                \
    for (__typeof__(*(vec)->items) *(name) = (vec)->items; \
         (name) && (name) < (vec)->items + (vec)->count; (name)++)

/* For VEC_ADD: makes room for, and zeroes, element `count`. */
void *arena_extend(struct arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

#endif
