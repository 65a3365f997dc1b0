#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Under AddressSanitizer a poisoned gap follows each allocation, so that overruns are seen.
 * GCC tells of the sanitizer by a macro, clang by a feature. */
#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */
#endif
#if defined __SANITIZE_ADDRESS__ || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif
enum { CHUNK_SIZE = 64 * 1024 };
enum { FIRST_CAPACITY = 4 };

struct arena_chunk {
    struct arena_chunk *next;
    size_t used;
    size_t size;
    void *mapping; /* a file of `used` bytes, instead of `bytes` */
    alignas(max_align_t) char bytes[];
};

static _Noreturn void out_of_memory(void)
{
    fputs("hpchelp: out of memory\n", stderr);
    exit(3);
}

static struct arena_chunk *chunk_add(struct arena *arena, size_t size)
{
    struct arena_chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk)
        out_of_memory();
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    /* A large block or a mapping goes second, so that the room left in the first chunk is still
     * used. */
    struct arena_chunk **link =
        size != CHUNK_SIZE && arena->chunks ? &arena->chunks->next : &arena->chunks;
    chunk->next = *link;
    *link = chunk;
    return chunk;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        out_of_memory();
    const size_t align = alignof(max_align_t);
    struct arena_chunk *chunk = arena->chunks;
    if (!chunk || chunk->used + size > chunk->size)
        chunk = chunk_add(arena, size > CHUNK_SIZE ? size : CHUNK_SIZE);
    void *memory = chunk->bytes + chunk->used;
    chunk->used += (size + GAP + align - 1) / align * align;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

const char *arena_map(struct arena *arena, int fd, size_t length)
{
    void *mapping = mmap(NULL, length, PROT_READ, MAP_PRIVATE, fd, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    struct arena_chunk *chunk = chunk_add(arena, 0);
    chunk->mapping = mapping;
    chunk->used = length;
    return mapping;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        out_of_memory();
    return arena_alloc(arena, count * size);
}

char *arena_copy(struct arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    char *text = NULL;
    const int length = vasprintf(&text, format, args);
    if (length < 0)
        out_of_memory();
    char *copy = arena_copy(arena, text, (size_t)length);
    free(text);
    return copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void *arena_extend(struct arena *arena, void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if (!items || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0)) {
        void *larger = arena_array(arena, count ? 2 * count : FIRST_CAPACITY, size);
        return items ? memcpy(larger, items, count * size) : larger;
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

void arena_release(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *next = arena->chunks->next;
        if (arena->chunks->mapping)
            munmap(arena->chunks->mapping, arena->chunks->used);
        free(arena->chunks);
        arena->chunks = next;
    }
}
