#include "model/pbs.h"

#include "base/str.h"
#include "model/ssh.h"

#include <string.h>

bool pbs_id_is_valid(const char *text)
{
    int64_t number = 0;
    if (!str_scan_number(&text, &number))
        return false;
    if (*text == '[') {
        text += 1 + strspn(text + 1, "0123456789");
        if (*text++ != ']')
            return false;
    }
    return !*text || host_is_valid(str_after(text, "."));
}

int64_t pbs_amount(const char *resource, const char *value)
{
    int64_t number = 0;
    const char *rest = value;
    if (!value || !str_scan_number(&rest, &number))
        return UNKNOWN;
    if (!*rest || (str_eq(rest, "b") && strstr(resource, "mem")))
        return number;
    return *rest == ':' ? units_parse_clock(value) : units_parse_size(value, 1);
}
