#include "read/letter_marks.h"

#include "base/buf.h"
#include "text/unicode.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MAX_ROWS = 16, MAX_LOOK_BYTES = 600, MATCH_LIMIT = 100000 };
enum { NO_BREAK_SPACE = 0xA0, FIRST_ACCENTED = 0xC0, LAST_ACCENTED = 0x17F };

/* A mark is `before`, then any of its rows, then `after`. Rows are PCRE2, in lower case and without
 * accents: one for each of en, es, pt, fr, sk and ja where the words differ. */
static const struct {
    const char *before;
    const char *after;
    const char *rows[MAX_ROWS];
} shapes[MARK_COUNT] = {
    [MARK_ATTRIBUTION] =
        {"^",
         " ?[:：]? *$",
         {"on .*\\d.* wrote|.*<\\S+@\\S+>,? (wrote|writes)", "el .*\\d.* escribio",
          "(em|no dia|on) .*\\d.* escreveu|.*@.* escreveu.*\\d.*:", "le .*\\d.* a ecrit",
          "(dna|dne|on|po|ut|st|pi|so|ne) .*\\d.* napisal(a|\\(a\\)|/a)?|.*@.* napisal(a|\\(a\\))?",
          "\\d{4}[年/-].*(@\\S+ ?[:：]|のメール|書きました|wrote)|.*さんは書きました"}},
    [MARK_HISTORY] = {"^(-{2,}|_{2,}) ?",
                      " ?(-{2,}|_{2,})",
                      {"original message|previous message", "mensaje original", "mensagem original",
                       "message d.origine|message original|mail original",
                       "povodna sprava|povodny e-?mail", "元のメッセージ|オリジナル ?メッセージ"}},
    [MARK_FORWARD] = {"^[-_ ]*",
                      "[-_ :：]*$",
                      {"(begin )?forwarded message", "(inicio del )?mensaje reenviado",
                       "(inicio da )?mensagem (re)?encaminhada",
                       "(debut du )?message (transfere|reexpedie)",
                       "(zaciatok )?preposlan(a|ej) sprav[ay]", "転送(された)?メッセージ"}},
    [MARK_FROM] = {"^\\*?", " ?\\*?[:：]\\*? *", {"from|de|od|差出人|送信者|送信元"}},
    [MARK_SUBJECT] = {"^ *\\*?",
                      " ?\\*?[:：]\\*? *",
                      {"subject|asunto|assunto|objet|sujet|predmet|件名"}},
    [MARK_HEADER] = {"^ *\\*?",
                     " ?\\*?[:：]",
                     {"to|b?cc|date|sent|reply-to|importance", "para|fecha|enviado( el)?",
                      "data|enviad[ao]( em)?", "a|pour|envoye( le)?|copie a",
                      "komu|datum|odoslane|kopia", "宛先|日付|日時|送信日時"}},
    [MARK_SYSTEM] =
        {"^\\s*",
         "",
         {"(queue|requestors?|owner|status|transaction|priority|ticket( id| number)?): ",
          "ticket <url|<url: ", "\\w{3} \\w{3} +\\d.*: request \\d+ was acted upon",
          "\\[?(caution|external|warning|attention)\\b.*(outside|external|extern)",
          "\\[(image|cid):.*\\]$", "you don.t often get email"}},
    [MARK_FIELD] = {"^", " *\\S+$", {"[^:：]{1,24}[:：]"}},
    [MARK_ADDRESS] = {"^[^:：]{1,40}[:：] *", "$", {"https?://\\S+|\\S+@\\S+"}},
    [MARK_PRODUCT] = {"^", "$", {"hpchelp \\d+\\.\\d\\S*"}},
    [MARK_SIGNATURE] = {"^",
                        "",
                        {"-- ?$|##- .* -##", "sent from my|get outlook for",
                         "enviado desde mi|obtener outlook", "enviado d[oe] meu|obter o outlook",
                         "envoye (de|depuis) mon", "odoslane z (mojho|iphon)", "iphoneから送信"}},
    [MARK_CLOSING] =
        {"^(?:(?:",
         ")[\\s,.!。、&]*(and |y |e |et |a )?)+(\\p{L}+\\.?( \\p{L}+\\.?){0,2})?$",
         {"((best|kind|warm|with) )*(regards|wishes)|best(?=[,.!]|$)|cheers|(yours )?sincerely|"
          "(many )?thank(s| you)( (so|very) much| a lot| again| in advance| for (your|the|any) "
          "\\w+)*",
          "(un )?(cordial )?saludos?( cordiales)?|atentamente|atte\\b|un abrazo|cordialmente|"
          "quedo atent[oa]|(muchas |mil )?gracias( de antemano| por (su|tu|la) \\w+)?",
          "atenciosamente|att\\b|at\\.te|abracos?|abs\\b|(com os )?(melhores "
          ")?cumprimentos|grat[oa]|"
          "(muito )?obrigad[oa]( desde ja| pela \\w+)?|desde ja,? agradeco",
          "(bien |tres )?cordialement|cdlt|bien a vous|bonne (journee|soiree)|salutations|"
          "merci( beaucoup| d.avance| par avance| (pour|de) votre \\w+)*",
          "s (pozdravom|uctou)|(prajem )?pekny den|(vopred |velmi )?(dakujem|vdaka)( pekne| "
          "vopred| za \\w+)*",
          "(以上、?)?(何卒|どうぞ)?(よろしく|宜しく)お願い(いた|致|申し上げ)?し?ます|以上です|"
          "敬具"}},
    [MARK_DISCLAIMER] =
        {"",
         "",
         {"this (e-?mail|message|communication)\\b.{0,120}(confidential|privileged|intended "
          "(only|solely))|"
          "^\\W*(confidentiality notice|disclaimer)|before printing this",
          "este (mensaje|correo).{0,120}(confidencial|exclusivamente)|^\\W*aviso (legal|de "
          "confiden)|antes de imprimir",
          "est[ae] (mensagem|e-?mail).{0,120}(confidencia|exclusiv)",
          "ce (message|courriel|mail).{0,120}(confidenti|exclusi)|n.imprimez ce",
          "(tato|tento) (sprava|e-?mail).{0,120}(dovern|vylucne|vyhradne)",
          "(本|この)(電子)?メール.{0,80}(機密|秘密)"}},
    [MARK_POSTSCRIPT] = {"^", "", {"p\\.? ?[sd]\\b|追伸"}},
    [MARK_OUTPUT] =
        {"",
         "",
         {"^\\s*(#sbatch|#pbs|#!/|\\$ |% |>>> |(\\(\\S+\\) )?\\[?[\\w.-]+@[\\w.-]+[: ].*[$#] )",
          "^\\s*(traceback \\(|file \".*\", line|at [\\w.$]+\\(|\\[\\d+\\] "
          "|\\[?\\d{4}-\\d\\d-\\d\\d[t ]\\d)",
          "^\\s*[\\w./-]*(error|exception|warning|errno)\\b( in .*| \\S+)?: ",
          "^\\s*(srun|sbatch|salloc|slurmstepd|qsub|ssh|scp|rsync|-?bash|sh|cp|mv|mkdir|tar|lmod):"
          " ",
          "^\\s*(\\.{0,2}/)\\S+: |^\\S+: line \\d+:|^\\S+\\.\\w+:\\d+:",
          "^\\s*(module (load|purge)|export \\w+=|cd [/$~]|source \\S+$|conda activate|mpirun "
          "-|srun -)",
          "^\\s*(python3?|rscript|sbatch|srun|qsub) \\S+\\.\\w+( -.*)?$",
          "^\\s*(epoch|step|iter(ation)?) \\d", "\\S {3,}\\S+ {3,}\\S", "^( {4}|\\t)\\S*[(=]"}},
    [MARK_PERSONAL] =
        {"",
         "",
         {"\\b(i|my|we|our|mi|mis|que|pero|meu|minha|nao|je|mon|mais|som|moj|ale|sa)\\b(?![-/.=])",
          "\\p{Hiragana}"}},
    [MARK_GREETING] =
        {"^\\W*",
         "([^,.!:;?\\n]{0,40}([,.!:;]+ *|$)|\\s+)",
         {"(hi|hello|hey|dear|greetings|good (morning|afternoon|evening|day)|to whom it may)\\b",
          "(hola|estimad[oa]s?|buen[oa]s (dias|tardes|noches)|buen dia|buenas)\\b",
          "(ola|oi|prezad[oa]s?|car[oa]s?(?= \\w+,|,)|bom dia|boa (tarde|noite)|exmos?)\\b",
          "(bonjour|bonsoir|salut|cher(e|s|es)?|madame|monsieur)\\b",
          "(dobry (den|vecer)|dobre rano|ahoj(te)?|zdravim|vazen[yai])\\b"}},
    [MARK_COURTESY] =
        {"",
         "",
         {"^(my name is|i(.m| am) an? "
          ".{0,40}(student|researcher|postdoc|candidate))\\b(?!.*\\b(and|but) (i|my)\\b)|"
          "^(i )?hope (you|this|all)|^(sorry|apologies) (for|to|if)[^,]*$|^(many )?thank(s| "
          "you)[^,]{0,60}$|"
          "^(can|could|would) (you|someone|anyone)( please)? (help|have a look|take a "
          "look|advise|check)( me| us)?( with this)?( please)?\\W*$|"
          "^any (help|ideas?|advice|suggestions?)\\b.{0,40}$",
          "^(me llamo|mi nombre es|soy .{0,30}(estudiante|investigador|alumn|doctorand))(?!.* "
          "(y|pero) )|^espero que (est|se enc)|"
          "^(disculp|perdon)[^,]*$|^(muchas )?gracias[^,]{0,60}$|^\\W?(me |nos "
          ")?(pueden|podrian|podeis) ayudar(me|nos)?\\W*$",
          "^(meu nome e|me chamo|sou .{0,30}(alun|pesquisador|estudante|doutorand|mestrand))(?!.* "
          "(e|mas) )|^tudo bem|"
          "^desculp[^,]*$|^(muito )?(obrigad|agradeco)[^,]{0,60}$|^(podem|poderiam) (me "
          ")?ajudar\\W*$",
          "^(je m.appelle|je suis (doctorant|etudiant|chercheu|post))(?!.* (et|mais) )|^j.espere "
          "que|^desole[^,]*$|"
          "^merci[^,]{0,60}$|^(pouvez|pourriez)-vous m.aider\\W*$|^je vous prie d.agreer",
          "^(volam sa|som (doktorand|student))(?!.* (a|ale) )|^(vopred "
          ")?dakujem[^,]{0,60}$|^(prepacte|ospravedlnujem)[^,]*$|"
          "^(mozete|viete|mohli by ste) mi (prosim )?(pomoct|poradit)\\W*$",
          "お世話にな|お疲れ(様|さま)|と申します|(よろしく|宜しく)お願い|^.{0,30}(様|各位|御中)$|^"
          "こんにちは|"
          "^.{0,30}(研究室|研究科|学部|大学)の.{1,12}です。?$|^.{0,24}(ありがとうございま|失礼("
          "いた)?します)|"
          "^(お忙しい|お手数|ご確認|ご教示|ご対応).{0,30}$"}},
    [MARK_LEAD_IN] = {"^\\W*",
                      "[ ,:]+",
                      {"i(.m| am) writing (to ask|because)|i (would|.d) like to (know|ask)|i was "
                       "wondering( if)?|"
                       "(could|can) you( please)? (tell me|explain|let me know)|my question "
                       "is|unfortunately|however|also|p\\.?s\\.?",
                       "(les |os |le )?escribo (porque|para preguntar)|(quisiera|queria|me "
                       "gustaria) (saber|consultar|preguntar)|"
                       "(me )?podrian (decirme|decir|indicar(me)?)|sin embargo",
                       "gostaria de (saber|perguntar)|escrevo (porque|para saber)|(poderiam|podem) "
                       "me (dizer|explicar|informar)|porem",
                       "je (vous (ecris|contacte)|me permets de vous \\w+) (car|parce "
                       "que)|(j.aimerais|je voudrais|je souhaiterais) savoir|"
                       "(pourriez|pouvez)-vous (me dire|m.indiquer|m.expliquer)|cependant",
                       "chcela? by som sa (spytat|opytat)|pisem vam,? (lebo|pretoze)|prosim "
                       "vas|(mozete|viete) mi (prosim )?(povedat|poradit)"}},
    [MARK_SUBJECT_TAG] =
        {"^\\s*(?:",
         "\\s*)+",
         {"(re|fwd?|rv|res|enc|tr|odp|aw|返信|転送) "
          "?[:：]|\\[[^\\]]*\\]|【[^】]*】|(ticket|case|request) ?#?\\d+:?|#\\d+:?"}},
    [MARK_IS_ANSWER] = {"(^|\\] ?)", " ?[:：]", {"re|res|odp|aw|返信"}},
    [MARK_IS_FORWARD] = {"(^|\\] ?)", " ?[:：]", {"fwd?|rv|enc|tr|転送"}},
    [MARK_MACHINE] = {"\\b", "\\b", {"slurm|pbs|adm|root|daemon|no-?reply|cron"}},
};

