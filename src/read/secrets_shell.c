/* Secrets as commands hold them. These rules are sure enough for `check` to warn of. */
#include "model/script.h"
#include "read/secrets.h"

#include <ctype.h>
#include <string.h>

enum { MIN_PASSWORD = 3, MIN_TOKEN = 8, MIN_ISSUED_TOKEN = 16, MAX_NAME = 48 };

static const char *const issuers[] = {"hf_",  "ghp_", "gho_",  "ghs_",  "github_pat_", "glpat-",
                                      "sk-",  "AKIA", "xoxb-", "xoxp-", "ghu_",        "ghr_",
                                      "ASIA", "AIza", "pypi-", "npm_",  "dckr_pat_",   "nvapi-"};
static const char token_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

static const char password_names[] =
    "*password *passwd *passphrase *db[_-]pass *sql_pass *ftp_pass *user_pass sshpass *_pwd";
static const char harmless_names[] = "--no-* --ask-* *max[_-]token *[eb]os[_-]token *pad[_-]token "
                                     "*mask[_-]token *unk[_-]token old_pwd orig*_pwd";
static const char token_names[] =
    "*token *secret *api[_-]key *apikey *access[_-]key *secret[_-]key *wandb[_-]key bearer";

/* Programs that take a secret after a word that does not name it. */
static const struct {
    const char *program;
    const char *lead;
    bool has_user; /* as in user:password */
} takers[] = {
    {"sshpass ", "sshpass -p", false},     {"mysql", " -p", false},
    {"docker login", " -p ", false},       {"wandb login", " login ", false},
    {"wandb login", " --relogin ", false}, {"curl ", " -u ", true},
    {"curl ", " --user ", true},           {"lftp ", " -u ", true},
};

struct hiding {
    struct arena *arena;
    struct secret_places *places;
    char *text;
};

static void hide(const struct hiding *hiding, char *start, size_t length, bool is_argument)
{
    const size_t at = (size_t)(start - hiding->text);
    memset(start, '*', length);
    *VEC_ADD(hiding->arena, hiding->places) = (struct secret_place){at, at + length, is_argument};
}

static bool looks_random(const char *text, size_t length)
{
    size_t digits = 0;
    size_t capitals = 0;
    for (size_t i = 0; i < length; i++) {
        digits += isdigit((unsigned char)text[i]) != 0;
        capitals += isupper((unsigned char)text[i]) != 0;
    }
    return (digits && digits < length) || (capitals > 2 && length >= MIN_ISSUED_TOKEN);
}

/* Hides the value at `at`, unless it is a variable, a file, an option or a plain setting. */
static void hide_value(const struct hiding *hiding, char *at, bool is_password, bool is_argument)
{
    const char quote[] = {(char)(*at == '"' || *at == '\'' ? *at : '\0'), '\0'};
    at += *quote != '\0';
    const size_t length = strcspn(at, *quote ? quote : " \t\"';&|)\\");
    if (strchr("$`/~.<-*{[=", *at) || length < (is_password ? MIN_PASSWORD : MIN_TOKEN))
        return;
    const char *value = arena_copy(hiding->arena, at, length);
    if (!script_matches("[Tt]rue [Ff]alse [Nn]one yes *.txt *.json *$[({]*", value) &&
        !(str_ends(value, "(") && at[length] == ')') && (is_password || looks_random(at, length)))
        hide(hiding, at, length, is_argument);
}

/* NAME=value, --name value, Bearer value, and a token that shows its issuer. */
static void hide_by_word(const struct hiding *hiding, char *word, size_t length)
{
    char name[MAX_NAME + 1] = "";
    const size_t skipped = length > MAX_NAME ? length - MAX_NAME : 0;
    for (size_t i = skipped; i < length; i++)
        name[i - skipped] = (char)tolower((unsigned char)word[i]);
    const bool is_option = *word == '-' || str_eq(name, "bearer");
    char *rest = word + length;
    char *value = rest + strspn(rest, " \t");
    const bool has_equals = *value == '=';
    value += strspn(value, "= \t");
    const bool is_password = script_matches(password_names, name);
    if ((has_equals || (is_option && value > rest)) && !script_matches(harmless_names, name) &&
        (is_password || script_matches(token_names, name)))
        hide_value(hiding, value, is_password, is_option);
    for (size_t i = 0; i < COUNT_OF(issuers); i++) {
        const char *body = str_after(word, issuers[i]);
        const size_t size = body ? (size_t)(rest - body) : 0;
        if (body && strcspn(body, "_") >= MIN_ISSUED_TOKEN && size >= MIN_ISSUED_TOKEN &&
            looks_random(body, size) && *rest != '.' && *rest != '/')
            hide(hiding, word, length, word > hiding->text && word[-1] == ' ');
    }
}

/* The password of "user:password", which ends at one of `stops`. */
static void hide_after_user(const struct hiding *hiding, char *user, const char *stops)
{
    const size_t length = strcspn(user, stops);
    const size_t name = strcspn(user, ":,");
    if (name + 1 < length && !strchr("$`*", user[name + 1]))
        hide(hiding, user + name + 1, length - name - 1, true);
}

static void hide_by_program(const struct hiding *hiding)
{
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        char *program = strstr(hiding->text, takers[i].program);
        char *value = program ? strstr(program, takers[i].lead) : NULL;
        if (!value)
            continue;
        value += strlen(takers[i].lead);
        value += value[0] == ' ' && str_after(program, "sshpass");
        if (takers[i].has_user)
            hide_after_user(hiding, value + strspn(value, "\"'"), " \t\"'");
        else
            hide_value(hiding, value, true, true);
    }
    for (char *at = hiding->text; (at = strstr(at, "://")); at++)
        if (at[3 + strcspn(at + 3, "@/ \t")] == '@' &&
            !str_after(at + 3 + strcspn(at + 3, "@"), "@sha256"))
            hide_after_user(hiding, at + 3, "@");
}

struct secret_places secrets_star_command(struct arena *arena, char *line)
{
    struct secret_places places = {0};
    const struct hiding hiding = {arena, &places, line};
    for (char *at = line; *at;) {
        const size_t length = strspn(at, token_letters);
        if (length)
            hide_by_word(&hiding, at, length);
        at += length ? length : 1;
    }
    hide_by_program(&hiding);
    return places;
}
