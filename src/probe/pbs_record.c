/* The "name = value" records that qstat -f and pbsnodes print. */
#include "probe/pbs.h"

#include <string.h>

static const char variables[] = "    Variable_List = ";

/* Without -w, qstat breaks a value anywhere, with a newline and a tab. */
static struct strings unwrapped_lines(struct arena *arena, const char *output)
{
    char *text = arena_strdup(arena, output);
    struct strings lines = {0};
    char *to = text;
    strings_add(arena, &lines, to);
    for (const char *from = output; *from; from++) {
        if (*from != '\n') {
            *to++ = *from;
        } else if (from[1] == '\t') {
            from++;
        } else {
            *to++ = '\0';
            strings_add(arena, &lines, to);
        }
    }
    *to = '\0';
    return lines;
}

/* In wrapped output a variable's own newlines can imitate attributes. The server puts PBS_O_QUEUE
 * after all of the user's variables, so that shows where the list ends. */
static size_t end_of_variables(const struct strings *lines, size_t first)
{
    for (size_t i = first; i < lines->count; i++) {
        if (i > first && str_after(lines->items[i], variables))
            break;
        if (strstr(lines->items[i], ",PBS_O_QUEUE="))
            return i;
    }
    return first;
}

struct pbs_records pbs_read_records(struct arena *arena, const char *output, const char *heading)
{
    struct pbs_records records = {0};
    const struct strings lines = unwrapped_lines(arena, output);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *equals = strstr(line, " = ");
        if (str_after(line, variables)) {
            i = end_of_variables(&lines, i);
        } else if (*line && *line != ' ' && str_after(line, heading)) {
            VEC_ADD(arena, &records)->name = str_trim(arena, str_after(line, heading));
        } else if (str_after(line, "    ") && equals && records.count) {
            struct pbs_record *record = &records.items[records.count - 1];
            const char *name = line + strspn(line, " ");
            *VEC_ADD(arena, &record->attributes) = (struct pbs_attribute){
                str_until(arena, name, " "), str_trim(arena, equals + strlen(" = "))};
        }
    }
    return records;
}

const char *pbs_value(const struct pbs_record *record, const char *name)
{
    VEC_EACH (attribute, &record->attributes)
        if (str_eq(attribute->name, name))
            return attribute->value;
    return NULL;
}

int64_t pbs_number(const struct pbs_record *record, const char *name)
{
    return pbs_amount(name, pbs_value(record, name));
}
