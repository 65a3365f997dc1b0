#include "base/buf.h"
#include "read/secrets.h"
#include "support/unit.h"

#define HEX "3f9a1c77b2e04d5f8a6b9c0d1e2f3a4b"
#define KEY_LINE "MIIEvQIBADANBgkqhkiGmadeUpForThisTestwggSjAgEAAoIBAQC7"

/* Before the secret, the secret, after it. */
static const char *const leaks[][3] = {
    {"export DB_PASSWORD=", "sunshine", "\nsrun x"},
    {"+ export HF_TOKEN=", "hf_" HEX, ""},
    {"OPENAI_KEY=", HEX, ""},
    {"SMTP_PASS='", "abc123xyz", "'"},
    {"AWS_SECRET_ACCESS_KEY=", "wJalr/K7MDENG/bPxRfiCYMADEUP", ""},
    {"export SECRET_TOKEN=", "plainwords", ""},
    {"SECRET_KEY_BASE='", "plain-words", "'"},
    {"client_secret: ", "plainwords", "\n"},
    {"machine example.org login ana password ", "plain", ""},
    {"my password is ", "sunshine", " and it fails"},
    {"my password for the cluster is ", "Tr0ub4dor&3", ", why?"},
    {"I log in with password ", "hunter22", " but cannot"},
    {"my password is \"", "purple horse 9", "\" ok"},
    {"I changed my password to ", "Verano2026!", " yesterday"},
    {"mi contraseña es ", "Verano2026!", " y no entra"},
    {"Mi CONTRASEÑA es ", "mariposa", "."},
    {"minha senha é ", "coração", " mas não entra"},
    {"moje heslo je ", "Tatry.2026", ""},
    {"mon mot de passe est « ", "soleil", " »"},
    {"mot de passe : ", "azerty123", ""},
    {"パスワードは", "sakura99", "です"},
    {"パスワード：", "himawari", ""},
    {"  password: ", "swordfish", "\n"},
    {"{\"password\": \"", "swordfish", "\", \"a\": 1}"},
    {"{'api_key': '", HEX, "'}"},
    {"mi token es ", HEX, ""},
    {"git clone https://ana:", "p@ss", "@git.example.org/x"},
    {"https://", HEX, "@git.example.org/x"},
    {"> Authorization: Basic ", "YW5hOnNlY3JldA==", "\r\n"},
    {"-H 'Authorization: Bearer ", "abcdefgh", "'"},
    {"Cookie: ", "session=abc; b=2", ""},
    {"http://127.0.0.1:8888/lab?token=", HEX, "&x=1"},
    {"got ", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbmEifQ.c2lnbmF0dXJl", " back"},
    {"AWS_SECRET_ACCESS_KEY=", "/made/up" HEX, ""},
    {"setenv PGPASSWORD ", "tigerlily", ""},
    {"set -gx MY_API_TOKEN ", "plainwords", ""},
    {"os.environ['DB_PASSWORD'] = '", "sunflower", "'"},
    {"Sys.setenv(GITHUB_PAT = \"", HEX, "\")"},
    {"password <- \"", "two words", "\""},
    {"{\"clientSecret\":\"", "plainwords", "\"}"},
    {"  db_password: ", "daffodil", "  # the real one"},
    {"<password>", "petunia", "</password>"},
    {"Server=db;Uid=ana;Pwd=", "orchid", ";"},
    {"-H \"PRIVATE-TOKEN: ", "lettersandonlyletters", "\" x"},
    {"ENCRYPTION_KEY=", "plainwords", ""},
    {"PASS=", "abc12", ""},
    {"PASSWORD='", "$uper$ecret", "'"},
    {"SENHA_BANCO=", "girassol", ""},
    {"パスワード「", "momiji", "」で入れません"},
    {"Password for ana: ", "Snap3dragon", ""},
    {"using ", "hf_lettersandnothingbutletters", "."},
    {"provided: ", "sk-proj-Ab3_" HEX, ". You can"},
    {"got ", "github_pat_11ABC_" HEX, ""},
    {"https://example.org/bot", "123456789:" HEX, "/sendMessage"},
    {"postgresql://ana:", "s3c/ret#x", "@db.example.org/x"},
    {"echo ", "hyacinth", " | kinit ana"},
    {"echo \"", "hyacinth", "\" | docker login -u ana --password-stdin"},
    {"openssl enc -pass pass:", "gardenia", " -in x"},
    {"smbclient //srv/x -U ana%", "camellia", ""},
    {"curl -uana:", "begonia", " x"},
    {"apptainer remote login -u ana -p ", "azalea", " docker://x"},
    {"sqlplus ana/", "azalea", "@db"},
    {"sbatch a.sh --api-key ", "plainwords", " --seed 1"},
    {"--export=ALL,MYPW=", "abc1x9", ""},
    {"user/pass: bob/", "x1y2z3", ""},
    {"my login and pass are bob:", "tulip", ", why?"},
    {"Username / Pass = bob / ", "tulip", ""},
    {"user/pass: bob, ", "login2024!", ""},
    {"usuario/pass: ana/", "tulipán", " y no entra"},
    {"meno a heslo sú jan/", "tulipan", ""},
    {"ID/PASS：ken／", "himawari", "です"},
    {"user: bob, pass: ", "x1y2z3", ""},
    {"user: bob\npass: ", "tulip", "\n"},
    {"sshpass -p ", "abc", " ssh x"},
    {"-----BEGIN RSA PRIVATE KEY-----\n", KEY_LINE, "\nsrun: error: it was cut"},
    {"\"-----BEGIN PRIVATE KEY-----", "\\n" KEY_LINE "\\nAb==", "\\n-----END PRIVATE KEY-----"},
    {"", KEY_LINE, "\n-----END PRIVATE KEY-----"},
};

TEST(secrets_go_and_the_rest_stays)
{
    for (size_t i = 0; i < COUNT_OF(leaks); i++) {
        const char *text = arena_printf(arena, "%s%s%s", leaks[i][0], leaks[i][1], leaks[i][2]);
        const char *stripped = secrets_strip(arena, text);
        assert_string_equal(stripped,
                            arena_printf(arena, "%s" SECRET_MASK "%s", leaks[i][0], leaks[i][2]));
        assert_true(secrets_found(text));
        assert_string_equal(secrets_strip(arena, stripped), stripped);
        assert_false(secrets_found(stripped));
    }
}

TEST(lines_keep_their_numbers)
{
    assert_string_equal(secrets_strip(arena, "-----BEGIN EC PRIVATE KEY-----\n" KEY_LINE
                                             "\nAb==\n-----END EC PRIVATE KEY-----\nKilled"),
                        "-----BEGIN EC PRIVATE KEY-----\n" SECRET_MASK "\n" SECRET_MASK
                        "\n-----END EC PRIVATE KEY-----\nKilled");
}

TEST(colour_codes_hide_nothing)
{
    assert_string_equal(
        secrets_strip(arena, "\033[1mpassword:\033[0m hun\033[31mter22\033[m\033]\nb"),
        "password: " SECRET_MASK "\nb");
    assert_true(secrets_found("hf_\033[01;31m\033[K" HEX));
}

TEST(talk_of_secrets_is_no_secret)
{
    static const char *const cases[] = {
        "my password is not working",
        "my password is expired",
        "how do I change my password?",
        "ssh asks for a password on node01",
        "mi contraseña es incorrecta",
        "olvidé mi contraseña y no puedo entrar",
        "minha senha é inválida",
        "moje heslo je nesprávne",
        "mon mot de passe est refusé",
        "パスワードを忘れました",
        "Permission denied (publickey,password).",
        "ana@login1's password: \nPermission denied, please try again.",
        "PasswordAuthentication no",
        "it asks for user/pass: nothing works",
        "user/password is wrong/expired",
        "\033[31mPermission denied\033[0m (password).",
        "PWD=/home/ana",
        "TOKENIZERS_PARALLELISM=disabled TOKEN_FILE=token.txt use_auth_token=True",
        "token=get_token()",
        "export TOKEN=$(cat ~/.token) PASSWORD=$SECRET",
        "--max_tokens=4096 --tokenizer bert-base-uncased2",
        "syntax error near unexpected token `fi'",
        "SyntaxError: Unexpected token: identifier",
        "password = getpass.getpass()",
        "{'pad_token': 'endoftext', 'token_type': 'wordpiece'}",
        "Epoch 3 pass: 123456",
        "SSH_KEY=/home/ana/.ssh/id_rsa BYPASS=always",
        "hf_hub_download_with_a_long_name sk-learn-is-not-installed-here",
        "http://node01:8888/user/ana@example.org",
        "my key is id_ed25519_cluster",
        "KeyError: 'layer1_weight_0001'",
        ("commit " HEX),
        ("docker://ubuntu:22.04@sha256:" HEX),
        "http://node01:8888/lab",
        "",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(secrets_strip(arena, cases[i]), cases[i]);
    assert_false(secrets_found(NULL));
}

TEST(a_long_log_is_searched_to_its_end)
{
    struct buf log = {.arena = arena};
    buf_repeat(&log, "password token key eyJ ://a:b ?a= private key \xff step 1\n", 5000);
    const char *clean = arena_strdup(arena, buf_text(&log));
    buf_puts(&log, "password: hunter22");
    assert_string_equal(secrets_strip(arena, buf_text(&log)),
                        arena_printf(arena, "%spassword: " SECRET_MASK, clean));
}

RUN(T(secrets_go_and_the_rest_stays), T(lines_keep_their_numbers), T(talk_of_secrets_is_no_secret),
    T(colour_codes_hide_nothing), T(a_long_log_is_searched_to_its_end))
