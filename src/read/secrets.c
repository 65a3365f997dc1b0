#include "read/secrets.h"

#include "base/buf.h"
#include "read/log.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <ctype.h>
#include <pcre2.h>
#include <string.h>

/* The words are here and not in the index, so that no pack or old index can switch them off.
 * Patterns match bytes, without regard to the case of ASCII letters. */
#define PASSWORD                                                                                    \
    "(?:(?<![a-z])(?:pass(?:word|wd|phrase|code)|pwd?(?= ?:| is)|contrase(?:ñ|Ñ|n)a|clave|senha|" \
    "palavra.passe|hesl(?:om|o|a)|mot de passe|mdp)(?![a-z])|パスワード|パスフレーズ|暗証番号)"
#define PASSWORD_HINTS "pass|pw|contrase|clave|senha|hesl|mdp|パス|暗証"
#define USER                                                                                \
    "(?:(?<![a-z])(?:user(?: ?name)?|login|id|usu(?:a|á)rio|utilisateur|identifiant|meno|" \
    "používateľ)|ユーザ(?:ー)?(?:名)?)"
#define TOKEN                                                                                    \
    "(?:(?:token|secret[oa]?|segredo|jeton|chave|clave|clé|kľúč|credentials?|"               \
    "(?:api|access|secret|private|account|licen[cs]e|wandb|my)[ _-]?key)(?![a-z])|トークン|" \
    "キー|鍵)"
#define TOKEN_HINTS \
    "token|secret|segredo|jeton|chave|clave|clé|kľúč|credential|key|トークン|キー|鍵"
#define IS "(?: (?:is|was|es|era|é|e|eh|je|bolo|est|c'est|était|to|por|para|na|en|par):? )"
#define SIGN "(?:[\"']? ?(?:=>|[:=]|：|は|が|を)(?: |　|、)*)"
#define FEW_WORDS "(?: [^\\s.,;:=?]{1,24}){0,4}?"
#define OPENING "(?:[\"'`]|“|‘|„|« ?+|「)"
#define NOT_A_VALUE "(?![$/~<{(\\[]|\\*{3}|--|\\.\\.?/)"
/* Up to a space, a quotation mark or Japanese text, without the punctuation of the sentence. */
#define LETTER "(?:[!#-&(-_a-~]|[\\xc3-\\xc5][\\x80-\\xbf])"
#define WORD NOT_A_VALUE "(" LETTER "{2,200}(?<![.,;:?()]))"
#define ODD_WORD                                                                            \
    "(?=" LETTER "{6})(?=" LETTER "{0,60}?(?:[a-z][0-9]|[0-9][a-z]|[a-z0-9][!@#$%&*+^]\\w|" \
    "[a-z][._-][0-9]{2}|(?-i:[a-z][A-Z])|[0-9]{6}))" WORD
#define CLAUSE_END \
    "(?=[.,;!?)]*(?:\\s*$| (?:and|but|y|pero|e|mas|a|ale|et|mais) )|[.,;!)] | ?(?:です|で|、|。))"
/* What people say of a password, and what programs print after asking for one. */
#define ORDINARY                                                                                      \
    "(?!(?:expir|in[cv]|corre[ct]|wrong|valid|válid|requi|reject|refus|denied|lock|bloq|block|"      \
    "chang|reset|forgot|lost|need|miss|empty|weak|fail|work|accept|disabl|enabl|unknown|differen|"    \
    "diferen|différen|err[aoó]|caduc|venc|obrig|oblig|neces|néces|nespr|správ|neplat|platn|zabl|" \
    "zl[eé]|mauvais|perdu|oubli|périm|tempor|permission|authent|login|log\\b|connect|access|"       \
    "acce[ds]|entr[ae]r|ssh|sudo|cluster|server|servidor|portal|password|publickey|keyboard)|"        \
    "(?:ok|okay|fine|right|bad|old|new|set|gone|short|long|same|it|me|not?|yes|true|false|none|"      \
    "null|mal[ao]?|buena|bon|faux|vide|nuev[ao]|nov[aoé]|igual|cert[ao]|ahora|agora|now|again)"      \
    "(?!" LETTER "*\\w))"
#define USER_OF_PAIR                                                                  \
    USER "(?: ?(?:[/:&+,]|／|・|と) ?| (?:and|y|e|et|a) )(?:" PASSWORD "|pass|pwd?)"  \
         "(?:" IS "| (?:are|son|são|sú|sont):? |" SIGN "| (?=\\S{1,64}[/:]))" OPENING \
         "?[\\w.@-]{1,64}+"