struct letter_marks {
    struct arena *arena;
    pcre2_code *codes[MARK_COUNT];
    pcre2_match_data *data;
    pcre2_compile_context *compiler;
};

static void *allocate(size_t size, void *arena)
{
    return arena_alloc(arena, size);
}

static void keep(void *block, void *arena)
{
    (void)block;
    (void)arena;
}

struct letter_marks *letter_marks_new(struct arena *arena)
{
    struct letter_marks *marks = arena_alloc(arena, sizeof *marks);
    pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, arena);
    marks->arena = arena;
    marks->data = pcre2_match_data_create(1, memory);
    marks->compiler = pcre2_compile_context_create(memory);
    return marks;
}

static pcre2_code *compile(struct letter_marks *marks, enum letter_mark mark)
{
    struct buf rows = {.arena = marks->arena};
    for (size_t i = 0; i < MAX_ROWS && shapes[mark].rows[i]; i++)
        buf_join(&rows, "|", shapes[mark].rows[i]);
    const char *regex = arena_printf(marks->arena, "(*LIMIT_MATCH=%d)%s(?:%s)%s", MATCH_LIMIT,
                                     shapes[mark].before, buf_text(&rows), shapes[mark].after);
    int problem = 0;
    size_t offset = 0;
    return pcre2_compile((PCRE2_SPTR)regex, PCRE2_ZERO_TERMINATED,
                         PCRE2_UTF | PCRE2_UCP | PCRE2_CASELESS | PCRE2_NO_AUTO_CAPTURE, &problem,
                         &offset, marks->compiler);
}

