#include "support/unit.h"
#include "text/encoding.h"

#define BYTES(text) text, sizeof(text) - 1

TEST(files_as_people_save_them)
{
    static const struct {
        const char *bytes;
        size_t length;
        const char *lang;
        const char *text;
    } vectors[] = {
        {BYTES("\xef\xbb\xbfqu\xc3\xa9\r\nb\rc\r\r\n"), NULL, "qué\nb\nc\n"},
        {BYTES("que\xcc\x81"), NULL, "qué"},
        {BYTES("\xff\xfeq\0\xe9\0"), NULL, "qé"},
        {BYTES("\xfe\xff\0q\0\xe9"), NULL, "qé"},
        {BYTES("q\0\xe9\0"), NULL, "qé"},
        {BYTES("por qu\xe9 est\xe1"), NULL, "por qué está"},
        {BYTES("\xe8"
               "as"),
         "sk", "čas"},
        {BYTES("\xe8"
               "aka\x9d"),
         NULL, "čakať"},
        {BYTES("\x83\x57\x83\x87\x83\x75"), NULL, "ジョブ"},
        {BYTES("\xa5\xb8\xa5\xe7\xa5\xd6"), NULL, "ジョブ"},
        {BYTES(""), NULL, ""},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        assert_string_equal(
            encoding_decode(arena, vectors[i].bytes, vectors[i].length, vectors[i].lang),
            vectors[i].text);
}

TEST(binary_data_is_refused)
{
    assert_null(encoding_decode(arena,
                                BYTES("\x7f"
                                      "ELF\2\1\1\0\0\0"),
                                NULL));
}

RUN(T(files_as_people_save_them), T(binary_data_is_refused))