#define BASE64 "[a-z0-9+/_-]"
/* The end of a name in a program or a settings file: db_password, clientSecret, API-KEY. */
#define NAME                                                                        \
    "(?:(?:pass(?:word|wd|phrase)|secret|credentials?|"                             \
    "(?<!max_|pad_|[eb]os_|unk_|sep_|cls_|mask_|expected |invalid |illegal )token|" \
    "(?:api|access|secret|private|encryption|signing|master)[_-]?key|"              \
    "(?<![a-z])(?:senha|contrase(?:ñ|Ñ|n)a|heslo))"                               \
    "(?:_(?!file|path|dir|id|type|name|len|count|limit|size|url)\\w{1,20}+)?)"
#define NAME_HINTS "pass|secret|credential|token|key|senha|contrase|heslo"
#define GETS "(?:[\"']\\]?)? *+(?:=>|<-|:=|[=:]) *+"
#define UNQUOTED NOT_A_VALUE ORDINARY "([^\\s\"'`;&|,()]{6,}+)(?!\\()"
#define ARGUMENT "[\"']?(?![$*`<-])([^\\s\"']{3,}+)"

/* The first group of `regex` is a secret. It runs only on a text that holds one of `hints`,
 * which are in lower case. */
static const struct rule {
    const char *hints;
    const char *regex;
} rules[] = {
    {"private key", "-----BEGIN [a-z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
                    "((?:(?:\\s|\\\\n|>)*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\\n]*|"
                    "[a-z0-9+/=]{16,}+|[a-z0-9+/=]++(?=(?:\\s|\\\\n|>)*(?:-----END|=))))++)"},
    /* The start of the key may lie outside an excerpt. */
    {"private key", "\\A((?:[a-z0-9+/=]++\\r?\\n)++)-----END [a-z0-9 ]{0,30}PRIVATE KEY"},
    {"b3blbnnzac1rzxk", "(b3BlbnNzaC1rZXk[a-z0-9+/=]*+(?:\\r?\\n[a-z0-9+/=]{16,}+)*+)"},
    {"eyj", "(?<![a-z0-9])(eyJ" BASE64 "{8,}+\\." BASE64 "{8,}+(?:\\." BASE64 "*+)?)"},
    {"authorization", "authorization[\"']? ?[:=] ?[\"']?(?:(?:basic|bearer|token|negotiate|digest) "
                      "+([^\\s\"'$*]{4,}+)|(?=[^\\s\"']{0,40}[0-9])([^\\s\"'$*]{12,}+))"},
    {"cookie", "cookie: *(?=[^\\s=]{1,80}=)([^\\r\\n\"']++)"},
    {"://", "://[^\\s/:@]{0,200}+:(?![$*])([^\\s/]{1,200})@(?!sha256)[a-z0-9\\[]"},
    {"://", "://((?=[a-z_-]{0,200}+[0-9])[a-z0-9_-]{20,200}+)@"},
    {"?|&", "[?&](?:[a-z_-]{0,24}(?:token|secret|password|signature|credential)|(?:api_?)?key|sig|"
            "auth|pwd)=(?![$*<{.])([^\\s&\"'<>)]{4,}+)"},
    {"://", "://[\\w.-]{1,64}+:(?![$*]|[0-9]*+/)([^\\s@\"',]{1,200}+)@(?!sha256)[a-z0-9]"},
    {"hooks.slack|/api/webhooks/",
     "(?:hooks\\.slack\\.com/services|/api/webhooks)/([\\w/-]{20,}+)"},
    {"/bot", "/bot([0-9]{6,}+:[\\w-]{30,}+)"},
    /* Issuers' prefixes, also where `check` is not sure enough. */
    {"hf_|gh|github_pat_|sk-|_live_|akia|asia|ya29.|age-secret|hvs.|xapp-",
     "(?<![\\w/-])(?-i)((?:hf|gh[pousr]|[sr]k_live)_[A-Za-z0-9]{20,}+(?!_)|A[KS]IA[A-Z0-9]{16}\\b|"
     "(?:github_pat_|sk-(?:proj|ant|svcacct|or)-|ya29\\.|AGE-SECRET-KEY-|hvs\\.|xapp-)[\\w-]{20,}+|"
     "sk-[A-Za-z0-9]{20,}+)"},
    {"secret", "secret_?access_?key[\"' =:]{1,5}+([a-z0-9/+]{30,}+)"},
    /* After such a name even a plain word goes, which `check` would not warn of. */
    {NAME_HINTS, NAME GETS "(?|\"" NOT_A_VALUE ORDINARY "([^\"\\n]{4,200}+)\"|"
                           "'(?!(?-i:\\$[A-Z{(])|[/~<{\\[]|\\*{3})" ORDINARY "([^'\\n]{4,200}+)')"},
    {NAME_HINTS, "(?:" NAME "|(?<![a-z])pass(?==))[\"']?(?:=|: (?=\\S++(?:$| +#)))[\"']?" UNQUOTED},
    {NAME_HINTS, NAME " *+[=:] ++([a-z0-9+/-]{16,}+)(?=[\\s\"']|$)"},
    {NAME_HINTS, "\\b(?:setenv|set -[gxU]{1,3}) \\w{0,40}?" NAME " ++[\"']?" UNQUOTED},
    {NAME_HINTS,
     "(?<!\\S)--(?!no-|ask-|use[_-]|with-)[\\w-]{0,40}?" NAME " ++[\"']?(?![-.])" UNQUOTED},
    {NAME_HINTS, NAME ">" NOT_A_VALUE "([^<\\n]{3,200}+)</"},
    {"pass=|;pwd=",
     "(?:(?-i:(?<![A-Z])PASS)|;pwd)=[\"']?" NOT_A_VALUE ORDINARY "([^\\s\"';]{4,}+)"},
    /* Programs that take one with no name beside it. */
    {"echo |printf ", "\\b(?:echo|printf) (?:-n |'%s' )?" ARGUMENT "[\"']? ?\\| ?"
                      "(?:kinit|sudo -S|passwd|[^|\\n]{0,200}?--(?:password-stdin|with-token))"},
    {"pass:", " -pass(?:in|out)? [\"']?pass:" ARGUMENT},
    {"smbclient|curl ", "\\b(?:smbclient [^\\n]{0,200}?-U ?[\"']?[^\\s%]++%|"
                        "curl (?:[^\\n]{0,200}? )?-u[^\\s:]++:)" ARGUMENT},
    {"redis-cli|zip | login ",
     "\\b(?-i:redis-cli(?: [^\\n]{0,200}?)? -a|(?:un)?zip(?: -\\w++)*? -P|"
     "(?:remote|registry|podman) login(?: [^\\n]{0,200}?)? -p) " ARGUMENT},
    {"sqlplus", "\\bsqlplus (?:-\\w++ )*+\\w++/(?![$*])([^\\s@]{3,}+)"},
    {"login ", "\\blogin \\S{1,64}+\\s++password ([^\\s*]\\S*+)$"},
    {"_pass|pw=", "(?:_pass|pw)=[\"']?" ORDINARY ODD_WORD},
    {"_key|_auth|_pat", "_(?:key|auth|pat)(?:[\"']\\])? ?= ?"
                        "[\"']?(?=[a-z+/_-]{0,40}+[0-9])(?!/)(" BASE64 "{16,}+=*)(?![.\\w])"},
    {TOKEN_HINTS, TOKEN "(?:" FEW_WORDS IS "|" SIGN "| )" OPENING "?" NOT_A_VALUE
                        "(?=[a-z+/_.-]{0,40}+[0-9])(?=[0-9_.-]{0,40}+[a-z])"
                        "(?!(?:id_|ssh-|ecdsa-|sha256))(" BASE64 "{12,}+=*)(?!\\.\\w)"},
    /* Beside a user's name: "user/pass: ana/x", "user: ana, pass: x". */
    {PASSWORD_HINTS, USER_OF_PAIR "(?: ?/ ?|:|／)" ORDINARY "(?=" LETTER "{4})" WORD},
    {PASSWORD_HINTS, USER_OF_PAIR "(?: ?[/,] ?|[: ]|／)" ODD_WORD},
    {"pass", USER SIGN "\\S{1,64}+(?: /)?\\s++pass" SIGN OPENING "?" ORDINARY WORD},
    {PASSWORD_HINTS, PASSWORD "(?:" FEW_WORDS IS "|" SIGN "|(?=「))" OPENING NOT_A_VALUE ORDINARY
                              "([^\\n\"'`]{3,80}?)(?:[\"'`]|”|“|’| ?»|」)"},
    {PASSWORD_HINTS,
     PASSWORD "(?:" FEW_WORDS IS "|" SIGN "| for \\S{1,64}: | )" OPENING "?" ODD_WORD},
    {PASSWORD_HINTS, "(?<![(,])" PASSWORD "(?: (?:is|was|es|era|é|je|bolo|est|c'est):? |" SIGN
                     ")" ORDINARY "(?=" LETTER "{4})" WORD CLAUSE_END},
};

