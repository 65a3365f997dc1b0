#include "import/md.h"
#include "import/plain.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_PROMPT = 80 };

/* These are no words of any language. */
static const char commands[] =
    "sbatch srun salloc squeue scancel sinfo sacct sacctmgr scontrol sstat sshare sprio seff "
    "sprojects qsub qstat qdel qmgr qalter pbsnodes tracejob bsub bjobs ssh scp sftp rsync sshfs "
    "ssh-keygen ssh-copy-id mkdir chmod chown chgrp setfacl getfacl nvidia-smi rocm-smi mpirun "
    "mpiexec mpicc gcc gfortran nvcc cmake Rscript wget tmux htop lfs mmlsquota sudo rclone "
    "huggingface-cli gzip unzip grep df";
/* These may also start a sentence. */
static const char word_commands[] =
    "module ml spack conda mamba pip pip3 python python3 R julia matlab jupyter apptainer "
    "singularity docker podman git make curl tar zip cd ls cp mv rm ln du cat less head tail echo "
    "export source unset bash sh exit watch top ps kill find quota sleep time which man screen "
    "nano "
    "vim passwd ulimit hostname pwd";
static const char small_words[] =
    "the is are to of and with you your it that will can de la el los las que para con una un es "
    "se por em um uma com os as ou le les des et est une pour dans vous je sa na pre alebo";

bool plain_has_prompt(const char *line)
{
    const size_t length = strcspn(line, "$#%");
    if (!line[length] || length > LONGEST_PROMPT || (line[length + 1] && line[length + 1] != ' '))
        return false;
    if (!length)
        return *line == '$';
    return memchr(line, '@', length) && (line[length - 1] == ']' || !memchr(line, ' ', length));
}

bool plain_is_prose(struct arena *arena, const char *line)
{
    const char *comment = strstr(line, " # ");
    char *text = arena_copy(arena, line, comment ? (size_t)(comment - line) : strlen(line));
    bool is_quoted = false;
    for (char *at = text; *at; at++) {
        is_quoted = *at == '"' ? !is_quoted : is_quoted || *at == '<';
        const bool is_hidden = is_quoted;
        is_quoted = is_quoted && *at != '>';
        if (is_hidden)
            *at = '_';
        if ((unsigned char)*at > 0x7F)
            return true;
    }
    const struct strings words = str_split(arena, text, " \t");
    VEC_EACH (word, &words)
        if (md_is_one_of(*word, small_words))
            return true;
    const size_t length = strlen(text);
    return words.count > 2 && text[length - 1] == '.' && isalpha((unsigned char)text[length - 2]);
}

/* A call, an assignment or a brace, as in R, Python and shell scripts. */
static bool is_statement(const char *line)
{
    const char *name_end =
        line + strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.");
    const bool is_named = name_end > line;
    return str_ends(line, "{") || *line == '}' || str_ends(line, " \\") ||
           (is_named && (str_after(name_end, " <- ") || (*name_end == '(' && str_ends(line, ")"))));
}

bool plain_is_code(struct arena *arena, const char *line)
{
    if (plain_has_prompt(line) || is_statement(line))
        return true;
    const char *word = str_until(arena, line, " \t");
    const bool is_stamp = isdigit((unsigned char)*word) && strlen(word) == strlen("2024-01-31") &&
                          !word[strspn(word, "0123456789/-")] && strchr(line, ':');
    const bool is_command = md_is_one_of(word, commands) || md_is_one_of(word, word_commands) ||
                            md_is_one_of(word, "#SBATCH #PBS #BSUB") || str_after(word, "#!") ||
                            str_after(word, "./") || str_after(word, "~/") || *word == '/' ||
                            (isupper((unsigned char)*word) && strchr(word, '=')) ||
                            (strchr(word, '/') && strpbrk(word, "0123456789"));
    return is_stamp || (is_command && !str_ends(line, ":") && !plain_is_prose(arena, line));
}

static const char *word_end(const char *word)
{
    const char *end = word + strcspn(word, " ");
    while (end > word && strchr(".,;:)?!", end[-1]))
        end--;
    return end;
}

static bool is_argument(const char *word)
{
    const char *end = word_end(word);
    bool has_sign =
        *word == '-' || *word == '*' || (end > word && word + strspn(word, "0123456789") == end);
    for (const char *at = word; at < end; at++) {
        if ((unsigned char)*at > 0x7F)
            return false;
        has_sign |= strchr("<=/@_+", *at) != NULL;
    }
    return has_sign && *word != '(';
}

void plain_inlines(struct arena *arena, const char *text, struct doc *parent)
{
    const char *done = text;
    for (const char *at = text; *at; at += strspn(at, " ")) {
        at += *at == '(';
        const char *end = word_end(at);
        const char *word = arena_copy(arena, at, (size_t)(end - at));
        /* `code`, or \(code\) as it is copied from a page with MathJax */
        const size_t mark = *at == '`' ? 1 : str_after(at, "\\(") ? 2 : 0;
        const char *tick = mark ? memchr(at + mark, *at, strnlen(at + mark, MD_NEAR / 10)) : NULL;
        const bool has_option = *end == ' ' && end[1] == '-' && end[2] > ' ';
        if (tick || md_is_one_of(word, commands) || str_eq(word, "#SBATCH") ||
            (has_option && md_is_one_of(word, word_commands))) {
            while (!tick && *end == ' ' && is_argument(end + 1))
                end = word_end(end + 1);
            const char *start = tick ? at + mark : at;
            tree_leaf(arena, parent, DOC_TEXT, arena_copy(arena, done, (size_t)(at - done)));
            tree_leaf(arena, parent, DOC_CODE,
                      arena_copy(arena, start, (size_t)((tick ? tick : end) - start)));
            done = at = tick ? tick + strnlen(tick, mark) : end;
        }
        at += strcspn(at, " ");
    }
    tree_leaf(arena, parent, DOC_TEXT, done);
}
