#include "cli/screen.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 80 };

struct terminal screen_find(enum colour colour)
{
    struct winsize size = {0};
    const bool is_terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0;
    int64_t width = size.ws_col;
    if (!width && (!str_to_number(getenv("COLUMNS"), &width) || !width))
        width = DEFAULT_WIDTH;
    const bool suits =
        is_terminal && str_empty(getenv("NO_COLOR")) && !str_eq(getenv("TERM"), "dumb");
    return (struct terminal){(size_t)width,
                             colour == COLOUR_AUTO ? suits : colour == COLOUR_ALWAYS};
}