static bool has_hint(const struct rule *rule, const char *lowered, size_t length)
{
    for (const char *hint = rule->hints; *hint; hint += *hint == '|') {
        const size_t size = strcspn(hint, "|");
        if (memmem(lowered, length, hint, size))
            return true;
        hint += size;
    }
    return false;
}

/* Compiled on first use and kept: a snapshot has thousands of short texts. */
static const pcre2_code *code_of(const struct rule *rule)
{
    static pcre2_code *codes[COUNT_OF(rules)];
    pcre2_code **code = &codes[rule - rules];
    int problem = 0;
    PCRE2_SIZE offset = 0;
    if (!*code)
        *code = pcre2_compile((PCRE2_SPTR)rule->regex, PCRE2_ZERO_TERMINATED,
                              PCRE2_CASELESS | PCRE2_MULTILINE, &problem, &offset, NULL);
    return *code;
}

static void mark_by_rule(const struct rule *rule, const char *text, size_t length, bool *is_secret)
{
    const pcre2_code *code = code_of(rule);
    pcre2_match_data *match = code ? pcre2_match_data_create_from_pattern(code, NULL) : NULL;
    for (size_t at = 0; at < length;) {
        const int groups = match ? pcre2_match(code, (PCRE2_SPTR)text, length, at, 0, match, NULL)
                                 : PCRE2_ERROR_NOMEMORY;
        if (groups == PCRE2_ERROR_NOMATCH)
            break;
        /* What could not be searched is not passed as clean. */
        const PCRE2_SIZE rest[] = {at, length};
        const PCRE2_SIZE *span =
            groups > 1 ? pcre2_get_ovector_pointer(match) + 2 * (size_t)(groups - 1) : rest;
        memset(is_secret + span[0], true, span[1] - span[0]);
        at = span[1];
    }
    pcre2_match_data_free(match);
}