/* The start of `text` without accents, character for character. */
static const char *plain_start(struct arena *arena, const char *text)
{
    struct buf plain = {.arena = arena};
    for (const char *start = text; *text && plain.length < MAX_LOOK_BYTES; start = text) {
        const UChar32 character = unicode_next(&text);
        const char *bare =
            character < FIRST_ACCENTED || character > LAST_ACCENTED
                ? ""
                : unicode_strip_accents(arena, arena_copy(arena, start, (size_t)(text - start)));
        unicode_put(&plain, *bare                         ? unicode_next(&bare)
                            : character == NO_BREAK_SPACE ? ' '
                                                          : character);
    }
    return buf_text(&plain);
}

const char *letter_marks_find(struct letter_marks *marks, enum letter_mark mark, const char *text)
{
    if (!marks->codes[mark])
        marks->codes[mark] = compile(marks, mark);
    struct arena scratch = {0};
    const char *plain = plain_start(&scratch, text);
    const char *rest = NULL;
    if (pcre2_match(marks->codes[mark], (PCRE2_SPTR)plain, strlen(plain), 0, 0, marks->data,
                    NULL) >= 0) {
        const char *stop = plain + pcre2_get_ovector_pointer(marks->data)[1];
        for (rest = text; plain < stop && *rest; unicode_next(&rest))
            unicode_next(&plain);
    }
    arena_release(&scratch);
    return rest;
}
