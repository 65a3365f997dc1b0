#include "probe/log_input.h"

#include "base/run.h"
#include "base/units.h"
#include "read/log.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WHOLE_BYTES = 16 * MIB,
    HEAD_BYTES = 1 * MIB,
    TAIL_BYTES = 2 * MIB,
    COUNTED_BYTES = 128 * MIB, /* up to this size the lines between the ends are counted */
    PIPE_BYTES = 512 * MIB,
    FILE_PATIENCE_MS = 5000,
    MOMENT_MS = 2000,
};

struct intake {
    const struct log_input *input;
    const char *name;
    int fd;
    char *bytes;
    size_t length;
    int64_t gap_lines; /* UNKNOWN if they were not counted */
    bool has_gap;      /* after the first HEAD_BYTES */
    struct error *error;
};

static int fail(const struct intake *intake, int number)
{
    return error_set(intake->error, ERROR_FILE, "%s: %s", intake->name, strerror(number));
}

static int64_t count_lines(const char *at, size_t length)
{
    int64_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += at[i] == '\n';
    return count;
}

static int touch(const void *path)
{
    struct stat file;
    char byte = 0;
    if (stat(path, &file) < 0 || !S_ISREG(file.st_mode))
        return 0;
    return pread(open(path, O_RDONLY | O_NONBLOCK), &byte, 1, 0) < 0;
}

static void note_reply(struct task *task)
{
    *(bool *)task->context = task->outcome != RUN_TIMED_OUT;
}

/* A child goes first, because a dead mount would hold this process for ever. */
static bool replies(struct arena *arena, const char *path)
{
    bool has_replied = false;
    struct runner runner = {
        .arena = arena, .search_path = "", .deadline = run_clock_ms() + FILE_PATIENCE_MS};
    runner_start(&runner,
                 &(struct task){
                     .call = touch, .argument = path, .done = note_reply, .context = &has_replied});
    while (runner_wait(&runner))
        continue;
    return has_replied;
}

static int read_ends(struct intake *intake, off_t size)
{
    char *tail = intake->bytes + HEAD_BYTES;
    const off_t tail_at = (size - TAIL_BYTES + 1) / 2 * 2;
    ssize_t got = pread(intake->fd, intake->bytes, HEAD_BYTES, 0);
    intake->gap_lines = size <= COUNTED_BYTES ? 0 : UNKNOWN;
    for (off_t at = HEAD_BYTES; size <= COUNTED_BYTES && at < tail_at && got > 0; at += got) {
        const off_t wanted = tail_at - at < TAIL_BYTES ? tail_at - at : TAIL_BYTES;
        got = pread(intake->fd, tail, (size_t)wanted, at);
        intake->gap_lines += got > 0 ? count_lines(tail, (size_t)got) : 0;
    }
    if (got >= 0)
        got = pread(intake->fd, tail, TAIL_BYTES, tail_at);
    if (got < 0)
        return fail(intake, errno);
    intake->length = HEAD_BYTES + (size_t)got;
    intake->has_gap = true;
    return 0;
}

static void forget_middle(struct intake *intake)
{
    char *middle = intake->bytes + HEAD_BYTES;
    const size_t length = intake->length - HEAD_BYTES - TAIL_BYTES;
    intake->gap_lines += count_lines(middle, length);
    memmove(middle, middle + length, TAIL_BYTES);
    intake->length -= length;
    intake->has_gap = true;
}

static bool is_binary(const struct intake *intake)
{
    return log_is_binary(&(struct log_bytes){.head = intake->bytes, .head_length = intake->length});
}

static int read_stream(struct intake *intake)
{
    const struct log_input *input = intake->input;
    const int64_t start = run_clock_ms();
    bool has_told = !input->on_wait;
    for (int64_t total = 0, waited = 0; total <= PIPE_BYTES && waited < input->patience_ms;
         waited = run_clock_ms() - start) {
        if (run_is_cancelled())
            return fail(intake, EINTR);
        if (!has_told && waited >= MOMENT_MS) {
            input->on_wait(input->context);
            has_told = true;
        }
        const int64_t until = has_told ? input->patience_ms : MOMENT_MS;
        if (poll(&(struct pollfd){intake->fd, POLLIN, 0}, 1, (int)(until - waited)) <= 0)
            continue;
        const ssize_t got =
            read(intake->fd, intake->bytes + intake->length, WHOLE_BYTES + 2 - intake->length);
        if (got < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (got <= 0)
            return got < 0 ? fail(intake, errno) : 0;
        intake->length += (size_t)got;
        total += got;
        if (intake->length == WHOLE_BYTES + 2) {
            if (is_binary(intake))
                return 0;
            forget_middle(intake);
        }
    }
    return error_set(intake->error, ERROR_ENDLESS_INPUT, "%s", "");
}

static int read_open(struct intake *intake)
{
    struct stat file;
    if (fstat(intake->fd, &file) < 0)
        return fail(intake, errno);
    if (S_ISDIR(file.st_mode))
        return fail(intake, EISDIR);
    return S_ISREG(file.st_mode) && file.st_size > WHOLE_BYTES ? read_ends(intake, file.st_size)
                                                               : read_stream(intake);
}

static struct log_bytes bytes_of(const struct intake *intake)
{
    if (!intake->has_gap)
        return (struct log_bytes){.head = intake->bytes, .head_length = intake->length};
    const int64_t before = count_lines(intake->bytes, HEAD_BYTES) + intake->gap_lines;
    return (struct log_bytes){intake->bytes, HEAD_BYTES, intake->bytes + HEAD_BYTES,
                              intake->length - HEAD_BYTES,
                              intake->gap_lines == UNKNOWN ? 0 : before + 1};
}

int log_input_read(struct arena *arena, const struct log_input *input, struct log_bytes *bytes,
                   struct error *error)
{
    struct intake intake = {.input = input,
                            .name = input->path ? input->path : "-",
                            .fd = STDIN_FILENO,
                            .error = error};
    if (input->path && !replies(arena, input->path))
        return error_set(error, ERROR_INPUT_HANGS, "%s", input->path);
    if (input->path)
        intake.fd = open(input->path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (intake.fd < 0)
        return fail(&intake, errno);
    intake.bytes = arena_alloc(arena, WHOLE_BYTES + 2);
    const int status = read_open(&intake);
    if (input->path)
        close(intake.fd);
    if (status < 0)
        return -1;
    *bytes = bytes_of(&intake);
    return log_is_binary(bytes) ? error_set(error, ERROR_NOT_A_LOG, "%s", intake.name) : 0;
}