static void mark_commands(struct arena *arena, const char *text, size_t length, bool *is_secret)
{
    char *copy = arena_copy(arena, text, length);
    for (size_t at = 0; at < length;) {
        const size_t size = strcspn(copy + at, "\r\n");
        copy[at + size] = '\0';
        const struct secret_places places = secrets_star_command(arena, copy + at);
        VEC_EACH (place, &places)
            memset(is_secret + at + place->start, true, place->end - place->start);
        at += size + 1;
    }
}

static const char *mask_secrets(struct arena *arena, const char *text)
{
    if (!*text)
        return text;
    struct arena scratch = {0};
    const size_t length = strlen(text);
    bool *is_secret = arena_array(&scratch, length, sizeof *is_secret);
    mark_commands(&scratch, text, length, is_secret);
    char *lowered = arena_copy(&scratch, text, length);
    for (size_t i = 0; i < length; i++)
        lowered[i] = (char)tolower((unsigned char)text[i]);
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (has_hint(&rules[i], lowered, length))
            mark_by_rule(&rules[i], text, length, is_secret);
    struct buf stripped = {.arena = &scratch};
    bool is_masking = false;
    for (size_t i = 0; i < length; i++) {
        const bool masks = is_secret[i] && text[i] != '\n' && text[i] != '\r';
        if (!masks)
            buf_putc(&stripped, text[i]);
        else if (!is_masking)
            buf_puts(&stripped, SECRET_MASK);
        is_masking = masks;
    }
    if (!str_eq(buf_text(&stripped), text))
        text = arena_strdup(arena, buf_text(&stripped));
    arena_release(&scratch);
    return text;
}

/* A colour code may stand inside a secret, or between it and its name. */
static const char *strip_once(struct arena *arena, const char *text)
{
    if (!text)
        return NULL;
    const char *plain = log_without_escapes(arena, text);
    const char *masked = mask_secrets(arena, plain);
    return masked != plain || plain == text ? masked : mask_secrets(arena, text);
}

/* A mask may make what stands beside it look like a secret. */
const char *secrets_strip(struct arena *arena, const char *text)
{
    enum { MAX_PASSES = 16 };
    const char *before = NULL;
    for (int pass = 0; pass < MAX_PASSES && text != before; pass++) {
        before = text;
        text = strip_once(arena, text);
    }
    return text;
}

bool secrets_found(const char *text)
{
    struct arena arena = {0};
    const bool is_found = strip_once(&arena, text) != text;
    arena_release(&arena);
    return is_found;
}
