#include "read/script.h"

#include "read/sbatch.h"
#include "read/secrets.h"
#include "text/encoding.h"

#include <ctype.h>
#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static bool is_binary(const char *bytes, size_t length)
{
    size_t controls = 0;
    for (size_t i = 0; i < length; i++)
        controls += iscntrl((unsigned char)bytes[i]) && !isspace((unsigned char)bytes[i]);
    return !str_after(bytes, "#!") && (memchr(bytes, '\0', length) || controls * 10 > length);
}

static void add_line(struct arena *arena, struct job_script *script, const char *raw, size_t length)
{
    const int64_t number = (int64_t)script->lines.count + 1;
    const size_t skipped =
        number == 1 && script->encoding == SCRIPT_BOM ? strlen(byte_order_mark) : 0;
    size_t end = length - (raw[length - 1] == '\n');
    while (end > skipped && raw[end - 1] == '\r') {
        script->first_cr = script->first_cr ? script->first_cr : number;
        end--;
    }
    if (!script->first_nul && memchr(raw, '\0', length))
        script->first_nul = number;
    char *text = arena_copy(arena, raw + skipped, end - skipped);
    /* Starred out as the line is read, so that nothing later can quote one. */
    const struct secret_places secrets = secrets_star_command(arena, text);
    VEC_EACH (place, &secrets)
        *VEC_ADD(arena, &script->secrets) =
            (struct secret){{number, place->start, place->end}, place->is_argument};
    *VEC_ADD(arena, &script->lines) = (struct script_line){
        .raw = raw, .raw_length = length, .text = text, .has_secret = secrets.count > 0};
}

static void split_lines(struct arena *arena, struct job_script *script, const char *bytes,
                        size_t length)
{
    const char ending = memchr(bytes, '\n', length) ? '\n' : '\r';
    for (size_t at = 0; at < length && !script->first_nul;) {
        const char *end = memchr(bytes + at, ending, length - at);
        const size_t size = end ? (size_t)(end - bytes) + 1 - at : length - at;
        add_line(arena, script, bytes + at, size);
        at += size;
    }
}

/* The #! line, also where it is out of place. */
static void read_shebang(struct arena *arena, struct job_script *script)
{
    for (int64_t line = 1; (size_t)line <= script->lines.count && !script->shebang; line++) {
        const char *text = script_text(script, line);
        text += strspn(text, " \t");
        if (*text && *text != '#')
            break;
        if (!str_after(text, "#!") || (line > 1 && !script_matches("#!/* #!?/*", text)))
            continue;
        script->shebang = line;
        const struct strings words = str_split(arena, text + 2, " \t");
        VEC_EACH (word, &words) {
            const char *name = strrchr(*word, '/') ? strrchr(*word, '/') + 1 : *word;
            if (!script->interpreter && !script_matches("env -* *=*", name))
                script->interpreter = name;
        }
    }
    script->is_shell =
        !script->interpreter || script_matches("sh bash dash ksh zsh", script->interpreter);
}

static enum dialect choose_dialect(const struct job_script *script, enum dialect usual)
{
    bool has[DIALECT_PBS + 1] = {false};
    VEC_EACH (line, &script->lines)
        has[line->dialect] = true;
    if (has[DIALECT_SLURM] == has[DIALECT_PBS])
        return usual;
    return has[DIALECT_PBS] ? DIALECT_PBS : DIALECT_SLURM;
}

bool script_read(struct arena *arena, const char *bytes, size_t length, enum dialect usual,
                 const struct strings *variables, struct job_script *script)
{
    bytes = arena_copy(arena, bytes, length);
    if (str_after(bytes, "\xFF\xFE") || str_after(bytes, "\xFE\xFF") ||
        (length > 3 && (!memcmp(bytes, "#\0!\0", 4) || !memcmp(bytes, "\0#\0!", 4)))) {
        script->encoding = SCRIPT_UTF16;
        bytes = encoding_decode(arena, bytes, length, NULL);
        length = bytes ? strlen(bytes) : 0;
    } else if (str_after(bytes, byte_order_mark)) {
        script->encoding = SCRIPT_BOM;
    }
    if (!bytes || is_binary(bytes, length))
        return false;
    split_lines(arena, script, bytes, length);
    read_shebang(arena, script);
    if (script->is_shell)
        script_read_commands(arena, script);
    script_read_header(arena, script);
    script->dialect = choose_dialect(script, usual);
    if (script->dialect == DIALECT_SLURM)
        sbatch_read_variables(arena, script, variables);
    script->request = script_request(arena, script, false);
    script->meant = script_request(arena, script, true);
    return true;
}
