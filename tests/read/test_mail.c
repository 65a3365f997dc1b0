#include "support/unit.h"

#include "read/letter.h"
#include "read/letter_marks.h"

#define PLAIN(charset, coding) \
    "Content-Type: text/plain; charset=" charset "\nContent-Transfer-Encoding: " coding "\n\n"

static struct mail *mail_of(const char *text)
{
    return mail_read(arena, text, strlen(text));
}

TEST(bodies_are_decoded)
{
    static const char *const cases[][2] = {
        {PLAIN("iso-8859-1", "Quoted-Printable") "d=E9j=\n=E0 a_b = c=", "déjà a_b = c"},
        {PLAIN("\"ISO-8859-2\"", "8bit") "\xB5"
                                         "a\xBB \xE8",
         "ľať č"},
        {PLAIN("iso-8859-1", "8bit") "saved again: é", "saved again: é"},
        {PLAIN("utf-8", "8bit") "mislabelled: \xE9t\xE9", "mislabelled: été"},
        {PLAIN("no-such", "base64") "aG\n9sYQ==", "hola"},
        {"\x1B$B%8%g%V\x1B(B", "ジョブ"},
        {"Content-Type: text/plain; format=flowed; delsp=yes\n\nab \nc\n>q \n>r\n-- \nme",
         "abc\n> qr\n-- \nme"},
        {"Content-Type: text/html\n\n<style>p{}</style><p title='>'>a&amp;&eacute;&#x10D;\n b<br>1 "
         "< 2"
         "<!-- c --><blockquote>old</blockquote>&#xD800;",
         "a&éč b\n1 < 2\n> old\n&#xD800;"},
        {"Content-Type: multipart/mixed; boundary=b\n\n--b\n\none\n--bb\n--b\n\ncut short",
         "one\n--bb\n\ncut short"},
        {"Content-Type: multipart/mixed; boundary=b\n\nno part", "no part"},
        {"From a Mon\nFrom: a\nSubject: s\n\nfirst\n\nFrom b Tue\nFrom: b\nSubject: t\n\nsecond",
         "first"},
        {"From what I see\nError: x", "From what I see\nError: x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(mail_of(cases[i][0])->body, cases[i][1]);
}

TEST(subjects_are_decoded)
{
    static const char *const cases[][2] = {
        {"=?utf-8?Q?kv=C3?=\n =?utf-8?q?=B3ta_x?= y", "kvóta x y"},
        {"=?ISO-2022-JP?B?GyRCJTgbKEI=?= =?ISO-2022-JP?B?GyRCJWclVhsoQg==?=", "ジョブ"},
        {"a\n b =?broken =?x?Q?", "a b =?broken =?x?Q?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            mail_of(arena_printf(arena, "From: a\nSubject: %s\n\nx", cases[i][0]))->subject,
            cases[i][1]);
}

TEST(own_words_are_parted_from_the_rest)
{
    /* The letter, its sentences, its output. */
    static const char *const cases[][3] = {
        {"Hi team, it fails.\n\nBest regards,\nA\nGPU lab", "it fails.", ""},
        {"Thanks!\nIt fails.\n-- \nGPU lab", "It fails.", ""},
        {"It fails.\nThanks,\nA\n\nP.S. It is slow.\nsrun: error: x", "It fails.|It is slow.",
         "srun: error: x\n"},
        {"On 2 May, A wrote:\n> Which node?\nThe big one.\n> And?\nNo more.",
         "The big one.|No more.", ""},
        {"It fails:\n> library(x)\nthere is no package",
         "It fails:", "library(x)\nthere is no package\n"},
        {"Hola:\nNo entra.\nDe: B\nEnviado: lunes\n\nCuota.", "No entra.", ""},
        {"Dobrý deň,\nnejde to.\nS pozdravom\nA", "nejde to.", ""},
        {"Bonjour,\nJ'aimerais savoir où écrire.\n\nCe message est confidentiel.", "où écrire.",
         ""},
        {"お世話になっております。\n動きません。\nよろしくお願いいたします。\n山", "動きません。",
         ""},
        {"Mon Mar 02 10:00:00 2026: Request 7 was acted upon.\n Queue: hpc\n Ticket <URL: x>\n\nIt "
         "fails.",
         "It fails.", ""},
        {"FYI\n---------- Forwarded message ---------\nFrom: a\nDate: b\n\nNão entra.",
         "Não entra.", ""},
        {"Why?\nBegin forwarded message:\nFrom: slurm@x\nSubject: s\n\nIt ended", "Why?",
         "s\nIt ended\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct letter letter = letter_read(arena, mail_of(cases[i][0]));
        const struct strings sentences = letter_sentences(arena, &letter);
        assert_string_equal(strings_join(arena, &sentences, "|"), cases[i][1]);
        assert_string_equal(letter.output, cases[i][2]);
    }
}

/* A pattern that did not compile would never match. */
TEST(every_mark_finds_its_example)
{
    static const char *const examples[MARK_COUNT] = {
        [MARK_ATTRIBUTION] = "Le 2 mars, A a écrit :",
        [MARK_HISTORY] = "-----Pôvodná správa-----",
        [MARK_FORWARD] = "Inicio del mensaje reenviado:",
        [MARK_FROM] = "差出人: a",
        [MARK_SUBJECT] = "Objet : a",
        [MARK_HEADER] = "Dátum: a",
        [MARK_FIELD] = "Usuario: a",
        [MARK_ADDRESS] = "Helpdesk: https://help.example.org",
        [MARK_PRODUCT] = "hpchelp 1.0.0",
        [MARK_SYSTEM] = "Queue: a",
        [MARK_SIGNATURE] = "Envoyé de mon iPhone",
        [MARK_CLOSING] = "Gracias y un saludo,",
        [MARK_DISCLAIMER] = "AVISO LEGAL",
        [MARK_POSTSCRIPT] = "P.D. a",
        [MARK_OUTPUT] = "#SBATCH -n 1",
        [MARK_PERSONAL] = "môj",
        [MARK_GREETING] = "Olá,",
        [MARK_COURTESY] = "Tudo bem?",
        [MARK_LEAD_IN] = "Quisiera saber a",
        [MARK_SUBJECT_TAG] = "Re: [a #1] b",
        [MARK_IS_ANSWER] = "[a] RE: b",
        [MARK_IS_FORWARD] = "Fwd: a",
        [MARK_MACHINE] = "adm@a",
    };
    struct letter_marks *marks = letter_marks_new(arena);
    for (enum letter_mark mark = 0; mark < MARK_COUNT; mark++) {
        if (!letter_marks_find(marks, mark, examples[mark]))
            fail_msg("%s", examples[mark]);
        assert_null(letter_marks_find(marks, mark, "The disk is full"));
    }
}

RUN(T(bodies_are_decoded), T(subjects_are_decoded), T(own_words_are_parted_from_the_rest),
    T(every_mark_finds_its_example))
